#ifndef CUDA_LINT_CHECKS_ANALYSIS_DEVICE_TRACE_H
#define CUDA_LINT_CHECKS_ANALYSIS_DEVICE_TRACE_H

#include "checks/Finding.h"
#include "checks/analysis/device/Limits.h"
#include "checks/analysis/device/Term.h"
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class Expr;
class Stmt;
class ValueDecl;
} // namespace clang

namespace cudalint::device {

/// One step of the condition under which threads get somewhere. The root has
/// no parent and holds for all. A null path holds for none.
struct Path {
  enum Reason : uint8_t { Branch, FirstRound, NextRound, NotReturned };

  const Path *Parent = nullptr;
  const Term *Condition = nullptr;
  /// The conditions from the root to here, as one term.
  const Term *Whole = nullptr;
  const clang::Stmt *Source = nullptr;
  unsigned Depth = 0;
  mutable Reason Why = Branch;

  bool isLoop() const { return Why == FirstRound || Why == NextRound; }
  bool isUnder(const Path *Ancestor) const;
};

const Path *commonAncestor(const Path *A, const Path *B);

enum class Space : uint8_t { Local, Shared, DynamicShared, Global };

/// A variable, or the memory behind a pointer. Different regions are taken to
/// be apart, except that those in dynamic shared memory all coincide.
struct Region {
  unsigned Id = 0;
  Space Where = Space::Local;
  /// The variable or the pointer parameter.
  const clang::ValueDecl *Name = nullptr;
  const Term *Start = nullptr;
  /// For memory behind a pointer that may be null: that pointer's value.
  const Term *Pointer = nullptr;
  /// In bytes. Where this is known, Start is the first byte.
  std::optional<int64_t> Size;
  /// What the address of Start is known to be a multiple of.
  int64_t Alignment = 1;
  /// Where the host allocated it and moved the pointer, with a text for each.
  std::vector<Note> History;
  /// How far into the region the pointer called Name points.
  int64_t Shift = 0;
  /// Code that is not followed may read and write it.
  bool Escaped = false;
  unsigned Version = 0;

  bool isShared() const {
    return Where == Space::Shared || Where == Space::DynamicShared;
  }
};

struct Call {
  const clang::Expr *At = nullptr;
  const Call *Caller = nullptr;
};

struct Event {
  enum Type : uint8_t {
    Read,
    Write,
    Atomic,
    BlockBarrier,
    GridBarrier,
    WarpSync, ///< Any warp-wide operation. Value is the mask, if it has one.
    Opaque,   ///< Code that is not followed, and may hold any barrier.
    Trap,     ///< A failed assertion.
    IndirectCall, ///< Address is the function pointer.
    VirtualCall,  ///< Address is the object.
    Widening,     ///< Value is a 32-bit product; Size what it is cast to.
    IndexSum,     ///< Value is blockIdx * blockDim, and Address a threadIdx.
  };

  Type Kind = Read;
  const clang::Stmt *At = nullptr;
  const Call *Calls = nullptr;
  const Path *When = nullptr;
  const Term *Address = nullptr;
  /// What is loaded or stored.
  const Term *Value = nullptr;
  /// For a shuffle: its result, and the lane that it reads.
  const Term *Result = nullptr, *SourceLane = nullptr;
  int64_t Size = 0, Alignment = 1;
  bool Volatile = false;
  /// An atomic that does not depend on what was there.
  bool Replaces = false;
  /// The thread may hold a lock.
  bool Locked = false;
  /// Stands for all the rounds of a loop that were not unrolled.
  bool Summary = false;

  bool isAccess() const { return Kind <= Atomic; }
  bool isBarrier() const { return Kind == BlockBarrier || Kind == GridBarrier; }
  Region &region() const { return *Address->Target; }
};

/// What a launch fixes, with a guess in place of a block that is not known.
struct Geometry {
  Dim Block{1, 1, 1};
  std::array<const Term *, 3> Grid{};
  std::optional<int64_t> SharedBytes;
  bool BlockIsGuessed = false;
  /// The host works the grid out from the size of the input.
  bool GridGrows = false;

  unsigned threads() const { return Block[0] * Block[1] * Block[2]; }
  Dim thread(unsigned Rank) const {
    return {Rank % Block[0], Rank / Block[0] % Block[1],
            Rank / (Block[0] * Block[1])};
  }
  /// The highest block index, or zero where the grid is not known.
  int64_t lastBlock(unsigned Axis) const {
    return Grid[Axis]->isConstant() ? Grid[Axis]->Bounds.Low - 1 : 0;
  }
  bool gridIsKnown() const {
    return Grid[0]->isConstant() && Grid[1]->isConstant() &&
           Grid[2]->isConstant();
  }
};

/// What a kernel does, for all of its threads at once and in program order.
struct Trace {
  Trace();
  Trace(const Trace &) = delete;

  Region &addRegion(Space Where, const clang::ValueDecl *Name);
  const Path *root() const { return &Paths.front(); }
  const Path *extend(const Path *From, const Term *Condition,
                     const clang::Stmt *Source,
                     Path::Reason Why = Path::Branch);
  /// The threads of either path.
  const Path *join(const Path *A, const Path *B, const clang::Stmt *Source);
  /// What a thread on Ancestor must meet to be on Inner too.
  const Term *relative(const Path *Inner, const Path *Ancestor);

  Terms Make;
  Geometry Shape;
  std::vector<Event> Events;
  std::deque<Region> Regions;
  std::deque<Path> Paths;
  std::deque<Call> Calls;
  /// Each index into the grid that is compared with a bound, and that bound.
  /// The launch may decide the test, so that no path shows it.
  std::vector<std::pair<const Term *, const Term *>> Bounds;
  std::array<bool, 3> UsesThreadAxis{}, UsesBlockAxis{};
  bool UsesGridSize = false;
  /// It divides a thread index by the warp size, so expects several warps.
  bool KnowsOfWarps = false;
  /// False if the events are only a prefix of what the kernel does.
  bool Complete = true;
  bool Exhausted = false;
  unsigned Steps = 0;
};

} // namespace cudalint::device

#endif
