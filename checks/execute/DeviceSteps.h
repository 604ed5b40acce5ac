#ifndef CUDA_LINT_CHECKS_EXECUTE_DEVICESTEPS_H
#define CUDA_LINT_CHECKS_EXECUTE_DEVICESTEPS_H

#include "checks/execute/Steps.h"

// What inline PTX and the toolkit's device functions are both made of.
namespace cudalint::execute {

// Threads.cpp
const Term *lane(Executor &X);
const Term *blockSize(Executor &X);
/// Runs something in the threads for which a condition holds.
void under(Executor &X, const Term *Condition, llvm::function_ref<void()> Run);
void endThreads(Executor &X);

// Warps.cpp
struct WarpCall {
  api::Builtin Does;
  llvm::StringRef Name;
  /// Each is null if the operation has none.
  const Term *Mask = nullptr, *Sent = nullptr, *Delta = nullptr,
             *Width = nullptr;
};
const Term *operateOnWarp(Executor &X, const WarpCall &Call);
/// The whole warp runs an instruction together, as it does mma.
void meetInWarp(Executor &X);

// DeviceLibrary.cpp
/// Gives the value that was there.
const Term *updateAtomically(Executor &X, const Reference &Updated,
                             const Term *Operand, api::Builtin Does,
                             bool WithinBlock);
/// The value of an argument, wherever it is kept.
const Term *readArgument(Executor &X, const Argument &Given);
/// The callee may write through its arguments.
void spoilArguments(Executor &X, llvm::ArrayRef<Argument> Given, bool Keeps);

// Handoffs.cpp
struct AsyncCopy {
  /// An end that has no address is not known. The sizes are the least.
  Reference To, From;
  device::Channel Via;
  /// Null for a size that is only in the references.
  const Term *Bytes = nullptr;
  /// Null if it always reads its source.
  const Term *Reads = nullptr;
  Value Barrier;
  /// The barrier has to be told to expect its bytes.
  bool CountsBytes = false;
};
void copyAsync(Executor &X, AsyncCopy Made);
void commit(Executor &X, device::Channel Group);
/// So many of the latest groups may stay. With null, one more group is done.
void waitForGroups(Executor &X, device::Channel Group, const Term *Staying);
void signal(Executor &X, device::Event::Type Kind, const Value &Mbarrier,
            const Term *Amount = nullptr);
/// If the events since the first are just a test of an mbarrier, it is a wait.
void makeWaitOfProbe(Executor &X, size_t First);
/// With no count, all threads of the block take part.
void meetAtNamedBarrier(Executor &X, const Term *Id, const Term *Count,
                        bool Waits);

// Clusters.cpp
const Term *rankInCluster(Executor &X);
const Term *clusterSize(Executor &X);
void meetInCluster(Executor &X, bool Waits);
/// The same place in the shared memory of another block.
Value mapToPeer(Executor &X, const Value &Address, const Term *Rank);

// Each of these gives nothing for a call that it has no model of.
// HandoffLibrary.cpp
std::optional<Value> callHandoff(Executor &X, const Invocation &Call,
                                 api::Handoff Does);
// Collectives.cpp
std::optional<Value> callCollective(Executor &X, const Invocation &Call);
std::optional<Value> callFragment(Executor &X, const Invocation &Call,
                                  api::Builtin Does);
// Groups.cpp
std::optional<Value> callGroup(Executor &X, const Invocation &Call,
                               api::Builtin Does);
/// False for a group that is not modelled.
bool synchronise(Executor &X, const api::Group &Which, llvm::StringRef Name);

} // namespace cudalint::execute

#endif
