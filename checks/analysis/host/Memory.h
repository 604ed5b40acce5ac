#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_MEMORY_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_MEMORY_H

#include "checks/analysis/host/State.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace cudalint::host {

/// The objects of one root's analysis, and the state of the current path.
class Memory {
public:
  State Now;
  /// The innermost call.
  const CallSite *Stack = nullptr;
  /// Some device may have been given access to another's memory.
  bool PeerAccess = false;
  /// Inside a host callback: where it was queued.
  Place Callback;

  Place here(clang::SourceLocation Loc) const { return {Loc, Stack}; }

  /// An object that holds Fill, or unknowns, everywhere.
  Object &create(Object::Storage Is, Space In, clang::SourceLocation At,
                 const Value &Fill = {});
  /// An object that has been there all along, with unknown contents.
  Object &discover(Space In = Space::Unknown);
  /// Makes what a discovered object holds now its contents on every path.
  void settle(const Object &Which);
  /// For what is learnt of a discovered object later.
  Object &revise(const Object &Which) { return Objects[Which.Id]; }
  /// Ends a variable or temporary.
  void destroy(const Object &Which);
  const std::deque<Object> &objects() const { return Objects; }

  const Status &status(const Object &Of) const { return status(Now, Of); }
  Status &change(const Object &Of);
  /// Whether the object exists on this path.
  bool exists(const Object &Which) const {
    return Now.Objects.find(Which.Id) || !Which.Fresh;
  }

  Reading read(const Value &Address, int64_t Size) const;
  /// Like read, but an unknown that may be one of the object's pointers casts
  /// doubt on what those point to.
  Reading load(const Value &Address, int64_t Size);
  Value slot(const Value &Handle, Slot Which) const {
    return read(Handle.plus(Which), SlotSize).Is;
  }
  void store(const Value &Address, int64_t Size, const Value &Stored);
  /// Gives every scalar in the bytes this value; an unknown by default.
  void fill(const Value &Address, int64_t Size, const Value &With = {});
  void copy(const Value &To, const Value &From, int64_t Size,
            const Place *Upload = nullptr);

  /// The values stored in the bytes that a pointer may reach.
  llvm::SmallVector<Value, 4> valuesAt(const Value &Address) const;
  /// Visits the pointer and all that can be reached through it, once an object.
  void forEachReachable(const Value &From,
                        llvm::function_ref<void(const Value &)> Visit) const;
  /// Hands a value to code that is not followed, which may write through it.
  void escape(const Value &Given, bool MayWrite = true);

  /// The unfinished operations on an object that this path has queued.
  llvm::SmallVector<const Operation *, 4> pendingOn(const Object &Which) const;

  uint64_t newIdentity() { return mix(1, ++Identities); }
  Integer newInteger(unsigned Marks = 0) {
    return Integer::unknown(newIdentity(), Marks);
  }

  /// Joins another path into the current one.
  void join(State Other);
  /// Makes the current state stand for all later iterations of a loop, given
  /// the state of one iteration earlier.
  void generalise(const State &Earlier);

private:
  class Merger;

  const Status &status(const State &In, const Object &Of) const;
  void write(const Object &Into, Cell Written);

  std::deque<Object> Objects;
  /// The status of discovered objects on paths that have not changed them.
  llvm::DenseMap<unsigned, std::unique_ptr<Status>> Initial;
  const Status Absent{};
  uint64_t Identities = 0;
};

} // namespace cudalint::host

#endif
