#ifndef CUDA_LINT_CHECKS_HOST_WORK_H
#define CUDA_LINT_CHECKS_HOST_WORK_H

#include "checks/symbolic/Path.h"
#include "checks/symbolic/Value.h"
#include <vector>

namespace cudalint::host {

using namespace symbolic;

/// A stream or an event, as far as ordering goes.
struct Queue {
  enum Kind {
    /// May be any stream.
    Unknown,
    Legacy,
    PerThread,
    Blocking,
    NonBlocking,
    Event
  } Is = Unknown;
  const Object *Of = nullptr;
  /// The ordinal of a stream's device, if that is known.
  std::optional<int64_t> Device;

  bool mayShareDevice(const Queue &Other) const {
    return !Device || !Other.Device || Device == Other.Device;
  }
  bool mayBe(const Queue &Other) const {
    return Is == Other.Is && Of == Other.Of && mayShareDevice(Other);
  }
  bool isDefault() const { return Is == Legacy || Is == PerThread; }
  bool waitsForLegacy() const { return Is == Blocking || Is == PerThread; }
  bool operator==(const Queue &) const = default;
};

/// Who touches an object.
enum class Agent {
  Host,
  Kernel,
  /// A copy or fill by the CUDA runtime.
  Transfer,
  Library,
  /// A call that takes a stream, event or handle, or allocates or frees.
  Runtime,
};

/// The bytes that are touched, as far as is certain.
struct Span {
  Polynomial Begin;
  std::optional<Polynomial> Size;
  bool Whole = false;
  /// A kernel's threads go on from Begin, each Size bytes further.
  bool Spread = false;

  bool overlaps(const Span &Other) const;
};

/// Something that was queued on a stream and may not be done.
struct Operation {
  const Object *On = nullptr;
  Span Bytes;
  bool Writes = false;
  Agent By = Agent::Kernel;
  api::Role As = api::Role::Other;
  Place At;
  const ir::Function *Kernel = nullptr;
  bool Coordinated = false;
  /// Nothing has been queued on its stream since.
  bool IsLatest = true;
  /// What may be left of a copy that has returned: the transfer out of the
  /// staging buffer.
  bool IsStaged = false;
  Queue Stream;

  unsigned Id = 0;
  /// The streams and events that are known to come after it.
  llvm::SmallVector<Queue, 3> Followers;
  /// It was only queued if this holds.
  const Term *Guard = nullptr;
  unsigned PathDepth = 0;

  /// Whether what is next queued on the stream may wait for this.
  bool precedes(const Queue &Next) const;
  /// Whether the outcome depends on which of the two comes first.
  bool conflictsWith(const Operation &Later) const;
};

/// The device's unfinished work and its order.
class Work {
public:
  llvm::ArrayRef<Operation> operations() const;

  void add(Operation Queued);
  /// Notes that something was queued on a stream.
  void advance(const Queue &Stream);
  /// What is on the stream is no longer its latest work.
  void supersede(const Queue &Stream);
  void record(const Queue &Event, const Queue &Stream);
  void wait(const Queue &Stream, const Queue &Event);
  /// The host waits for a stream or event.
  void finish(const Queue &Awaited);
  void finishDevice(std::optional<int64_t> Device);
  void finishAll() { Pending.reset(); }

  /// Keeps what is unfinished on both paths, and what only one has queued.
  static Work join(const Work &A, const Work &B, const Term *OnA,
                   unsigned CommonDepth, Terms &Make);

private:
  std::vector<Operation> &owned();

  std::shared_ptr<std::vector<Operation>> Pending;
};

} // namespace cudalint::host

#endif
