#include "driver/run/Workers.h"
#include "driver/support/Interrupts.h"
#include "driver/support/Serialise.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <list>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cudalint {
namespace {

using Clock = std::chrono::steady_clock;
constexpr uint64_t Mebibyte = 1 << 20;
/// Deeply nested code makes both Clang and the analyses recurse.
constexpr uint64_t StackSize = 100 * Mebibyte;
constexpr int OutOfStackStatus = 98, OutOfMemoryStatus = 99;
/// How long a worker that is told to stop may take to remove its drafts.
constexpr std::chrono::seconds GracePeriod(1);

/// The number after Label in a file of the kernel's, or the largest one.
uint64_t kernelNumber(StringRef Path, StringRef Label, uint64_t Unit) {
  const auto File = MemoryBuffer::getFileAsStream(Path);
  StringRef Text = File ? (*File)->getBuffer() : "";
  Text = Text.substr(Text.find(Label)).substr(Label.size()).ltrim();
  uint64_t Number = 0;
  return Text.consumeInteger(10, Number) ? UINT64_MAX : Number * Unit;
}

uint64_t availableMemory() {
  return std::min(kernelNumber("/proc/meminfo", "MemAvailable:", 1024),
                  kernelNumber("/sys/fs/cgroup/memory.max", "", 1));
}

void setLimit(decltype(RLIMIT_DATA) Resource, rlim_t Value) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

[[noreturn]] void outOfMemory() {
  sys::RunInterruptHandlers();
  _exit(OutOfMemoryStatus);
}

/// Tells a full stack from any other crash.
void watchStack() {
  static char SignalStack[Mebibyte / 4];
  static uintptr_t NearTheEnd;
  const auto Top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  NearTheEnd = alignDown(Top - StackSize * 9 / 10, getpagesize());
  const stack_t Spare{.ss_sp = SignalStack, .ss_size = sizeof SignalStack};
  sigaltstack(&Spare, nullptr);
  struct sigaction Action{};
  Action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  Action.sa_handler = [](int Signal) {
    // The page exists only once the stack has grown that far.
    if (syscall(SYS_msync, NearTheEnd, 1, MS_ASYNC) == 0)
      _exit(OutOfStackStatus);
    raise(Signal);
  };
  sigaction(SIGSEGV, &Action, nullptr);
}

WorkerOutcome unfinished() { return {"", InterruptedCause.str(), ""}; }

void confine(const WorkerLimits &Limits) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  setLimit(RLIMIT_CORE, 0);
  setLimit(RLIMIT_STACK, StackSize);
  watchStack();
  // What it shares with its parent, such as the IR, is not the task's doing.
  const uint64_t Inherited = kernelNumber("/proc/self/status", "VmData:", 1024);
  // The address sanitizer reserves terabytes.
  if (Limits.Mebibytes && !LLVM_ADDRESS_SANITIZER_BUILD)
    setLimit(RLIMIT_DATA, Limits.Mebibytes * Mebibyte +
                              (Inherited == UINT64_MAX ? 0 : Inherited));
  std::set_new_handler(outOfMemory);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { outOfMemory(); });
}

struct Worker {
  size_t Index;
  pid_t Process;
  int Pipe;
  Clock::time_point Deadline;
  bool Stopped = false;
  std::string Output;
};

/// A task's time starts anew whenever it writes. One that fails keeps its
/// output.
class Pool {
public:
  Pool(const WorkerLimits &Limits,
       function_ref<void(size_t, raw_ostream &)> Task,
       function_ref<void(size_t, WorkerOutcome)> Done)
      : Limits(Limits), Task(Task), Done(Done) {
    std::signal(SIGCHLD, SIG_DFL);
  }
  ~Pool() { close(Interrupts); }

  void run(size_t Count) {
    for (size_t Next = 0; Next < Count || !Running.empty();) {
      if (Next < Count && mustStop(Limits))
        Done(Next++, unfinished());
      else if (Next < Count && Running.size() < capacity())
        start(Next++);
      else
        wait();
    }
  }

private:
  size_t capacity() const {
    if (Limits.Jobs)
      return Limits.Jobs;
    return std::clamp<uint64_t>(Memory / LargestPeak, 1, Cores);
  }

