#include "driver/commands/Includes.h"
#include "driver/commands/Flags.h"
#include "driver/commands/HeaderGuesser.h"
#include "driver/commands/Packages.h"
#include "driver/commands/Paths.h"
#include "driver/dialect/Headers.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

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
  Search(IncludeScanner &Scanner, StringRef File, const Toolkit &Cuda,
         CompileSettings &Settings, SourceTree *Tree,
         function_ref<void()> AddPackages)
      : Scanner(Scanner), Settings(Settings), AddPackages(AddPackages),
        ToolkitFolders(toolkitFolders(Cuda)) {
    if (Tree)
      Guesser.emplace(*Tree, File, Scanner, Found);
  }

  Reach run(StringRef File) {
    enter(File.str(), 0, {});
    for (const std::string &Name : Settings.PreIncludes)
      include({Name}, 0, {});
    if (Guesser)
      Guesser->addFolders(Settings);
    return std::move(Found);
  }

private:
  /// What the #if lines around an #include and those above it come to.
  struct Context {
    bool Conditional = false;
    ArrayRef<std::string> Switches;
    unsigned Depth = 0;
  };

  void enter(const std::string &File, size_t Includer, Context Around) {
    // Clang's own limit.
    if (++Around.Depth > 200 || !Entered.insert(File).second)
      return;
    const Outline &Content = Scanner.outline(File);
    const size_t Index = Found.UserFiles.size();
    Found.UserFiles.push_back({File, &Content, Includer});
    for (const Outline::Include &Line : Content.Includes)
      include(Line, Index,
              Line.Conditional ? Context{true, Line.Switches, Around.Depth}
                               : Around);
  }

  void include(const Outline::Include &Line, size_t Index, Context Around) {
    const std::string Includer = Found.UserFiles[Index].Path;
    std::optional<std::string> File = findUserFile(Line, Includer);
    if (!File && notePackageHeader(Line.Name, Around.Conditional))
      return;
    if (!File && Guesser)
      File = Guesser->findInKnownFolders(Line, Includer);
    // The dialect has a header by each of these names, and none is CUDA's.
    if (!File && is_contained({"assert.h", "mpi.h", "omp.h"}, Line.Name))
      return;
    // A portable header may name CUDA's types for the files that want them.
    const bool IsSign = Index == 0 || !Around.Conditional;
    if (!File && noteToolkitHeader(Line.Name)) {
      Found.IncludesCuda |= IsSign || !isTypesOnly(Line.Name);
    } else if (!File) {
      const bool InSystem = firstWith(Line.Name, Settings.SystemFolders) ||
                            firstWith(Line.Name, Settings.PackageFolders) ||
                            firstWith(Line.Name, compilerIncludeFolders());
      const bool MayBeOwn = !Line.Angled && path::has_extension(Line.Name);
      if (Guesser && (!InSystem || MayBeOwn))
        File = Guesser->findInTree(Line, Includer, Around.Conditional);
      if (!File && (InSystem || (Guesser && addPackageFolder(Line.Name)))) {
        noteSystemHeader(Line.Name, Around.Conditional);
      } else if (!File) {
        Found.IncludesCuda |=
            IsSign && StringRef(Line.Name).contains_insensitive("cuda");
        Found.Unusable.insert_range(Around.Switches);
        if (isPackageHeader(Line.Name))
          addOnce(Found.AbsentPackageHeaders, Line.Name);
      }
    }
    if (File)
      enter(*File, Index, Around);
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

  bool notePackageHeader(StringRef Name, bool Conditional) {
    if (!isPackageHeader(Name))
      return false;
    if (AddPackages)
      std::exchange(AddPackages, nullptr)();
    const bool HasStandIn = isDialectHeader(("pytorch/" + Name).str()) &&
                            any_of(Settings.PackageFolders, holdsTorch);
    if (!HasStandIn && !firstWith(Name, Settings.PackageFolders) &&
        !firstWith(Name, compilerIncludeFolders()))
      return false;
    addOnce(Found.PackageHeaders, Name);
    noteSystemHeader(Name, Conditional);
    Found.IncludesCuda |= !Conditional && Name.contains("/cuda/");
    return true;
  }

  static bool isTypesOnly(StringRef Name) {
    return Name.starts_with("cuda_fp") || Name.starts_with("vector_") ||
           Name == "cuda_bf16.h" || Name == "cuComplex.h";
  }

  bool noteToolkitHeader(StringRef Name) {
    // Debian's toolkit shares its folder with every other library.
    const bool SharesFolder =
        is_contained(compilerIncludeFolders(), ToolkitFolders.front());
    if (SharesFolder && !Name.starts_with("cu") && !Name.starts_with("n") &&
        !Name.starts_with("thrust/") && !Name.starts_with("cooperative"))
      return false;

    if (!firstWith(Name, ToolkitFolders) && !isDialectHeader(Name))
      return false;

    Found.IncludesRuntime |= Name != "cuda.h" && !Name.starts_with("nv");
    const bool InPrelude = Name.starts_with("cuda_runtime") ||
                           Name.starts_with("device_") ||
                           Name.starts_with("vector_");
    if (!InPrelude && !Name.contains("interop") && !Name.contains("GL"))
      addOnce(Found.LibraryHeaders, Name);
    return true;
  }

  void noteSystemHeader(StringRef Name, bool Conditional) {
    if (!path::has_extension(Name) && !Name.contains('/')) {
      addOnce(Found.StandardHeaders, Name);
      Found.NeedsCxx |= !Conditional;
    } else if (!Conditional && isLibraryOfItsOwn(Name)) {
      addOnce(Found.LibraryHeaders, Name);
    }
  }

  IncludeScanner &Scanner;
  CompileSettings &Settings;
  /// Null once it has been called.
  function_ref<void()> AddPackages;
  std::vector<std::string> ToolkitFolders;
  StringSet<> Entered;
  Reach Found;
  std::optional<HeaderGuesser> Guesser;
};

