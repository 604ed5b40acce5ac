#ifndef CUDA_LINT_CHECKS_SYMBOLIC_VALUE_H
#define CUDA_LINT_CHECKS_SYMBOLIC_VALUE_H

#include "checks/symbolic/Object.h"
#include "checks/symbolic/Polynomial.h"

namespace cudalint::symbolic {

struct Choice;

struct Sizeof {
  Place At;
  TypeRef Measured;
  /// The type as it is written.
  llvm::StringRef Spelling;
  bool OfExpression = false;
};

/// The integer division that a value is the result of.
struct Division {
  Location At;
  const Term *Dividend, *Divisor;
  /// It was given to ceil(), which came too late.
  bool UnderCeiling = false;
};

/// A value that is kept in 32 bits.
struct NarrowResult {
  Location At;
  const Term *Exact;
  bool IsSigned;
};

/// How a value came to be. It changes no outcome, but rules judge by it.
struct Provenance {
  /// The expression that computed the value, or the variable that lacks one.
  Place Origin;
  /// How many times a sizeof was multiplied in, and one of them.
  int SizeofPower = 0;
  const Sizeof *Measure = nullptr;
  /// An operation on the way here whose result did not fit in 32 bits.
  Location Overflow;
  /// A product on the way here that some inputs may take past 32 bits.
  const NarrowResult *Narrow = nullptr;
  /// Set while the value is one of 64 bits that was converted to 32.
  const NarrowResult *Truncated = nullptr;
  /// Set while the value is a quotient, copied or converted but not changed.
  const Division *Divided = nullptr;
  /// Set, in the same way, for the number of elements in a container.
  TypeRef CountOf;

  /// What the program first took the pointer to point to; none for void.
  TypeRef Pointee;
  /// The bytes of its object that indexing may reach: a member array's.
  int64_t Low = 0, High = Unbounded;
  /// The copy that took this pointer into device memory.
  const Place *Uploaded = nullptr;
  /// The call that made this pointer as the device's alias of host memory.
  const Place *Mapped = nullptr;
  /// Where a smart pointer took it.
  const Place *Adopted = nullptr;
  /// A condition without which the pointer is null or not set.
  const Term *Needs = nullptr;

  /// Set if paths with different values have joined.
  const Choice *Chosen = nullptr;
};

inline constexpr Provenance NoProvenance;

/// A scalar, on the host or in every thread of a kernel, or none. A pointer is
/// a term with a target, and null is the number 0.
struct Value {
  Value(const Term *Is = nullptr, const Provenance *From = &NoProvenance)
      : Is(Is), From(From) {}

  const Term *Is;
  const Provenance *From;

  explicit operator bool() const { return Is; }
  const Provenance *operator->() const { return From; }

  const Object *target() const { return Is ? Is->Target : nullptr; }
  bool isUndefined() const { return Is && Is->Kind == Op::Undefined; }
  bool isRatio() const { return Is && Is->Kind == Op::Ratio; }
  bool isNumber() const {
    return Is && !Is->Target && !isUndefined() && !isRatio();
  }
  bool isNull() const { return Is && Is->is(0); }
  std::optional<int64_t> constant() const {
    return Is && Is->isConstant() ? std::optional<int64_t>(Is->Bounds.Low)
                                  : std::nullopt;
  }
  /// The number, or the pointer's offset in bytes.
  Polynomial amount() const { return Is; }
  FunctionRef function() const {
    return target() ? target()->Function : FunctionRef();
  }
};

struct Choice {
  const Term *Guard;
  Value Then, Else;
  unsigned Arms;
};

/// Visits the values that one may be, with no choice left in them.
inline void forEachArm(const Value &Whole,
                       llvm::function_ref<void(const Value &)> Visit) {
  if (!Whole->Chosen)
    return Visit(Whole);
  forEachArm(Whole->Chosen->Then, Visit);
  forEachArm(Whole->Chosen->Else, Visit);
}

} // namespace cudalint::symbolic

#endif
