#include "driver/run/Project.h"
#include "driver/commands/Paths.h"
#include "driver/commands/Supporting.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

static StringRef folderOf(StringRef Path) {
  return sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path);
}

/// The one file that is named, or else the folder that holds them all.
static std::string commonPath(ArrayRef<std::string> Paths) {
  const std::string First = sourcePath(Paths.front());
  StringRef Common = First;
  for (const std::string &Path : Paths)
    for (const std::string Real = sourcePath(Path); !isWithin(Common, Real);)
      Common = sys::path::parent_path(Common);
  return Common.str();
}

static std::string findRoot(StringRef Common, StringRef WorkingFolder) {
  for (StringRef Above = Common; !Above.empty();
       Above = sys::path::parent_path(Above))
    if (sys::fs::exists(Above + "/.git"))
      return Above.str();
  if (const std::string File = findConfig(Common); !File.empty())
    return sys::path::parent_path(File).str();
  return (isWithin(WorkingFolder, Common) ? WorkingFolder : Common).str();
}

Expected<Discovery> Project::discover(const Config &Settings,
                                      Inputs Asked) const {
  const std::vector<std::string> Flags = Settings.compilerFlags();
  Asked.Flags.insert(Asked.Flags.begin(), Flags.begin(), Flags.end());
  return findUnits(Asked, [&](StringRef Path, bool IsFolder) {
    return excludes(Path, IsFolder);
  });
}

bool Project::excludes(StringRef Path, bool IsFolder) const {
  const auto Covers = [&](StringRef Name) {
    return Excludes.covers(Name, IsFolder) || Configs.excludes(Name, IsFolder);
  };
  return Covers(Path) ||
         (sys::fs::is_symlink_file(Path) && Covers(realPath(Path)));
}

Error Project::readSettings(const Options &Given, StringRef Path) {
  if (!Given.Root.empty() && !sys::fs::is_directory(Given.Root))
    return createStringError("--root: '" + Given.Root + "' is not a folder");
  const std::string WorkingFolder = currentDirectory();
  Root = Given.Root.empty() ? findRoot(folderOf(Path), WorkingFolder)
                            : realPath(Given.Root);
  for (const std::string &Pattern : Given.Excludes) {
    StringRef Above = WorkingFolder, Below = Pattern;
    while (Below.consume_front("../"))
      Above = sys::path::parent_path(Above);
    if (Below != Pattern)
      Excludes.add(Above, ("/" + Below).str());
    else
      for (const std::string &Base : {WorkingFolder, Root})
        Excludes.add(Base, isWithin(Base, Pattern) ? Pattern.substr(Base.size())
                                                   : Pattern);
  }
  return ConfigTree::open(
             Path, Given.ConfigFile.empty() ? "" : realPath(Given.ConfigFile),
             Excludes)
      .moveInto(Configs);
}

/// Makes the units again whose configuration has other flags than Used.
Error Project::applyOwnFlags(const Config &Used, const Inputs &Asked) {
  std::map<const Config *, std::vector<std::string>> WithOwnFlags;
  StringSet<> WerePlain;
  for (const Unit &Source : Found.Plain)
    WerePlain.insert(Source.File);
  for (std::vector<Unit> *List : {&Found.Units, &Found.Plain})
    for (Unit &Source : std::exchange(*List, {})) {
      // Nothing in an excluded folder is read, not even its configuration.
      if (excludes(Source.File))
        continue;
      Expected<const Config &> Own = Configs.governing(Source.File);
      if (!Own)
        return Own.takeError();
      if (Own->File == Used.File || (Own->Flags.empty() && Used.Flags.empty()))
        List->push_back(std::move(Source));
      else
        WithOwnFlags[&*Own].push_back(Source.File);
    }
  // Under its own flags, a plain file may turn out to use CUDA.
  for (auto &[Own, Files] : WithOwnFlags) {
    Inputs Some = Asked;
    Some.Paths = std::move(Files);
    Expected<Discovery> Again = discover(*Own, Some);
    if (!Again)
      return Again.takeError();
    for (const auto List : {&Discovery::Units, &Discovery::Plain})
      copy_if((*Again).*List, std::back_inserter(Found.*List),
              [&](const Unit &Source) {
                return is_contained(Some.Paths, Source.File) &&
                       !(Source.ClangFlags.empty() &&
                         WerePlain.contains(Source.File));
              });
  }
  for (std::vector<Unit> *List : {&Found.Units, &Found.Plain})
    stable_sort(*List, [](auto &A, auto &B) { return A.File < B.File; });
  erase_if(Found.Others,
           [&](const PassedOver &Each) { return excludes(Each.Path); });
  return Error::success();
}

