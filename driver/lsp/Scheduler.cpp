#include "driver/lsp/Scheduler.h"
#include "driver/commands/Paths.h"
#include "driver/lsp/ReadProject.h"
#include "driver/lsp/Recheck.h"
#include "llvm/Support/Path.h"
#include <sys/resource.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace cudalint::editor {

/// The pause before the project is read again is as long as that took.
constexpr std::chrono::steady_clock::duration ShortestPause = 1s,
                                              LongestPause = 30s;
/// Work that nothing has asked for takes at most this part of the time.
constexpr unsigned DiskCheckShare = 100, RetryShare = 20;
/// Enough for a workspace to precompile headers, even with no cache.
constexpr size_t ManyFiles = 100;

static void yieldToEdits() {
  constexpr int Niceness = 10;
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + Niceness);
}

Scheduler::Scheduler(const Options &Given, bool HasWorkspace, Documents &Open,
                     Client &Editor)
    : Given(Given),
      IsOpenFilesOnly(!HasWorkspace && Given.Asked.Paths.empty() &&
                      Given.Asked.Database.empty()),
      Open(Open), Editor(Editor), Shared(Given, ManyFiles) {}

Scheduler::~Scheduler() {
  for (std::optional<Child> *Each : {&Reading, &Rechecking, &WarmingUp})
    Each->reset();
  // They may still write to a folder that the workspace is about to remove.
  if (Given.NoCache)
    Child::reap(/*Wait=*/true);
}

void Scheduler::markStale(const std::string &Path) {
  Stale.insert(Path);
  ChangedSinceStart.insert(Path);
  Rechecking.reset();
  NeedsRecheck = true;
}

void Scheduler::retryBroken() {
  for (Document &Each : make_second_range(Open))
    if (Each.Trouble) {
      Each.IsEdited = NeedsRecheck = true;
      Rechecking.reset();
    }
}

void Scheduler::readAfter(Clock::duration Pause) {
  if (!IsUrgent && !IsReadingOver) {
    Reading.reset();
    IsReadingOver = true;
  }
  if (!IsUrgent || !ReadingDue)
    ReadingDue = Clock::now() + Pause;
}

void Scheduler::opened(const std::string &Path) {
  if (FirstFolder.empty())
    FirstFolder = sys::path::parent_path(Path);
  markStale(Path);
  Cold.insert(Path);
  Open.at(Path).IsDiscovered = !Known.readersOf(Path).empty();
  if (!Open.at(Path).IsDiscovered) {
    OpenedSinceStart.insert(Path);
    readAfter(0s);
  }
}

void Scheduler::edited() {
  Rechecking.reset();
  NeedsRecheck = true;
  // A header and its user may parse only once both have been changed.
  retryBroken();
  readAfter(std::clamp(ReadingTime, ShortestPause, LongestPause));
}

void Scheduler::saved(const std::string &Path) {
  if (Open.at(Path).IsEdited || Open.at(Path).Trouble)
    edited();
  readAfter(0s);
}

void Scheduler::closed(const std::string &Path) {
  markStale(Path);
  retryBroken();
  readAfter(ShortestPause);
}

ArrayRef<RatedFinding> Scheduler::findingsIn(const std::string &Path) const {
  const auto Found = Shown.find(Path);
  return Found == Shown.end() ? ArrayRef<RatedFinding>()
                              : ArrayRef(Found->second.Findings);
}

void Scheduler::checkDisk() {
  const Clock::time_point Start = Clock::now();
  const bool HasNews = any_of(Disk.changes(), [&](const std::string &File) {
    return !Open.contains(File) || Known.readersOf(File).empty();
  });
  DiskCheckDue =
      Start + std::max(ShortestPause, (Clock::now() - Start) * DiskCheckShare);
  if (!HasNews)
    return;
  Reading.reset();
  IsReadingOver = IsUrgent = true;
  ReadingDue = Start;
}

void Scheduler::startReading() {
  ReadingDue.reset();
  if (IsOpenFilesOnly) {
    Given.Asked.Paths.clear();
    for (const std::string &Path : make_first_range(Open))
      if (isWithin(FirstFolder, Path) && exists(Path))
        Given.Asked.Paths.push_back(Path);
    if (Given.Asked.Paths.empty())
      return Open.empty() ? void() : fail("no file has been saved");
  }
  if (IsUrgent && Problem.empty())
    Editor.beginProgress();
  IsReadingOver = false;
  ReadingStart = Clock::now();
  ReadingDate = std::chrono::system_clock::now();
  ChangedSinceStart.clear();
  OpenedSinceStart.clear();
  Reading.emplace([&](Child::Sender Send) {
    // An urgent one precompiles headers, which the edits may wait for.
    if (!IsUrgent)
      yieldToEdits();
    readProject(Given, Open, Known, Shared, Send);
  });
}

void Scheduler::hearFromReading() {
  for (const std::string &Message : Reading->receive())
    take(unpack<ReadStep>(Message).value_or(ReadStep()));
  if (!Reading->hasEnded())
    return;
  Reading.reset();
  if (!IsReadingOver)
    fail("the analysis crashed; please report this as a bug");
}

