#ifndef CUDA_LINT_CHECKS_HOST_WORLD_H
#define CUDA_LINT_CHECKS_HOST_WORLD_H

#include "checks/host/Graph.h"
#include "checks/host/Observer.h"
#include "checks/host/State.h"
#include "checks/host/Tensors.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint::host {

struct CurrentState {
  State Now;
};

/// Memory and the CUDA runtime, as one execution sees them.
class World : public CurrentState, public Memory {
public:
  explicit World(llvm::ArrayRef<Observer *> Observers)
      : Memory(Now), Observers(Observers) {}

  /// Which facts the observers get.
  enum Audience { Everything, OnlyReleased, Nothing } Tells = Everything;
  /// Inside a host callback: where it was queued.
  Place Callback;
  /// What the API has made, oldest first.
  std::vector<const Object *> Resources;
  /// The __constant__ variables that the host has copied to.
  llvm::SmallSetVector<const Object *, 4> FilledConstants;
  /// The highest shared-memory limit set for each kernel; null stands for any.
  llvm::SmallDenseMap<const ir::Function *, int64_t, 4> OptedIn;
  /// The graphs, executable or not, that have not changed in unknown ways.
  std::map<const Object *, Graph> Graphs;
  /// The contents that each device allocation began with. It is emptied when
  /// code runs that is not followed, which may write any of them.
  llvm::DenseMap<const Object *, const Term *> Blank;
  /// Copies of the calls that a group has put off.
  std::deque<Call> PutOff;
  TorchState Torch;
  /// Orders the events of the execution.
  uint64_t tick() { return ++Clock; }

  template <typename Fact>
  void tell(void (Observer::*Hook)(const Fact &), const Fact &Met) {
    if (Now.isReachable() && (Tells == Everything ||
                              (Tells == OnlyReleased && concernsRelease(Met))))
      for (Observer *Each : Observers) {
        Each->watch(this);
        const Stopwatch Watch(Each->Seconds);
        (Each->*Hook)(Met);
      }
  }

  /// Is says what holds of the object wherever this pointer leads to it.
  Status status(const Value &Pointer) const;
  const Status &recorded(const Object &Of) const;
  Status &changeStatus(const Object &Of) {
    return Now.Statuses.change(Of.Id, [] { return Status(); });
  }
  /// Nothing can have written it since its allocation.
  bool isBlank(const Object &Which) const;
  /// Whether any object's memory has a pointer to it.
  bool isPointedTo(const Object &Which) const;
  Space space(const Value &Pointer) const;
  /// Null unless this path has fixed it.
  const api::Dtype *dtypeOf(const TensorStorage &Of) const;
  Value slot(const Value &Handle, Slot Which) const {
    return read(Handle, SlotSize, Which);
  }

  std::optional<bool> isPositive(const Polynomial &Sum) const;
  std::optional<bool> isZero(const Polynomial &Sum) const;
  /// A branch has tested an atom of this value, as a check that a size divides
  /// evenly does, even if it has been left since.
  bool wasTested(const Term *Size) const;
  void noteTested(const Term *Condition);

  /// The stream that a value names, in the function at hand.
  Queue queueOf(const Value &Stream) const;
  void enqueue(Operation Queued, Work State::*Into = &State::Queued);
  Operation operationOf(const Access &Use) const;
  /// The unfinished operations on an object that this path has queued.
  llvm::SmallVector<const Operation *, 4> pendingOn(const Object &Which) const {
    return Now.Captures ? llvm::SmallVector<const Operation *, 4>()
                        : pendingIn(Now.Queued, Which);
  }
  llvm::SmallVector<const Operation *, 4> pendingIn(const Work &All,
                                                    const Object &Which) const;
  bool isCaptured(const Queue &Used) const {
    return Now.Capturing && Now.Capturing->includes(Used);
  }
  /// Code that is not followed may have waited for anything, or ended a
  /// capture.
  void forgetWork();
  void release(Release Ending);
  void forgetDevice() {
    Now.Device = {DeviceChoice::Unknown,
                  lost("code that is not followed may select another device")};
  }

  /// Joins another path into the current one.
  void join(State Other);

private:
  template <typename Fact> bool concernsRelease(const Fact &) const {
    return false;
  }
  bool concernsRelease(const Release &Ending) const {
    return !Ending.What.isUndefined();
  }
  bool concernsRelease(const Access &Use) const {
    return status(Use.Address).Is == Status::Released;
  }
  bool followsFrom(const Status &Ended) const;

  llvm::ArrayRef<Observer *> Observers;
  llvm::DenseSet<const Term *> Tested;
  uint64_t Clock = 0;
};

} // namespace cudalint::host

#endif
