#include "driver/run/Workers.h"
#include "gtest/gtest.h"
#include <csignal>
#include <unistd.h>

using namespace cudalint;

static std::vector<WorkerOutcome>
run(size_t Count, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Task) {
  std::vector<WorkerOutcome> Outcomes(Count);
  runWorkers(Count, Limits, Task, [&](size_t Index, WorkerOutcome Ended) {
    Outcomes[Index] = std::move(Ended);
  });
  return Outcomes;
}

TEST(Workers, ACrashCostsOneTask) {
  constexpr size_t MoreThanAPipeHolds = 1 << 20;
  const auto Outcomes = run(3, {2}, [](size_t Index) {
    if (Index == 1)
      std::abort();
    return std::string(MoreThanAPipeHolds + Index, 'x');
  });
  EXPECT_EQ(Outcomes[0].Output.size(), MoreThanAPipeHolds);
  EXPECT_EQ(Outcomes[1].Cause, "the worker crashed (Aborted)");
  EXPECT_EQ(Outcomes[2].Output.size(), MoreThanAPipeHolds + 2);
}

static std::vector<WorkerOutcome>
runBatched(size_t Count, WorkerLimits Limits,
           llvm::function_ref<std::string(size_t)> Task) {
  std::vector<WorkerOutcome> Outcomes(Count, {"", "never ended"});
  runInBatches(Count, Limits, Task, [&](size_t Index, WorkerOutcome Ended) {
    Outcomes[Index] = std::move(Ended);
  });
  return Outcomes;
}

TEST(Workers, InABatchACrashOrAHangCostsOneTask) {
  const auto Outcomes = runBatched(40, {2, 1}, [](size_t Index) {
    if (Index == 0 || Index == 7)
      std::abort();
    if (Index == 13)
      pause();
    return std::to_string(Index);
  });
  for (size_t Index = 0; Index < Outcomes.size(); ++Index) {
    const bool Crashed = Index == 0 || Index == 7, Hung = Index == 13;
    EXPECT_EQ(Outcomes[Index].Output,
              Crashed || Hung ? "" : std::to_string(Index));
    EXPECT_EQ(Outcomes[Index].Cause, Crashed ? "the worker crashed (Aborted)"
                                     : Hung  ? "took more than 1 s"
                                             : "");
  }
}

TEST(Workers, TasksShareProcessesAndEachHasItsOwnTime) {
  const auto Outcomes = runBatched(4, {1, 2}, [](size_t) {
    usleep(600'000);
    return std::to_string(getpid());
  });
  for (const WorkerOutcome &Each : Outcomes) {
    EXPECT_EQ(Each.Cause, "");
    EXPECT_EQ(Each.Output, Outcomes[0].Output);
  }
}

TEST(Workers, AWorkerThatIgnoresTheDeadlineIsKilled) {
  const auto Outcomes = run(1, {1, 1}, [](size_t) -> std::string {
    std::signal(SIGTERM, SIG_IGN);
    while (true)
      pause();
  });
  EXPECT_EQ(Outcomes[0].Cause, "took more than 1 s");
}
