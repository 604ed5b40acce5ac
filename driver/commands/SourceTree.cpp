#include "driver/commands/SourceTree.h"
#include "checks/config/IgnoreRules.h"
#include "checks/config/Text.h"
#include "driver/commands/Paths.h"
#include "driver/support/Files.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {
namespace {

/// A search for headers that starts in a home folder must end too.
constexpr size_t MaxIndexedEntries = 200'000;

std::string textOrNothing(const Twine &Path) {
  return expectedToOptional(readText(Path.str())).value_or("");
}

std::vector<sys::fs::directory_entry> entriesOf(StringRef Folder) {
  std::vector<sys::fs::directory_entry> Entries;
  std::error_code Problem;
  for (sys::fs::directory_iterator Entry(Folder, Problem), End;
       Entry != End && !Problem; Entry.increment(Problem))
    Entries.push_back(*Entry);
  llvm::sort(Entries,
             [](const auto &A, const auto &B) { return A.path() < B.path(); });
  return Entries;
}

struct Walk {
  std::vector<std::string> Files;
  size_t EntriesLeft = SIZE_MAX;
  std::set<std::string> Visited;

  void enter(StringRef Folder, IgnoreRules Rules) {
    if (!Visited.insert(realPath(Folder)).second)
      return;
    Rules.add(Folder, textOrNothing(Folder + "/.gitignore"));
    for (const sys::fs::directory_entry &Entry : entriesOf(Folder)) {
      if (EntriesLeft == 0)
        return;
      --EntriesLeft;
      const bool IsFolder = Entry.type() == sys::fs::file_type::directory_file;
      if (path::filename(Entry.path()).starts_with(".") ||
          Rules.ignores(Entry.path(), IsFolder))
        continue;
      if (IsFolder)
        enter(Entry.path(), Rules);
      else if (Entry.type() == sys::fs::file_type::regular_file)
        Files.push_back(Entry.path());
    }
  }
};

} // namespace

std::optional<Language> languageOfName(StringRef File) {
  return StringSwitch<std::optional<Language>>(path::extension(File))
      .Case(".cu", Language::Cuda)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, Language::Cxx)
      .Case(".c", Language::C)
      .Default(std::nullopt);
}

bool isHeaderName(StringRef File) {
  return is_contained({".cuh", ".h", ".hpp", ".hh", ".hxx", ".inl", ".hu"},
                      path::extension(File));
}

std::string projectRoot(StringRef Path) {
  const StringRef Own =
      sys::fs::is_directory(Path) ? Path : path::parent_path(Path);
  for (StringRef Folder = Own; !Folder.empty();
       Folder = path::parent_path(Folder))
    if (exists(Folder + "/.git"))
      return Folder.str();
  std::string Here = currentDirectory();
  return Here != "/" && isWithin(Here, Own) ? Here : Own.str();
}

std::vector<std::string> listFiles(StringRef Root, StringRef Folder) {
  SmallVector<StringRef> Above;
  for (StringRef Up = path::parent_path(Folder);
       !Up.empty() && isWithin(Root, Up); Up = path::parent_path(Up))
    Above.push_back(Up);
  IgnoreRules Rules;
  for (const StringRef Up : reverse(Above))
    Rules.add(Up, textOrNothing(Up + "/.gitignore"));
  // A folder that was asked for by name is wanted, even if Git ignores it.
  if (Rules.ignores(Folder, true) ||
      any_of(Above, [&](StringRef Up) { return Rules.ignores(Up, true); }))
    Rules = {};
  Walk Search;
  Search.enter(Folder, std::move(Rules));
  return std::move(Search.Files);
}

ArrayRef<std::string> SourceTree::files() {
  if (Files)
    return *Files;
  Walk Search{.EntriesLeft = MaxIndexedEntries};
  Search.enter(Root, {});
  // Generated headers are ignored by Git, and needed all the same.
  Search.enter(Root + "/build", {});
  Files = std::move(Search.Files);
  for (const std::string &File : *Files)
    FilesByName[path::filename(File)].push_back(File);
  return *Files;
}

std::optional<std::string>
SourceTree::folderFor(StringRef Name, StringRef Includer, StringRef Source) {
  std::ignore = files();
  SmallString<64> Plain(Name);
  path::remove_dots(Plain, /*remove_dot_dot=*/true);
  StringRef Tail = Plain;
  unsigned Climbs = 0;
  while (Tail.consume_front("../"))
    ++Climbs;

  const auto Nearness = [&](StringRef File) {
    return std::tuple(is_contained(buildHints(Source).IncludeFolders,
                                   File.drop_back(Tail.size() + 1)),
                      sharedFolders(File, Includer),
                      sharedFolders(File, Source), -File.count('/'));
  };
  StringRef Best;
  for (const StringRef File : FilesByName[path::filename(Tail)])
    if (File.ends_with(("/" + Tail).str()) &&
        (Best.empty() || Nearness(File) > Nearness(Best)))
      Best = File;
  if (Best.empty())
    return std::nullopt;
  const StringRef Base = Best.drop_back(Tail.size() + 1);
  if (Climbs == 0)
    return Base.str();
  // Any folder at the right depth below it leads back there.
  for (const StringRef File : *Files)
    if (isWithin(Base, File) && File.count('/') == Base.count('/') + Climbs + 1)
      return path::parent_path(File).str();
  return std::nullopt;
}

const BuildHints &SourceTree::hintsIn(StringRef Folder) {
  const auto [Known, IsNew] = HintsByFolder.try_emplace(Folder);
  if (IsNew)
    for (const StringRef Below : {"", "/cmake"})
      for (const auto &Entry : entriesOf((Folder + Below).str()))
        if (isBuildFile(path::filename(Entry.path())) &&
            Entry.type() == sys::fs::file_type::regular_file)
          readBuildFile(textOrNothing(Entry.path()), Folder, Root,
                        Known->second);
  return Known->second;
}

BuildHints SourceTree::buildHints(StringRef Source) {
  BuildHints All;
  for (StringRef Folder = path::parent_path(Source);
       !Folder.empty() && isWithin(Root, Folder);
       Folder = path::parent_path(Folder)) {
    append_range(All.Defines, hintsIn(Folder).Defines);
    append_range(All.IncludeFolders, hintsIn(Folder).IncludeFolders);
  }
  return All;
}

} // namespace cudalint
