#ifndef CUDA_LINT_DRIVER_GATE_SHARDS_H
#define CUDA_LINT_DRIVER_GATE_SHARDS_H

#include "driver/gate/Changes.h"
#include "driver/gate/RunIdentity.h"
#include "llvm/Support/JSON.h"

namespace cudalint {

/// The jobs of shard Index, from 1.
std::vector<Job> takeShard(llvm::ArrayRef<Job> Jobs, unsigned Index,
                           unsigned Count);

/// A part of a run, with all that --merge needs of the checkout.
struct Shard {
  unsigned Index = 0, Count = 0;
  RunIdentity Run;
  Snapshot Today;
  /// Under --diff, the next three tell of the merge base.
  bool HasDiff = false;
  FileChanges Changes;
  Snapshot Before;
  /// Why it cannot be analysed, if so.
  std::string ProblemBefore;
  /// The report that it was read from.
  std::string Path;
};

/// The "shard" member of a JSON report.
llvm::json::Value describeShard(const Shard &Part);

/// Text is a JSON report. Path serves only the messages.
llvm::Expected<Shard> parseShard(llvm::StringRef Path, llvm::StringRef Text);

/// Parts must be all the shards of one run. Gives them as one.
llvm::Expected<Shard> joinShards(std::vector<Shard> Parts);

/// Links and executes the joined shards, and marks the changes.
Survey surveyShards(Shard Whole, const Request &Asked, Workspace &Shared);

} // namespace cudalint

#endif
