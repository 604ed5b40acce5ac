#ifndef CUDA_LINT_CHECKS_MODELS_HANDOFFS_H
#define CUDA_LINT_CHECKS_MODELS_HANDOFFS_H

#include "checks/ir/TypeRef.h"
#include "checks/link/ObjectFile.h"

namespace cudalint::api {

/// What a function of the toolkit does with asynchronous copies and mbarriers.
/// The comments list the operands, without groups and tags.
enum class Handoff : uint8_t {
  None,
  Copy,        ///< to, from, bytes, and a barrier, a pipeline or nothing
  ThreadCopy,  ///< to, from, bytes that are also the alignment, bytes of zeros
  BulkCopy,    ///< to, from, bytes, and a barrier unless it goes to global
  TensorCopy,  ///< the shared side first or last, and for a load a barrier last
  Commit,      ///< a thread's copies
  WaitGroups,  ///< how many may stay, as an operand or a template argument
  WaitAndSync, ///< the same for a group
  CommitStores,
  WaitStores,

  Init,   ///< barrier, count
  Arrive, ///< barrier, and perhaps a count
  ArriveAndDrop,
  ArriveAndWait,
  ArriveExpect, ///< barrier, perhaps a count, bytes
  Expect,       ///< barrier, bytes
  CopyArrive,
  CountedCopyArrive,
  Wait, ///< barrier, token
  WaitParity,
  Probe, ///< like a wait, but it may give up
  ProbeParity,

  MakePipeline,
  Acquire,
  Produce,
  Consume,
  Release,

  ClusterArrive,
  ClusterWait,
  AwaitGrid,
};

Handoff handoffOf(link::FunctionRef System);

bool isPipeline(ir::TypeRef Record);
/// A pipeline of one thread, which needs no shared state.
bool isThreadPipeline(ir::TypeRef Record);
/// For a cuda::aligned_size_t: the alignment that it promises. Otherwise 1.
int64_t promisedAlignment(ir::TypeRef Size);

} // namespace cudalint::api

#endif
