#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_VALUE_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_VALUE_H

#include "checks/analysis/Integer.h"
#include "checks/models/Api.h"
#include "clang/AST/Expr.h"
#include <limits>

namespace cudalint::host {

/// One call on the way to a place. Lives as long as the analysis of its root.
struct CallSite {
  /// Invalid for the root.
  clang::SourceLocation Loc;
  const clang::FunctionDecl *Callee = nullptr;
  const CallSite *Caller = nullptr;
  /// The callee is in another unit, and Loc is where it has the effect.
  bool Summarised = false;
};

/// Where something happened, and through which calls.
struct Place {
  clang::SourceLocation Loc;
  const CallSite *Within = nullptr;

  explicit operator bool() const { return Loc.isValid(); }
};

enum class Space {
  Unknown,
  /// Pageable host memory.
  Host,
  Pinned,
  Managed,
  Device,
  /// What host code gets when it names a __device__ or __constant__ variable.
  Placeholder,
  Shared,
  /// The stack of a device thread.
  Local,
};

/// The device that is current in a host thread, and why.
struct DeviceChoice {
  enum Cause { Unknown, ProgramStart, ThreadStart, Selected } By = Unknown;
  Integer Ordinal;
  Place At;
};

/// What never changes about a variable, an allocation, a stream, an event or a
/// handle. The rest is in its Status.
struct Object {
  enum Storage {
    Variable,
    Temporary,
    /// Made by an API function.
    Acquired,
    New,
    NewArray,
    /// The elements of a vector.
    Elements,
    /// Made outside the code that the analysis has seen.
    Foreign,
  } Is = Foreign;
  unsigned Id = 0;
  Space In = Space::Unknown;
  Place Made;
  const clang::VarDecl *Declaration = nullptr;
  const api::Function *Allocator = nullptr;
  DeviceChoice Device;
  /// The Flags argument of the allocator.
  std::optional<int64_t> Flags = 0;
  /// In bytes.
  std::optional<Integer> Size;
  /// Whether sizeof or a type took part in Size.
  bool SizeIsTyped = false;
  /// For pitched memory, in bytes and rows.
  std::optional<Integer> Pitch;
  Integer Width, Height;
  /// The by-value parameter in which its allocator stored its address.
  const clang::ParmVarDecl *StoredIn = nullptr;
  /// Made on one path, as opposed to there before the analysis first met it.
  bool Fresh = true;

  /// The by-value parameter that this is the storage of.
  mutable const clang::ParmVarDecl *Parameter = nullptr;

  // Doubts, which only grow and hold on every path once they have arisen.
  /// Code or pointers that the analysis does not follow may refer to it.
  mutable bool Escaped = false;
  /// It may be written through such a pointer, so its contents are unknown.
  mutable bool Aliased = false;
  /// The program may branch on what kind of memory it is.
  mutable bool Inspected = false;
  /// Pinned after the fact, or grown past Size.
  mutable bool Registered = false, Resized = false;
  /// Of the variables that pointed to it, the last that has ended.
  mutable const Object *LastHolder = nullptr;
  /// The last call that had it as its result.
  mutable const CallSite *ReturnedBy = nullptr;

  Space space() const {
    if (Inspected)
      return Space::Unknown;
    return Registered ? Space::Pinned : In;
  }
  std::optional<Integer> size() const { return Resized ? std::nullopt : Size; }
  api::Resource resource() const {
    return Allocator ? Allocator->Kind : api::Resource::None;
  }
};

/// The integer division that a value is the result of.
struct Division {
  const clang::Expr *At;
  Integer Dividend, Divisor;
};

constexpr int64_t Unbounded = std::numeric_limits<int64_t>::max();

/// A scalar. An lvalue, and any struct, is a Pointer to where it lies. A null
/// pointer is the Number 0.
struct Value {
  enum Kind { Unknown, Uninitialised, Number, Ratio, Pointer, Function };
  Kind Is = Unknown;

  /// Number: itself. Ratio, a floating-point value: its numerator. Pointer:
  /// the offset into Target, in bytes.
  Integer Amount;
  /// Ratio: its denominator. Pointer: a condition without which it is null.
  Integer Second = 1;
  /// The expression that computed the value, or the variable that lacks one.
  clang::SourceLocation Origin;

  /// How many times a sizeof was multiplied in, and the last of them.
  int SizeofPower = 0;
  const clang::UnaryExprOrTypeTraitExpr *Sizeof = nullptr;
  /// An operation on the way here whose result did not fit in 32 bits.
  const clang::Expr *Overflow = nullptr;
  /// Set while the value is a quotient, copied or converted but not changed.
  const Division *Divided = nullptr;
  /// Set, in the same way, for the number of elements in a container.
  const clang::Type *CountOf = nullptr;

  const Object *Target = nullptr;
  /// What the program first took the pointer to point to; null for void.
  const clang::Type *Pointee = nullptr;
  /// The bytes of Target that indexing may reach: a member array's.
  int64_t Low = 0, High = Unbounded;
  /// The copy that took this pointer into device memory.
  const Place *Uploaded = nullptr;
  /// The call that made this pointer as the device's alias of host memory.
  const Place *Mapped = nullptr;

  const clang::FunctionDecl *Code = nullptr;
  /// Function: the address was taken in device code.
  bool TakenOnDevice = false;

  static Value number(Integer Amount, clang::SourceLocation Origin = {}) {
    return {Number, std::move(Amount), 1, Origin};
  }
  static Value pointer(const Object &Target, Integer Offset = 0) {
    Value Made{Pointer, std::move(Offset)};
    Made.Target = &Target;
    return Made;
  }

  bool isNumber() const { return Is == Number; }
  std::optional<int64_t> constant() const {
    return isNumber() ? Amount.constant() : std::nullopt;
  }
  Space space() const { return Target ? Target->space() : Space::Unknown; }
  bool isNull() const { return constant() == 0; }
  /// The pointer, moved by a number of bytes.
  Value plus(const Integer &Bytes) const {
    if (Is != Pointer)
      return Is == Uninitialised || isNull() ? *this : Value();
    Value Moved = *this;
    Moved.Amount = Amount + Bytes;
    return Moved;
  }
};

} // namespace cudalint::host

#endif