bool Reach::any(bool Outline::*Property) const {
  return any_of(UserFiles,
                [&](const UserFile &File) { return File.Content->*Property; });
}

bool Reach::tests(StringRef Macro) const {
  return any_of(UserFiles, [&](const UserFile &File) {
    return File.Content->TestedMacros.contains(Macro);
  });
}

Reach IncludeScanner::follow(StringRef File, const Toolkit &Cuda,
                             CompileSettings &Settings, SourceTree *Tree,
                             function_ref<void()> AddPackages) {
  return Search(*this, File, Cuda, Settings, Tree, AddPackages).run(File);
}

const Outline &IncludeScanner::outline(StringRef File) {
  const auto [Known, IsNew] = Outlines.try_emplace(File);
  if (!IsNew)
    return Known->second;
  // A pipe could be read only once.
  const std::optional<std::string> Text =
      isFile(File) ? expectedToOptional(readFile(File)) : std::nullopt;
  if (Text && !isUtf16(*Text))
    Known->second = outlineOf(*Text);
  else
    Known->second.Unreadable = true;
  return Known->second;
}

void IncludeScanner::pretend(StringRef File, StringRef Text) {
  if (!Outlines.contains(File))
    Outlines[File] = outlineOf(Text);
}

bool IncludeScanner::mentions(const Reach &Seen, StringRef Word) {
  auto &ByFile = Mentions[Word];
  return Seen.tests(Word) ||
         any_of(Seen.UserFiles, [&](const Reach::UserFile &File) {
           const auto [Known, IsNew] = ByFile.try_emplace(File.Content);
           if (IsNew && isFile(File.Path))
             Known->second =
                 StringRef(expectedToOptional(readFile(File.Path)).value_or(""))
                     .contains(Word);
           return Known->second;
         });
}

bool IncludeScanner::isFile(const Twine &Path) {
  SmallString<256> Storage;
  const auto [Known, IsNew] = IsFile.try_emplace(Path.toStringRef(Storage));
  if (IsNew)
    Known->second = sys::fs::is_regular_file(Known->first());
  return Known->second;
}

} // namespace cudalint
