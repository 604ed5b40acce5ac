// Asynchronous copies, and the barriers through which threads hand data over.

#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {

using device::Channel;
using device::Event;

/// Marks the access that was just written down as one that happens later.
static void defer(Executor &X, size_t Before, const AsyncCopy &Made) {
  if (!X.trace() || X.trace()->Events.size() == Before)
    return;
  Event &Access = X.trace()->Events.back();
  Access.Via = Made.Via;
  Access.Barrier = Made.Barrier.Is;
  Access.Result = Made.Bytes;
}

void copyAsync(Executor &X, AsyncCopy Made) {
  if (Made.CountsBytes)
    signal(X, Event::BringBytes, Made.Barrier, Made.Bytes);
  if (constexpr int64_t Largest = 1 << 20; Made.Bytes)
    Made.To.Size = Made.From.Size =
        Made.Bytes->isConstant() && Made.Bytes->Bounds.within({0, Largest})
            ? int64_t(Made.Bytes->Bounds.Low)
            : 0;
  const auto Recorded = [&] {
    return X.trace() ? X.trace()->Events.size() : 0;
  };
  if (Made.From.Address.target())
    under(X, Made.Reads ? Made.Reads : X.Make.constant(1), [&] {
      const size_t Before = Recorded();
      load(X, Made.From, {});
      defer(X, Before, Made);
    });
  if (Made.To.Address.target()) {
    const size_t Before = Recorded();
    store(X, Made.To, X.Make.unknown());
    defer(X, Before, Made);
    if (Made.To.Size == 0 || (Made.CountsBytes && !Made.Bytes))
      Made.To.Address.target()->EverEscaped = true;
  }
}

void commit(Executor &X, Channel Group) {
  emit(X, Event::Commit, X.Memory.At).Via = Group;
}

void waitForGroups(Executor &X, Channel Group, const Term *Staying) {
  emit(X, Event::WaitGroups, X.Memory.At, nullptr, Staying).Via = Group;
}

void signal(Executor &X, Event::Type Kind, const Value &Mbarrier,
            const Term *Amount) {
  const Object *In = Mbarrier.target();
  emit(X, Kind, X.Memory.At,
       In && In->isShared() && !In->Peer ? Mbarrier.Is : X.Make.unknown(),
       Amount);
}

void makeWaitOfProbe(Executor &X, size_t First) {
  if (!X.trace())
    return;
  auto Others = llvm::make_filter_range(
      llvm::drop_begin(X.trace()->Events, First),
      [](const Event &Each) { return Each.Kind != Event::Trap; });
  if (llvm::hasSingleElement(Others) &&
      Others.begin()->Kind == Event::MbarrierProbe)
    Others.begin()->Kind = Event::MbarrierWait;
}

void meetAtNamedBarrier(Executor &X, const Term *Id, const Term *Count,
                        bool Waits) {
  // Unlike __syncthreads, these may pair up across the arms of a branch.
  const bool IsWholeBlock =
      Waits && !Id->has(OnThread) && !X.Now.Taken->Whole->has(OnThread) &&
      (!Count || Count->Fingerprint == blockSize(X)->Fingerprint);
  if (IsWholeBlock)
    emit(X, Event::BlockBarrier, X.Memory.At);
  else
    emit(X, Waits ? Event::NamedSync : Event::NamedArrive, X.Memory.At, Id,
         Count);
}

} // namespace cudalint::execute
