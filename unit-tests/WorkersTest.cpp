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

TEST(Workers, AWorkerThatIgnoresTheDeadlineIsKilled) {
  const auto Outcomes = run(1, {1, 1}, [](size_t) -> std::string {
    std::signal(SIGTERM, SIG_IGN);
    while (true)
      pause();
  });
  EXPECT_EQ(Outcomes[0].Cause, "took more than 1 s");
}
