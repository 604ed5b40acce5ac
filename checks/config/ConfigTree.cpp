#include "checks/config/ConfigTree.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudalint {

namespace path = sys::path;

/// The next file up, unless File stands at the top of its repository. The .git
/// of a submodule is no folder.
static std::string configAbove(StringRef File) {
  const StringRef Folder = path::parent_path(File);
  return sys::fs::is_directory(Folder + "/.git")
             ? ""
             : findConfig(path::parent_path(Folder));
}

/// The repository around Path, or else the folder of the outermost file.
static std::string projectFolder(StringRef Path) {
  for (StringRef Above = Path; !Above.empty(); Above = path::parent_path(Above))
    if (sys::fs::exists(Above + "/.git"))
      return Above.str();
  std::string Folder = Path.str();
  for (std::string File = findConfig(Path); !File.empty();
       File = configAbove(File))
    Folder = path::parent_path(File);
  return Folder;
}

static bool looksLikeConfig(StringRef Name) {
  const auto [Stem, Extension] = Name.ltrim('.').split('.');
  return (Stem.equals_insensitive("cuda-lint") || Stem == "cuda_lint" ||
          Stem == "cudalint") &&
         (Extension.empty() ? Name.starts_with(".")
                            : Extension == "yaml" || Extension == "yml");
}

Expected<const Config &> ConfigTree::load(const std::string &File) {
  static const Config Defaults;
  if (File.empty())
    return Defaults;
  if (const auto Known = Files.find(File); Known != Files.end())
    return Known->second;
  Expected<Config> Read = readConfig(File);
  if (!Read)
    return Read.takeError();
  if (Forced.empty()) {
    const std::string Twin = (Read->Folder + "/" + ConfigNames[1]).str();
    if (Twin != File && sys::fs::exists(Twin))
      return createStringError("both '" + File + "' and '" + Twin +
                               "' exist; keep one");
    Expected<const Config &> Outer = load(configAbove(File));
    if (!Outer)
      return Outer;
    if (!Read->FailOn)
      Read->FailOn = Outer->FailOn;
  }
  return Files[File] = std::move(*Read);
}

Error ConfigTree::search(const std::string &Folder, IgnoreRules Ignored,
                         const IgnoreRules &Excluded) {
  std::set<std::string> Below;
  std::error_code Unreadable;
  for (sys::fs::directory_iterator Entry(Folder, Unreadable, false), End;
       Entry != End && !Unreadable; Entry.increment(Unreadable)) {
    const StringRef Name = path::filename(Entry->path());
    if (Entry->type() == sys::fs::file_type::directory_file) {
      if (!Name.starts_with("."))
        Below.insert(Entry->path());
    } else if (Name == ".gitignore") {
      Ignored.addGitignoreOf(Folder);
    } else if (is_contained(ConfigNames, Name)) {
      if (Error Problem = load(Entry->path()).takeError())
        return Problem;
    } else if (looksLikeConfig(Name)) {
      Misnamed.push_back(Entry->path());
    }
  }
  for (const std::string &Each : Below)
    if (!Ignored.ignores(Each, true) && !Excluded.ignores(Each, true) &&
        !excludes(Each, true))
      if (Error Problem = search(Each, Ignored, Excluded))
        return Problem;
  return Error::success();
}

Expected<ConfigTree> ConfigTree::open(StringRef Path, StringRef Forced,
                                      const IgnoreRules &Excluded) {
  ConfigTree Tree;
  Tree.Forced = Forced;
  if (Error Problem = Tree.governing(Path).takeError())
    return Problem;
  if (!Forced.empty())
    return Tree;
  Tree.Top = projectFolder(Path);
  if (Error Problem = Tree.search(Tree.Top, {}, Excluded))
    return Problem;
  Tree.LeavesFilesToDefaults = findConfig(Tree.Top).empty();
  sort(Tree.Misnamed);
  return Tree;
}

Expected<const Config &> ConfigTree::governing(StringRef Path) {
  const Config *&Known = ByPath[Path];
  if (Known)
    return *Known;
  Expected<const Config &> Found =
      load(Forced.empty() ? findConfig(Path) : Forced);
  if (Found)
    Known = &*Found;
  return Found;
}

Expected<const Config &> ConfigTree::governing(StringRef File, StringRef Unit) {
  Expected<const Config &> Own = governing(File);
  if (Own && followsUnit(File))
    return governing(Unit);
  return Own;
}

bool ConfigTree::followsUnit(StringRef File) {
  return cantFail(governing(File)).File.empty() && !File.starts_with(Top + "/");
}

bool ConfigTree::excludes(StringRef Path, bool IsFolder) const {
  return any_of(make_second_range(Files), [&](const Config &Each) {
    return Each.Excludes.covers(Path, IsFolder);
  });
}

std::vector<const RuleInfo *> ConfigTree::rules(const Config &Own,
                                                StringRef MoreChecks) const {
  std::set<const RuleInfo *> On;
  const auto Add = [&](const Config &Each) {
    for (const RuleInfo *Info : Each.rules(MoreChecks))
      On.insert(Info);
  };
  Add(Own);
  for (const Config &Each : make_second_range(Files))
    if (&Each != &Own)
      Add(Each);
  if (LeavesFilesToDefaults)
    Add(Config());
  return {On.begin(), On.end()};
}

AnalysisOptions ConfigTree::options(const Config &Own) const {
  // The last description of a name wins, so the nearest goes last.
  std::vector<const Config *> Order;
  for (const Config &Each : make_second_range(Files))
    Order.push_back(&Each);
  stable_sort(Order, [&](const Config *A, const Config *B) {
    const auto Nearness = [&](const Config *Each) {
      const bool IsAbove = StringRef(Own.File).starts_with(Each->Folder + "/");
      return IsAbove ? Each->Folder.size() + 1 : 0;
    };
    return Nearness(A) < Nearness(B);
  });
  AnalysisOptions All = Own.Options;
  All.UserFunctions.clear();
  for (const Config *Each : Order)
    append_range(All.UserFunctions, Each->Options.UserFunctions);
  return All;
}

} // namespace cudalint
