#include "driver/lsp/Recheck.h"
#include "driver/cache/Dependencies.h"
#include "driver/run/Lower.h"

using namespace llvm;

namespace cudalint::editor {

using BrokenFiles = std::map<std::string, Notice>;

/// The unit that shows soonest whether the file parses. Lowered alone, it gets
/// all of its system headers precompiled.
static UnitSet firstReaderOf(const std::string &File, const Index &Known) {
  const std::vector<UnitId> Readers = Known.readersOf(File);
  return {Readers.begin(), Readers.begin() + !Readers.empty()};
}

/// The unsaved files that are read by a unit which parses worse than it did.
static BrokenFiles brokenIn(const Codebase &Code, const Index &Known,
                            const Documents &Open) {
  BrokenFiles Broken;
  for (const auto [Work, Unit] : zip(Code.Jobs, Code.Units)) {
    ParseOutcome Now = Unit.Result.Outcome;
    const auto Before = Known.Results.find(idOf(Work));
    if (Before == Known.Results.end() || Now.Status < FileStatus::Partial ||
        Now.Status <= Before->second.Outcome.Status)
      continue;
    // The remedy is about flags, and the user is just typing.
    if (Now.Status == FileStatus::Partial)
      Now.Remedy.clear();
    for (const auto &[Path, Each] : Open)
      if (Each.IsEdited && !Each.IsSaved && Known.reads(idOf(Work), Path))
        Broken.try_emplace(Path,
                           Notice::of("the findings are from before this edit",
                                      Now, Path, Known.Seen.Root));
  }
  return Broken;
}

Rechecked recheck(Index &Known, const Documents &Open, const FileSet &Stale,
                  Workspace &Shared) {
  overlay(Open, std::mem_fn(&Document::IsEdited));
  FileSet Changed = Stale;
  std::vector<std::string> Discovered;
  for (const auto &[Path, Each] : Open) {
    if (Each.IsEdited)
      Changed.insert(Path);
    if (Each.IsDiscovered)
      Discovered.push_back(Path);
  }
  UnitSet Affected;
  for (const std::string &File : Changed)
    Affected.merge(Known.affectedBy(File));
  const UnitSet Scope = Known.linkedWith(Affected);

  const auto Lower = [&](const UnitSet &Units) {
    return lowerJobs(Known.jobsOf(Units), Known.Seen.Root, Shared);
  };
  Rechecked Result;
  for (const auto &[Path, Each] : Open)
    if (Each.IsEdited && Scope.size() > 1 && Shared.results())
      Result.Broken.merge(
          brokenIn(Lower(firstReaderOf(Path, Known)), Known, Open));
  if (!Result.Broken.empty())
    return Result;
  Codebase Code = Lower(Scope);
  Result.Broken = brokenIn(Code, Known, Open);
  if (!Result.Broken.empty())
    return Result;

  Analysed Found = analyse(Code, {.NeedsFixes = false}, Shared);
  for (auto [Work, File] : zip(Code.Jobs, Found.Files))
    // A library has other roots once some of its callers are left out.
    if (const UnitId Id = idOf(Work); Known.liesWithin(Id, Scope))
      Known.Results[Id] = Result.Results[Id] = std::move(File);
  Result.Shown = reportOn(Known, Discovered);
  return Result;
}

Analysed analyseAround(const std::string &File, const Index &Known,
                       const Documents &Open, const Request &Asked,
                       Workspace &Shared) {
  overlay(Open, [](const Document &Each) { return !Each.Trouble; });
  Codebase Code =
      lowerJobs(Known.jobsOf(Known.linkedWith(Known.affectedBy(File))),
                Known.Seen.Root, Shared);
  return analyse(Code, Asked, Shared);
}

void warmUp(const FileSet &Files, const Index &Known, Workspace &Shared) {
  WorkerLimits OneAtATime = Shared.Limits;
  OneAtATime.Jobs = 1;
  UnitSet Units;
  for (const std::string &File : Files)
    Units.merge(firstReaderOf(File, Known));
  const std::vector<Job> Jobs = Known.jobsOf(Units);
  runWorkers(
      Jobs.size(), OneAtATime,
      [&](size_t Turn) {
        const PrefixPlan Plan = Shared.planFor(Jobs[Turn]);
        const auto Disk = makeIntrusiveRefCnt<WatchedDisk>();
        parseUnit(Jobs[Turn].Source, Shared.parsing(Plan, *Disk),
                  [](clang::ASTContext &, ir::Side) {});
        return std::string();
      },
      [](size_t, const WorkerOutcome &) {});
}

} // namespace cudalint::editor