void Scheduler::takeJobs(Index Newer) {
  for (const std::string &Warning : Newer.Seen.Warnings)
    if (!is_contained(Known.Seen.Warnings, Warning))
      Editor.logWarning(Warning);
  Known.replaceJobs(std::move(Newer));
  HasJobs = true;
}

void Scheduler::take(const ReadStep &Step) {
  if (Step.Is == ReadStep::Progressed)
    return Editor.reportProgress(Step.Done, Step.Total);
  if (Step.Is == ReadStep::Failed)
    return fail(Step.Content);
  Index Newer = unpackIndex(Step.Content).value_or(Index());
  Disk.watch(Step.Inputs, ReadingDate);
  if (Step.Is == ReadStep::Discovered) {
    for (auto &[Path, Each] : Open)
      if (IsUrgent || !HasJobs || !Each.IsDiscovered) {
        Each.IsDiscovered |=
            !OpenedSinceStart.contains(Path) || !Newer.readersOf(Path).empty();
        Stale.insert(Path);
        NeedsRecheck = true;
      }
    retryBroken();
  } else {
    Known.Results = std::exchange(Newer.Results, {});
    Known.Programs = std::exchange(Newer.Programs, {});
    Stale.merge(ChangedSinceStart);
    NeedsRecheck = IsReadingOver = true;
    IsUrgent = false;
    ReadingTime = Clock::now() - ReadingStart;
    Problem.clear();
  }
  takeJobs(std::move(Newer));
  // It knows the old jobs.
  NeedsRecheck |= Rechecking.has_value();
  Rechecking.reset();
}

void Scheduler::fail(const std::string &Why) {
  if (std::exchange(Problem, Why) != Why)
    Editor.showError(Why);
  Known = {};
  Rechecking.reset();
  HasJobs = IsUrgent = false;
  NeedsRecheck = IsReadingOver = true;
  // The file at fault may not be among those that are watched.
  const Clock::time_point Now = Clock::now();
  ReadingDue = Now + std::clamp((Now - ReadingStart) * RetryShare,
                                ShortestPause, LongestPause);
}

void Scheduler::startRecheck() {
  NeedsRecheck = false;
  if (HasJobs) {
    Rechecking.emplace([&](Child::Sender Send) {
      Send(pack(recheck(Known, Open, Stale, Shared)));
    });
    return hearFromRecheck();
  }
  Rechecked Result;
  for (const std::string &Path : make_first_range(Open))
    Result.Shown[Path].Notices = {{"not analysed: " + Problem, 1, 1, true}};
  take(std::move(Result));
}

void Scheduler::hearFromRecheck() {
  const std::vector<std::string> Messages = Rechecking->receive();
  if (Messages.empty() && !Rechecking->hasEnded())
    return;
  Rechecking.reset();
  if (!Messages.empty())
    return take(unpack<Rechecked>(Messages.front()).value_or(Rechecked()));
  for (auto &[Path, Each] : Open)
    if (std::exchange(Each.IsEdited, false) || Stale.contains(Path))
      Each.Trouble = {"not analysed: the analysis crashed; please report this "
                      "as a bug",
                      1, 1, true};
  Editor.publish(Shown);
}

void Scheduler::take(Rechecked Result) {
  if (!Result.Broken.empty()) {
    for (auto &[Path, Why] : Result.Broken) {
      Open.at(Path).Trouble = std::move(Why);
      Open.at(Path).IsEdited = false;
    }
    // The other changes get another try without these.
    NeedsRecheck = true;
    return;
  }
  for (auto &[Id, File] : Result.Results)
    Known.Results[Id] = std::move(File);
  for (auto &[Path, Each] : Open)
    if (Each.IsEdited) {
      Each.markAnalysed();
      ChangedSinceStart.insert(Path);
    }
  Stale.clear();
  Shown = std::move(Result.Shown);
  Editor.publish(Shown);
  if (IsReadingOver)
    Editor.endProgress();
}

std::chrono::milliseconds Scheduler::advance() {
  if (Rechecking)
    hearFromRecheck();
  if (Reading)
    hearFromReading();
  if (WarmingUp && WarmingUp->receive().empty() && WarmingUp->hasEnded())
    WarmingUp.reset();

  if (NeedsRecheck && (HasJobs || !Problem.empty()))
    startRecheck();
  const bool IsIdle = !Rechecking && !NeedsRecheck;
  if (IsIdle && Clock::now() >= DiskCheckDue)
    checkDisk();
  // It would only repeat the parse that a recheck is about to cache.
  const bool MayRead = IsReadingOver && (IsIdle || !HasJobs);
  if (MayRead && ReadingDue && Clock::now() >= *ReadingDue)
    startReading();
  if (IsIdle && HasJobs && !WarmingUp && !Cold.empty() && Shared.results()) {
    WarmingUp.emplace([&](Child::Sender) { warmUp(Cold, Known, Shared); });
    Cold.clear();
  }

  Clock::duration Wait = ShortestPause;
  if (NeedsRecheck && (HasJobs || !Problem.empty()))
    Wait = 0s;
  else if (MayRead && ReadingDue)
    Wait = std::clamp<Clock::duration>(*ReadingDue - Clock::now(), 0s, Wait);
  return std::chrono::ceil<std::chrono::milliseconds>(Wait);
}

} // namespace cudalint::editor