/// A target's name holds the build's folder, which differs between machines.
static void numberTargets(Discovery &Found) {
  StringMap<size_t> Numbers;
  const auto Number = [&](Unit &Source) {
    for (std::string &Target : Source.Targets)
      Target = std::to_string(
          Numbers.try_emplace(Target, Numbers.size()).first->second);
  };
  for (Unit &Source : concat<Unit>(Found.Units, Found.Plain)) {
    Number(Source);
    for_each(Source.Variants, Number);
  }
}

Error Project::makeJobs(const Options &Given) {
  // A header may have a configuration that the search did not come to.
  StringSet<> Asked;
  for (const Unit &Source : Found.Units)
    for (const std::string &File : Source.Included)
      if (Asked.insert(sys::path::parent_path(File)).second && !excludes(File))
        if (Error Problem = Configs.governing(File).takeError())
          return Problem;

  numberTargets(Found);
  std::map<const Config *, Job> Blanks;
  const auto JobOf = [&](Unit Source) {
    const Config &Own = cantFail(Configs.governing(Source.File));
    const auto [Blank, IsNew] = Blanks.try_emplace(&Own);
    if (IsNew) {
      Blank->second.Rules = Configs.rules(Own, Given.Checks);
      Blank->second.Options = Configs.options(Own);
      Blank->second.Options.PageableMemoryAccess |= Given.PageableMemoryAccess;
      Blank->second.Options.EdgeInputs |= Given.EdgeInputs;
      Blank->second.Options.TimeRules = Given.Stats;
    }
    Job Work = Blank->second;
    Work.Source = std::move(Source);
    return Work;
  };
  for (Unit &Source : std::exchange(Found.Units, {}))
    Jobs.push_back(JobOf(std::move(Source)));

  std::vector<const Unit *> Cuda;
  for (const Job &Work : Jobs)
    if (!Work.Source.ClangFlags.empty() && Given.ExportFolder.empty())
      Cuda.push_back(&Work.Source);
  const std::vector<Unit> Plain = std::exchange(Found.Plain, {});
  const Support Helpful = chooseSupport(Cuda, Plain);
  for (const Unit *Source : Helpful.Chosen)
    Supporting.emplace_back(JobOf(*Source)).IsSupporting = true;
  LeftOut = Helpful.LeftOut;
  return Error::success();
}

std::vector<Job> Project::jobsWithSupport() const {
  std::vector<Job> All = Jobs;
  append_range(All, Supporting);
  return All;
}

Expected<Project> Project::open(const Options &Given) {
  const Inputs &Asked = Given.Asked;
  const std::string Common = commonPath(
      !Asked.Paths.empty()
          ? Asked.Paths
          : std::vector{Asked.Database.empty() ? "." : Asked.Database});
  Project Opened;
  if (Error Problem = Opened.readSettings(Given, Common))
    return Problem;
  const Config Used = cantFail(Opened.Configs.governing(Common));
  if (Error Problem = Opened.discover(Used, Asked).moveInto(Opened.Found))
    return Problem;

  // A build folder may lie outside its sources, so ask the sources.
  std::vector<std::string> Listed;
  for (const Unit &Source : Opened.Found.Units)
    if (!Opened.Found.Unbuilt.contains(Source.File))
      Listed.push_back(Source.File);
  if (Asked.Paths.empty() && !Listed.empty() &&
      none_of(Listed,
              [&](StringRef File) { return isWithin(Opened.Root, File); }))
    if (Error Problem =
            Opened.readSettings(Given, folderOf(commonPath(Listed))))
      return Problem;

  if (Error Problem = Opened.applyOwnFlags(Used, Asked))
    return Problem;
  if (Error Problem = Opened.makeJobs(Given))
    return Problem;
  return Opened;
}

} // namespace cudalint