  void start(size_t Index) {
    int Ends[2] = {-1, -1};
    outs().flush();
    const pid_t Process = pipe2(Ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (Process == 0) {
      close(Ends[0]);
      sigprocmask(SIG_UNBLOCK, &Hold.signals(), nullptr);
      confine(Limits);
      raw_fd_ostream Out(Ends[1], /*shouldClose=*/false, /*unbuffered=*/true);
      Task(Index, Out);
      _exit(0);
    }
    const std::error_code Problem = errnoAsErrorCode();
    close(Ends[1]);
    if (Process < 0) {
      close(Ends[0]);
      return Done(Index, {"", "cannot start a worker: " + Problem.message(),
                          "lower -j"});
    }
    Running.push_back({Index, Process, Ends[0], deadline()});
  }

  Clock::time_point deadline() const {
    return Limits.Seconds ? Clock::now() + std::chrono::seconds(Limits.Seconds)
                          : Clock::time_point::max();
  }

  static void stop(Worker &Late) {
    kill(Late.Process, std::exchange(Late.Stopped, true) ? SIGKILL : SIGTERM);
    Late.Deadline = Clock::now() + GracePeriod;
  }

  void wait() {
    constexpr int MillisecondsBetweenDeadlineChecks = 200;
    std::vector<pollfd> Watched = {{Interrupted ? -1 : Interrupts, POLLIN}};
    for (const Worker &Each : Running)
      Watched.push_back({Each.Pipe, POLLIN});
    poll(Watched.data(), Watched.size(), MillisecondsBetweenDeadlineChecks);
    Interrupted |= Watched.front().revents != 0;
    if (Interrupted && mustStop(Limits) && !std::exchange(Stopping, true))
      for_each(Running, stop);
    size_t Slot = 0;
    Running.remove_if([&](Worker &Each) {
      if (Watched[++Slot].revents)
        return !receive(Each);
      if (Clock::now() > Each.Deadline)
        stop(Each);
      return false;
    });
  }

  /// False once the worker has ended.
  bool receive(Worker &Sender) {
    char Buffer[65536];
    const ssize_t Size = read(Sender.Pipe, Buffer, sizeof(Buffer));
    if (Size > 0) {
      Sender.Output.append(Buffer, Size);
      if (!Sender.Stopped)
        Sender.Deadline = deadline();
      return true;
    }
    close(Sender.Pipe);
    int Status = 0;
    rusage Usage{};
    wait4(Sender.Process, &Status, 0, &Usage);
    WorkerOutcome Outcome = explain(Sender, Status);
    Outcome.Output = std::move(Sender.Output);
    Outcome.TimedOut = Sender.Stopped;
    Outcome.PeakBytes = Usage.ru_maxrss * 1024;
    LargestPeak = std::max(LargestPeak, Outcome.PeakBytes);
    Done(Sender.Index, std::move(Outcome));
    return false;
  }

  WorkerOutcome explain(const Worker &Ended, int Status) const {
    if (Status == 0)
      return {};
    if (interrupted())
      return unfinished();
    if (Ended.Stopped)
      return {"", formatv("took more than {0} s", Limits.Seconds),
              "raise --timeout, or exclude the file"};
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
      return {"", formatv("needed more than {0} MiB", Limits.Mebibytes),
              "raise --memory-limit, or exclude the file"};
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfStackStatus)
      return {"",
              formatv("nested too deeply for the limit of {0} MiB of stack",
                      StackSize / Mebibyte),
              "split the deepest expression or statement, or exclude the file"};
    if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
      return {"", "the worker was killed, perhaps for want of memory",
              "lower -j"};
    return {
        "",
        WIFSIGNALED(Status)
            ? formatv("the worker crashed ({0})", strsignal(WTERMSIG(Status)))
                  .str()
            : formatv("the worker failed with status {0}", WEXITSTATUS(Status))
                  .str(),
        "exclude the file, and please report this as a bug"};
  }

  const WorkerLimits &Limits;
  function_ref<void(size_t, raw_ostream &)> Task;
  function_ref<void(size_t, WorkerOutcome)> Done;
  const uint64_t Memory = availableMemory();
  const unsigned Cores = hardware_concurrency().compute_thread_count();
  uint64_t LargestPeak = 512 * Mebibyte;
  std::list<Worker> Running;
  const HeldInterrupts Hold;
  const int Interrupts = signalfd(-1, &Hold.signals(), SFD_CLOEXEC);
  bool Interrupted = false, Stopping = false;
};

} // namespace

bool mustStop(const WorkerLimits &Limits) {
  return interrupted() && Clock::now() >= Limits.GraceEnd;
}

void runWorkers(size_t Count, const WorkerLimits &Limits,
                function_ref<std::string(size_t)> Task,
                function_ref<void(size_t, WorkerOutcome)> Done) {
  Pool(
      Limits, [&](size_t Index, raw_ostream &Out) { Out << Task(Index); },
      [&](size_t Index, WorkerOutcome Ended) {
        if (!Ended.Cause.empty())
          Ended.Output.clear();
        Done(Index, std::move(Ended));
      })
      .run(Count);
}

void runInBatches(size_t Count, const WorkerLimits &Limits,
                  function_ref<std::string(size_t)> Task,
                  function_ref<void(size_t, WorkerOutcome)> Done) {
  // Several for each worker, since tasks differ in cost.
  constexpr size_t BatchesPerWorker = 4, SmallestBatch = 4;
  const size_t Workers =
      Limits.Jobs ? Limits.Jobs : hardware_concurrency().compute_thread_count();
  const size_t Size =
      std::max(SmallestBatch, divideCeil(Count, Workers * BatchesPerWorker));
  std::vector<std::pair<size_t, size_t>> Waiting, Batches;
  for (size_t Begin = 0; Begin < Count; Begin += Size)
    Waiting.emplace_back(Begin, std::min(Begin + Size, Count));

  const auto Send = [&](size_t Batch, raw_ostream &Out) {
    for (auto [Next, End] = Batches[Batch]; Next < End; ++Next)
      Out << pack(Task(Next));
  };
  const auto Receive = [&](size_t Batch, WorkerOutcome Ended) {
    auto [Next, End] = Batches[Batch];
    const std::string Bytes = std::exchange(Ended.Output, "");
    StringRef Left = Bytes;
    for (std::string Output; Next < End && unpackFrom(Left, Output);)
      Done(Next++, {.Output = Output, .PeakBytes = Ended.PeakBytes});
    while (Next < End && Ended.Cause == InterruptedCause)
      Done(Next++, Ended);
    // Those before it may have used up the memory, so it gets a fresh process.
    if (Next < End && (Next == Batches[Batch].first || Ended.TimedOut))
      Done(Next++, Ended);
    if (Next < End)
      Waiting.emplace_back(Next, End);
  };
  while (!(Batches = std::exchange(Waiting, {})).empty())
    Pool(Limits, Send, Receive).run(Batches.size());
}

} // namespace cudalint
