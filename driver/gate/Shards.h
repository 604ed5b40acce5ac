#ifndef CUDA_LINT_DRIVER_GATE_SHARDS_H
#define CUDA_LINT_DRIVER_GATE_SHARDS_H

#include "driver/gate/Survey.h"
#include "driver/run/Analyse.h"
#include "llvm/Support/JSON.h"

namespace cudalint {

struct Shard {
  /// From 1.
  unsigned Index = 0, Count = 0;
  /// Equal among the shards of one run: a hash of its files and rules.
  std::string Run;
};

/// Leaves the jobs of one shard in Jobs.
Shard takeShard(std::vector<Job> &Jobs, llvm::StringRef Root, unsigned Index,
                unsigned Count);

/// The "shard" member of a JSON report.
llvm::json::Value describeShard(const Shard &Part, Survey Seen);

/// Reads the JSON reports of all the shards of a run.
llvm::Expected<Survey> mergeShards(llvm::ArrayRef<std::string> Reports);

} // namespace cudalint

#endif
