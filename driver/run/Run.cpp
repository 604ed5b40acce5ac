#include "driver/run/Run.h"
#include "driver/result/Serialise.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

/// Draws on standard error, and wipes the line when all is done.
static void drawProgress(size_t Done, size_t Total) {
  constexpr size_t Width = 30;
  const size_t Filled = Done < Total ? Width * Done / Total : 0;
  std::string Line = "\r\033[K";
  if (Done < Total)
    Line += formatv("[{0}{1}] {2}/{3}", std::string(Filled, '='),
                    std::string(Width - Filled, ' '), Done, Total);
  errs() << Line;
}

std::vector<size_t> longestFirst(ArrayRef<Job> Jobs) {
  const auto Indices = seq(Jobs.size());
  std::vector<size_t> Order(Indices.begin(), Indices.end());
  stable_sort(Order, [&](size_t A, size_t B) {
    return Jobs[A].Source.Weight > Jobs[B].Source.Weight;
  });
  return Order;
}

std::vector<FileResult> runJobs(ArrayRef<Job> Jobs, const Shortcuts &Shared,
                                const WorkerLimits &Limits, bool ShowProgress) {
  const std::vector<size_t> Order = longestFirst(Jobs);
  std::vector<FileResult> Results(Jobs.size());
  size_t Finished = 0;
  if (ShowProgress)
    drawProgress(0, Jobs.size());
  const Analyser Worker(Jobs, Shared);
  runWorkers(
      Jobs.size(), Limits,
      [&](size_t Turn) { return serialise(Worker.analyse(Jobs[Order[Turn]])); },
      [&](size_t Turn, WorkerOutcome Ended) {
        FileResult &Result = Results[Order[Turn]];
        if (std::optional<FileResult> Sent = deserialise(Ended.Output)) {
          Result = std::move(*Sent);
        } else {
          Result.File = Jobs[Order[Turn]].Source.File;
          Result.Outcome.Status = FileStatus::Failed;
          Result.Outcome.Cause = std::move(Ended.Cause);
          Result.Outcome.Remedy = std::move(Ended.Remedy);
        }
        Result.PeakBytes = Ended.PeakBytes;
        if (ShowProgress)
          drawProgress(++Finished, Jobs.size());
      },
      [&] {
        Worker.finish(!all_of(Results, std::mem_fn(&FileResult::FromCache)));
      });
  return Results;
}

} // namespace cudalint
