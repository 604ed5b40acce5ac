#include "driver/commands/Includes.h"
#include "checks/config/Text.h"
#include "driver/commands/Paths.h"
#include "driver/dialect/Flags.h"
#include "driver/dialect/Headers.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

/// Projects carry stand-ins for these, meant for other systems.
static bool isCLibraryHeader(StringRef Name) {
  return is_contained({"assert.h",  "complex.h", "dirent.h",   "errno.h",
                       "float.h",   "getopt.h",  "inttypes.h", "limits.h",
                       "malloc.h",  "math.h",    "pthread.h",  "signal.h",
                       "stdbool.h", "stddef.h",  "stdint.h",   "stdio.h",
                       "stdlib.h",  "string.h",  "sys/time.h", "time.h",
                       "unistd.h"},
                      Name);
}

/// The system's C headers are quick to read, and OpenGL's mind their order.
static bool isLibraryOfItsOwn(StringRef Name) {
  const StringRef Top = Name.split('/').first;
  return Top != Name && !is_contained({"GL", "EGL", "X11", "arpa", "asm",
                                       "linux", "net", "netinet", "sys"},
                                      Top);
}

static void addOnce(std::vector<std::string> &List, StringRef Item) {
  if (!is_contained(List, Item))
    List.push_back(Item.str());
}

class IncludeScanner::Search {
public:
  Search(IncludeScanner &Scanner, const Toolkit &Cuda,
         CompileSettings &Settings, SourceTree *Tree)
      : Scanner(Scanner), Settings(Settings), Tree(Tree),
        ToolkitFolders(toolkitFolders(Cuda)) {}

  Reach run(StringRef File) {
    enter(File.str(), 0, false);
    for (const std::string &Name : Settings.PreIncludes)
      include({Name}, File, 1, false);
    return std::move(Found);
  }

private:
  void enter(const std::string &File, unsigned Depth, bool Conditional) {
    const auto [Known, IsNew] =
        Position.try_emplace(File, Found.UserFiles.size());
    if (!IsNew) {
      unsigned &Least = Found.UserFiles[Known->second].Depth;
      Least = std::min(Least, Depth);
      return;
    }
    const Outline &Content = Scanner.outline(File);
    Found.UserFiles.push_back({File, &Content, Depth});
    for (const Outline::Include &Line : Content.Includes)
      include(Line, File, Depth + 1, Conditional || Line.Conditional);
  }

  void include(const Outline::Include &Line, StringRef Includer, unsigned Depth,
               bool Conditional) {
    std::optional<std::string> File = findUserFile(Line, Includer);
    if (!File && !noteToolkitHeader(Line.Name)) {
      const bool InSystem = firstWith(Line.Name, Settings.SystemFolders) ||
                            firstWith(Line.Name, Scanner.CompilerFolders);
      const bool MayBeOwn = !Line.Angled && path::has_extension(Line.Name);
      if (Tree && !isCLibraryHeader(Line.Name) && (!InSystem || MayBeOwn))
        File = inferFolder(Line, Includer, Conditional);
      if (!File && (InSystem || (Tree && addPackageFolder(Line.Name))))
        noteSystemHeader(Line.Name, Conditional);
      else if (!File)
        Found.IncludesCuda |= StringRef(Line.Name).contains_insensitive("cuda");
    }
    if (File)
      enter(*File, Depth, Conditional);
  }

  std::optional<std::string> firstWith(StringRef Name,
                                       ArrayRef<std::string> Folders) {
    for (const std::string &Folder : Folders)
      if (Scanner.isFile(Folder + "/" + Name))
        return absolutePath(Folder, Name);
    return std::nullopt;
  }

  std::optional<std::string> findUserFile(const Outline::Include &Line,
                                          StringRef Includer) {
    if (path::is_absolute(Line.Name))
      return Scanner.isFile(Line.Name) ? std::optional(Line.Name)
                                       : std::nullopt;
    if (!Line.Angled) {
      if (auto File = firstWith(Line.Name, path::parent_path(Includer).str()))
        return File;
      if (auto File = firstWith(Line.Name, Settings.QuoteFolders))
        return File;
    }
    return firstWith(Line.Name, Settings.IncludeFolders);
  }

