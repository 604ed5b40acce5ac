#include "driver/run/Project.h"
#include "driver/commands/Paths.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cudalint {

static std::string commonFolder(ArrayRef<std::string> Paths) {
  const std::string First = realPath(Paths.front());
  StringRef Common =
      sys::fs::is_directory(First) ? First : sys::path::parent_path(First);
  for (const std::string &Path : Paths)
    for (const std::string Real = realPath(Path); !isWithin(Common, Real);)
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

/// A configuration's flags, with include paths taken from its own folder.
static std::vector<std::string> flagsOf(const Config &Settings) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  for (const std::string &Line : Settings.Flags)
    cl::TokenizeGNUCommandLine(Line, Saver, Words);

  constexpr StringRef TakePaths[] = {"-I",
                                     "-isystem",
                                     "-iquote",
                                     "-include",
                                     "--include-path",
                                     "--pre-include",
                                     "--system-include"};
  std::vector<std::string> Flags;
  bool PathIsNext = false;
  for (StringRef Word : Words) {
    const auto *Flag =
        find_if(TakePaths, [&](StringRef F) { return Word.starts_with(F); });
    if (!PathIsNext && Flag != std::end(TakePaths)) {
      Flags.emplace_back(*Flag);
      Word = Word.drop_front(Flag->size()).ltrim('=');
      PathIsNext = true;
    }
    if (Word.empty())
      continue;
    const std::string Local = (Settings.Folder + "/" + Word).str();
    const bool IsPath = std::exchange(PathIsNext, false);
    Flags.push_back(IsPath && sys::path::is_relative(Word) &&
                            sys::fs::exists(Local)
                        ? Local
                        : Word.str());
  }
  return Flags;
}

static Expected<std::vector<Unit>> findWith(const Config &Settings,
                                            Inputs Asked) {
  const std::vector<std::string> Flags = flagsOf(Settings);
  Asked.Flags.insert(Asked.Flags.begin(), Flags.begin(), Flags.end());
  return findUnits(Asked);
}

Error Project::load(const std::string &File) {
  return Configs.contains(File) ? Error::success()
                                : readConfig(File).moveInto(Configs[File]);
}

std::string Project::configFileFor(StringRef Path) const {
  return ConfigIsForced ? MainConfig : findConfig(realPath(Path));
}

const Config &Project::config(StringRef UnitFile) const {
  const auto Found = Configs.find(configFileFor(UnitFile));
  return Found == Configs.end() ? config() : Found->second;
}

std::vector<std::string> Project::configFiles() const {
  std::vector<std::string> Files;
  copy_if(make_first_range(Configs), std::back_inserter(Files),
          [](const std::string &File) { return !File.empty(); });
  return Files;
}

bool Project::excludes(StringRef Path) const {
  const std::string Real = realPath(Path);
  return Excludes.covers(Real) ||
         any_of(make_second_range(Configs),
                [&](const Config &Each) { return Each.Excludes.covers(Real); });
}

Expected<std::vector<Unit>> Project::units(const Options &Given) {
  Expected<std::vector<Unit>> Found = findWith(config(), Given.Asked);
  if (!Found)
    return Found;
  std::vector<Unit> Units;
  std::map<const Config *, std::vector<std::string>> WithOwnFlags;
  for (Unit &Source : *Found) {
    // Nothing in an excluded folder is read, not even its configuration.
    if (excludes(Source.File))
      continue;
    if (Error Problem = load(configFileFor(Source.File)))
      return Problem;
    const Config &Own = config(Source.File);
    if (&Own == &config() || (Own.Flags.empty() && config().Flags.empty()))
      Units.push_back(std::move(Source));
    else
      WithOwnFlags[&Own].push_back(Source.File);
  }
  for (auto &[Own, Files] : WithOwnFlags) {
    Inputs Asked = Given.Asked;
    Asked.Paths = std::move(Files);
    Expected<std::vector<Unit>> Again = findWith(*Own, Asked);
    if (!Again)
      return Again;
    append_range(Units, *Again);
  }
  erase_if(Units, [&](const Unit &Source) { return excludes(Source.File); });
  stable_sort(Units, [](auto &A, auto &B) { return A.File < B.File; });
  return Units;
}

Expected<Project> Project::open(const Options &Given) {
  Project Opened;
  const std::string WorkingFolder = realPath(".");
  const std::string Common = commonFolder(
      !Given.Asked.Paths.empty()
          ? Given.Asked.Paths
          : std::vector{Given.Asked.Database.empty() ? "."
                                                     : Given.Asked.Database});
  Opened.ConfigIsForced = !Given.ConfigFile.empty();
  Opened.MainConfig =
      Opened.ConfigIsForced ? realPath(Given.ConfigFile) : findConfig(Common);
  if (Error Problem = Opened.load(Opened.MainConfig))
    return Problem;
  if (!Given.Root.empty() && !sys::fs::is_directory(Given.Root))
    return createStringError("--root: '" + Given.Root + "' is not a folder");
  const auto RootOf = [&](StringRef Folder) {
    return Given.Root.empty() ? findRoot(Folder, WorkingFolder)
                              : realPath(Given.Root);
  };
  Opened.Root = RootOf(Common);
  for (const std::string &Pattern : Given.Excludes)
    for (const std::string &Base : {WorkingFolder, Opened.Root})
      Opened.Excludes.add(Base, isWithin(Base, Pattern)
                                    ? Pattern.substr(Base.size())
                                    : Pattern);

  Expected<std::vector<Unit>> Units = Opened.units(Given);
  if (!Units)
    return Units.takeError();
  // A build folder may lie outside its sources, so ask the sources.
  if (Given.Asked.Paths.empty() && !Units->empty()) {
    std::vector<std::string> Files;
    for (const Unit &Source : *Units)
      if (!isWithin(Opened.Root, realPath(Source.File)))
        Files.push_back(Source.File);
    if (Files.size() == Units->size()) {
      const std::string Sources = commonFolder(Files);
      Opened.Root = RootOf(Sources);
      Opened.MainConfig = Opened.configFileFor(Sources);
      if (Error Problem = Opened.load(Opened.MainConfig))
        return Problem;
    }
  }

  std::map<const Config *, std::vector<const RuleInfo *>> Rules;
  for (const Config &Each : make_second_range(Opened.Configs))
    Rules[&Each] = Each.rules(Given.Checks);
  for (Unit &Source : *Units) {
    const Config &Own = Opened.config(Source.File);
    Job &Added = Opened.Jobs.emplace_back(
        Job{std::move(Source), Rules[&Own], Own.Options});
    Added.Options.PageableMemoryAccess |= Given.PageableMemoryAccess;
    Added.Options.TimeRules = Given.Stats;
  }
  return Opened;
}

} // namespace cudalint
