#ifndef CUDA_LINT_CHECKS_ANALYSIS_INTEGER_H
#define CUDA_LINT_CHECKS_ANALYSIS_INTEGER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <memory>
#include <optional>

namespace cudalint {

struct Atom;

/// A polynomial over unknown atoms, in a normal form, so that equal products
/// and sums compare equal however they were written. Immutable, cheap to copy.
class Integer {
public:
  /// What an integer was computed from. Operations keep their operands' marks.
  enum Mark : unsigned {
    /// A value that the analysis lost track of, as opposed to a free input.
    Lost = 1,
    Thread = 2,
    Pitch = 4,
    /// A count of loop iterations.
    Iteration = 8,
  };

  struct Term {
    int64_t Factor;
    /// Never empty; sorted by Id.
    llvm::SmallVector<std::shared_ptr<const Atom>, 2> Atoms;
    /// Identifies the product of the atoms.
    uint64_t Key;
  };

  Integer(int64_t Constant = 0) : Offset(Constant) {}

  /// The same Id gives the same unknown.
  static Integer unknown(uint64_t Id, unsigned Marks = 0);
  static Integer of(const Term &Only) { return *normalised(0, {Only}); }
  /// Rounds towards zero.
  static Integer quotient(const Integer &A, const Integer &B);
  static Integer remainder(const Integer &A, const Integer &B);
  static Integer minimum(const Integer &A, const Integer &B);
  static Integer maximum(const Integer &A, const Integer &B);
  /// 1 or 0.
  static Integer isZero(const Integer &A);
  static Integer isPositive(const Integer &A);
  /// An operation that is not understood, told from others by its Code.
  static Integer uninterpreted(unsigned Code, const Integer &A,
                               const Integer &B);

  friend Integer operator+(const Integer &A, const Integer &B);
  friend Integer operator*(const Integer &A, const Integer &B);
  friend Integer operator-(const Integer &A, const Integer &B) {
    return A + B * -1;
  }
  /// Equal for all values of the atoms.
  friend bool operator==(const Integer &A, const Integer &B) {
    return A.Offset == B.Offset && A.shape() == B.shape();
  }

  std::optional<int64_t> constant() const {
    return Variable ? std::nullopt : std::optional(Offset);
  }
  /// The value is offset() plus the sum of terms().
  int64_t offset() const { return Offset; }
  llvm::ArrayRef<Term> terms() const;
  /// Identifies terms(); 0 for a constant.
  uint64_t shape() const { return Variable ? Variable->Hash : 0; }
  uint64_t hash() const;
  bool has(unsigned Marks) const {
    return Variable && (Variable->Marks & Marks);
  }

  /// The atom, if the value is nothing else.
  const Atom *atom() const;
  /// The value without the terms that bear one of the marks.
  Integer without(unsigned Marks) const;
  /// The value divided by a single term, if that leaves no remainder.
  std::optional<Integer> exactlyOver(const Integer &Divisor) const;
  /// Whether the value is positive whenever its atoms are, as counts are.
  bool positiveForCounts() const;

private:
  struct Sum {
    llvm::SmallVector<Term, 1> Terms;
    uint64_t Hash = 0;
    unsigned Marks = 0;
  };

  static Integer ofAtom(Atom Made);
  static std::optional<Integer> normalised(int64_t Offset,
                                           llvm::SmallVector<Term, 4> Terms);

  int64_t Offset;
  std::shared_ptr<const Sum> Variable;
};

struct Atom {
  enum Kind {
    Unknown,
    Quotient,
    Remainder,
    Minimum,
    Maximum,
    IsZero,
    IsPositive,
    Uninterpreted
  } Is;
  Integer Left, Right;
  uint64_t Id = 0;
  unsigned Marks = 0;
};

/// Combines two identifiers, the same way in every run.
uint64_t mix(uint64_t A, uint64_t B);

} // namespace cudalint

#endif