  std::optional<std::string> inferFolder(const Outline::Include &Line,
                                         StringRef Includer, bool Conditional) {
    const std::optional<std::string> Folder =
        Tree->folderFor(Line.Name, Includer, Found.UserFiles.front().Path);
    // An include for another platform must not bring in its stand-ins.
    if (!Folder || (Line.Angled && Conditional &&
                    any_of(ArrayRef<StringRef>{"cuda.h", "cuda_runtime.h",
                                               "stdint.h", "unistd.h"},
                           [&](StringRef Name) {
                             return Scanner.isFile(*Folder + "/" + Name);
                           })))
      return std::nullopt;
    // With -iquote, the folder's other files hide no system header.
    addOnce(Line.Angled ? Settings.IncludeFolders : Settings.QuoteFolders,
            *Folder);
    return absolutePath(*Folder, Line.Name);
  }

  /// Where distributions put the headers that a build finds with pkg-config.
  bool addPackageFolder(StringRef Name) {
    for (const StringRef Folder :
         {"/usr/include/eigen3", "/usr/include/opencv4",
          "/usr/include/hdf5/serial", "/usr/include/x86_64-linux-gnu/mpi",
          "/usr/include/aarch64-linux-gnu/mpi"})
      if (Scanner.isFile(Folder + "/" + Name)) {
        addOnce(Settings.SystemFolders, Folder);
        return true;
      }
    return false;
  }

  bool noteToolkitHeader(StringRef Name) {
    // Debian's toolkit shares its folder with every other library.
    const bool SharesFolder =
        is_contained(Scanner.CompilerFolders, ToolkitFolders.front());
    if (SharesFolder && !Name.starts_with("cu") && !Name.starts_with("n") &&
        !Name.starts_with("thrust/") && !Name.starts_with("cooperative"))
      return false;
    if (Name == "omp.h")
      return true;
    if (!firstWith(Name, ToolkitFolders) && !isDialectHeader(Name))
      return false;
    Found.IncludesCuda = true;
    Found.IncludesRuntime |= Name != "cuda.h" && !Name.starts_with("nv");
    const bool InPrelude = Name.starts_with("cuda_runtime") ||
                           Name.starts_with("device_") ||
                           Name.starts_with("vector_");
    if (!InPrelude && !Name.contains("interop") && !Name.contains("GL"))
      addOnce(Found.LibraryHeaders, Name);
    return true;
  }

  void noteSystemHeader(StringRef Name, bool Conditional) {
    if (!path::has_extension(Name) && !Name.contains('/'))
      addOnce(Found.StandardHeaders, Name);
    else if (!Conditional && isLibraryOfItsOwn(Name))
      addOnce(Found.LibraryHeaders, Name);
  }

  IncludeScanner &Scanner;
  CompileSettings &Settings;
  SourceTree *Tree;
  std::vector<std::string> ToolkitFolders;
  StringMap<size_t> Position;
  Reach Found;
};

bool Reach::any(bool Outline::*Property, unsigned MaxDepth) const {
  return any_of(UserFiles, [&](const UserFile &File) {
    return File.Depth <= MaxDepth && File.Content->*Property;
  });
}

bool Reach::tests(StringRef Macro) const {
  return any_of(UserFiles, [&](const UserFile &File) {
    return File.Content->TestedMacros.contains(Macro);
  });
}

Reach IncludeScanner::follow(StringRef File, const Toolkit &Cuda,
                             CompileSettings &Settings, SourceTree *Tree) {
  if (CompilerFolders.empty())
    CompilerFolders = compilerIncludeFolders();
  return Search(*this, Cuda, Settings, Tree).run(File);
}

const Outline &IncludeScanner::outline(StringRef File) {
  const auto [Known, IsNew] = Outlines.try_emplace(File);
  if (IsNew && isFile(File))
    Known->second = outlineOf(expectedToOptional(readText(File)).value_or(""));
  return Known->second;
}

bool IncludeScanner::isFile(const Twine &Path) {
  SmallString<256> Storage;
  const auto [Known, IsNew] = IsFile.try_emplace(Path.toStringRef(Storage));
  if (IsNew)
    Known->second = sys::fs::is_regular_file(Known->first());
  return Known->second;
}

} // namespace cudalint
