#include "driver/gate/Past.h"
#include "driver/commands/BuildHints.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/Paths.h"
#include "driver/run/Lower.h"
#include "driver/run/Project.h"
#include "driver/support/Git.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

/// A database has today's macros. Gives the flags those that the build files
/// used to set.
static void restoreMacros(const BuildHints &Now, const BuildHints &Then,
                          std::vector<std::string> &Flags) {
  StringSet<> Dropped;
  erase_if(Flags, [&](StringRef Flag) {
    if (!Flag.consume_front("-D"))
      return false;
    const bool IsNew =
        (is_contained(Now.Macros, Flag) && !is_contained(Then.Macros, Flag)) ||
        (is_contained(Now.DefaultMacros, Flag) &&
         !is_contained(Then.DefaultMacros, Flag));
    if (IsNew)
      Dropped.insert(Flag.split('=').first);
    return IsNew;
  });
  for (const std::string &Macro : Then.Macros)
    if (is_contained(Then.DefaultMacros, Macro)
            ? !is_contained(Now.DefaultMacros, Macro)
            : !is_contained(Now.Macros, Macro) &&
                  Dropped.contains(StringRef(Macro).split('=').first))
      Flags.push_back("-D" + Macro);
}

LineMap Past::linesOf(const std::string &File) const {
  const std::optional<std::string> Patch = expectedToOptional(git(
      "/",
      {"diff", "--no-index", "--text", "--unified=0", "--inter-hunk-context=0",
       "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-cr-at-eol",
       "--", Checkout.pathOf(File), File},
      /*HighestSuccess=*/1));
  return Patch ? LineMap::ofPatch(*Patch) : LineMap::ofNewFile();
}

Expected<FileChanges> Past::open(const Survey &Today) {
  StringSet<> Read(from_range, Today.Excluded);
  Read.insert_range(make_first_range(Today.Settings));
  if (Error Problem =
          Checkout.create(Read, Code.inputs().Databases, Today.WorkingFolder))
    return createStringError("cannot write a copy of the merge base: " +
                             toString(std::move(Problem)));
  FileChanges Changes;
  for (const StringRef Key : Read.keys()) {
    const std::string File = Key.str();
    const bool IsNew = isWithin(Base.Top, File) && !Base.Files.contains(File);
    if (Base.hasChanged(File))
      Changes[File] = {Base.oldName(File).str(), IsNew,
                       IsNew ? LineMap::ofNewFile() : linesOf(File)};
    else if (IsNew)
      Changes[File] = {File, IsNew};
  }
  return Changes;
}

Options Past::optionsAtBase() const {
  Options Then = Given;
  Then.Asked.Verbose = false;
  Then.Asked.Paths.clear();
  for (const Job &Work : Code.jobsWithSupport())
    Then.Asked.Paths.push_back(Checkout.pathOf(Work.Source.File));
  const auto WasAsked = [&](StringRef File) {
    return Given.Asked.Paths.empty() ||
           any_of(Given.Asked.Paths, [&](StringRef Path) {
             return isWithin(realPath(Path), File);
           });
  };
  for (const auto &[Today, Old] : Base.Files)
    if (!Old.Blob.empty() && languageOfName(Today) && !exists(Today) &&
        WasAsked(Today))
      Then.Asked.Paths.push_back(Checkout.pathOf(Today));
  erase_if(Then.Asked.Paths, [](StringRef Path) { return !exists(Path); });

  Then.Root = Code.root();
  for (std::string *Path : {&Then.Root, &Then.ConfigFile, &Then.Asked.Database})
    if (!Path->empty())
      *Path = Checkout.pathOf(realPath(*Path));
  if (!Then.ConfigFile.empty() && !exists(Then.ConfigFile))
    Then.ConfigFile = "/dev/null";
  for (std::string &Word : concat<std::string>(Then.Asked.Flags, Then.Excludes))
    Word = Checkout.redirect(Word);
  return Then;
}

std::vector<Job> Past::pastJobs(const Project &Old) const {
  const bool BuildChanged = any_of(Base.Files, [](const auto &Each) {
    return !Each.second.Blob.empty() &&
           isBuildFile(sys::path::filename(Each.first));
  });
  BuildIndex Now(Base.Top), Then(Checkout.pathOf(Base.Top));
  std::vector<Job> Jobs = Old.jobsWithSupport();
  for (Job &Work : Jobs) {
    Work.IsOfThePast = true;
    // As today's jobs, so that the cache serves both.
    Work.NeedsAllRepairs = Given.feedsMerge();
    Unit &Source = Work.Source;
    if (BuildChanged && !Source.Guessed && !Source.ClangFlags.empty())
      restoreMacros(Now.hintsFor(Checkout.nameOf(Source.File)),
                    Then.hintsFor(Source.File), Source.ClangFlags);
  }
  return Jobs;
}

Expected<Snapshot> Past::lower(Workspace &Shared,
                               function_ref<bool(const Job &)> IsWanted) const {
  const Options Then = optionsAtBase();
  if (Then.Asked.Paths.empty())
    return Snapshot();
  // Flags and patterns may be relative.
  const std::string WorkingFolder = currentDirectory();
  std::ignore = sys::fs::set_current_path(Checkout.pathOf(WorkingFolder));
  Expected<Project> Old = Project::open(Then);
  std::ignore = sys::fs::set_current_path(WorkingFolder);
  if (!Old)
    return Old.takeError();

  std::vector<Job> Jobs = pastJobs(*Old);
  erase_if(Jobs, std::not_fn(IsWanted));
  Snapshot Result{.Code = lowerJobs(std::move(Jobs), Old->root(), Shared)};
  // A path through some link may have led back to today's code.
  for (LoweredUnit &Unit : Result.Code.Units)
    if (any_of(Unit.Result.UserFiles,
               [&](StringRef File) { return Base.hasChanged(File); }))
      Unit = {{Unit.Result.File, {FileStatus::Failed}}};
  if (Error Problem =
          survey(*Old, Then, Result.Code.Units).moveInto(Result.Seen))
    return Problem;
  return Result;
}

Expected<Survey> Past::analyse(Workspace &Shared) const {
  Expected<Snapshot> Then = lower(Shared, [](const Job &) { return true; });
  if (!Then)
    return Then.takeError();
  Survey Seen = std::move(*Then).complete({.NeedsFixes = false}, Shared);
  Seen.move(Checkout.pathOf(""), "/");
  return Seen;
}

Expected<Snapshot> Past::lowerShare(ArrayRef<Job> Share,
                                    Workspace &Shared) const {
  // A file stays with its shard, whose cache has it. The first takes the rest.
  std::map<std::pair<std::string, bool>, bool> IsOwn;
  for (const Job &Work : Code.jobsWithSupport())
    IsOwn[{Checkout.pathOf(Work.Source.File), Work.IsSupporting}] = false;
  for (const Job &Work : Share)
    IsOwn[{Checkout.pathOf(Work.Source.File), Work.IsSupporting}] = true;
  Expected<Snapshot> Then = lower(Shared, [&](const Job &Work) {
    const auto Found = IsOwn.find({Work.Source.File, Work.IsSupporting});
    return Found == IsOwn.end() ? Given.ShardIndex == 1 : Found->second;
  });
  if (Then) {
    fetchCode(Then->Code, Shared);
    Then->Code.detach();
    Then->move(Checkout.pathOf(""), "/");
  }
  return Then;
}

} // namespace cudalint
