#ifndef CUDA_LINT_DRIVER_LSP_SCHEDULER_H
#define CUDA_LINT_DRIVER_LSP_SCHEDULER_H

#include "driver/lsp/Child.h"
#include "driver/lsp/Client.h"
#include "driver/lsp/Index.h"
#include "driver/lsp/Watcher.h"

namespace cudalint::editor {

struct ReadStep;
struct Rechecked;

/// Decides what is analysed when. An edit is rechecked at once, within the
/// programs that it touches. The whole project is read again in the next pause,
/// which catches what the edit has changed about flags or linking.
class Scheduler {
public:
  /// With no workspace, the project is the open files of one folder.
  Scheduler(const Options &Given, bool HasWorkspace, Documents &Open,
            Client &Editor);
  Scheduler(const Scheduler &) = delete;
  ~Scheduler();

  /// To be called once Open has the change.
  void opened(const std::string &Path);
  void edited();
  void saved(const std::string &Path);
  void closed(const std::string &Path);

  /// Takes what the children have sent, and starts the work that is due.
  /// Returns how long it can do without another call, unless a child writes.
  std::chrono::milliseconds advance();

  const Index &index() const { return Known; }
  /// What was last published for the file.
  llvm::ArrayRef<RatedFinding> findingsIn(const std::string &Path) const;
  Workspace &workspace() { return Shared; }

private:
  using Clock = std::chrono::steady_clock;

  void markStale(const std::string &Path);
  void retryBroken();
  void readAfter(Clock::duration Pause);
  void checkDisk();

  void startReading();
  void hearFromReading();
  void take(const ReadStep &Step);
  void takeJobs(Index Newer);
  void fail(const std::string &Why);

  void startRecheck();
  void hearFromRecheck();
  void take(Rechecked Result);

  Options Given;
  const bool IsOpenFilesOnly;
  std::string FirstFolder;
  Documents &Open;
  Client &Editor;
  Workspace Shared;

  Index Known;
  bool HasJobs = false;
  /// Why the project could not be read.
  std::string Problem;
  Report Shown;

  std::optional<Child> Reading, Rechecking, WarmingUp;
  /// The files whose analysed text the index does not reflect.
  FileSet Stale;
  bool NeedsRecheck = false;
  /// The open files whose headers have yet to be precompiled.
  FileSet Cold;

  std::optional<Clock::time_point> ReadingDue = Clock::now();
  /// There is news from the disk, so edits neither delay nor stop the reading.
  bool IsUrgent = true;
  bool IsReadingOver = true;
  Clock::time_point ReadingStart;
  llvm::sys::TimePoint<> ReadingDate;
  Clock::duration ReadingTime{};
  /// What the reading that is under way does not know of.
  FileSet ChangedSinceStart, OpenedSinceStart;

  Watcher Disk;
  Clock::time_point DiskCheckDue;
};

} // namespace cudalint::editor

#endif
