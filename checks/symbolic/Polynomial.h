#ifndef CUDA_LINT_CHECKS_SYMBOLIC_POLYNOMIAL_H
#define CUDA_LINT_CHECKS_SYMBOLIC_POLYNOMIAL_H

#include "checks/symbolic/Term.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace cudalint::symbolic {

/// A term multiplied out, so that equal sums and products compare equal however
/// they were written. Its atoms are the parts that are neither. An address
/// counts as its offset, and arithmetic of 32 bits or more as exact.
class Polynomial {
public:
  struct Monomial {
    int64_t Factor;
    /// Never empty; sorted by fingerprint.
    llvm::SmallVector<const Term *, 2> Atoms;
    /// Of the product of the atoms.
    Number Fingerprint;
  };

  Polynomial(int64_t Constant = 0) : Offset(Constant) {}
  /// Of no term, a lost value.
  Polynomial(const Term *Whole);
  explicit Polynomial(Monomial Only) : Monomials{std::move(Only)} {}

  friend Polynomial operator+(const Polynomial &A, const Polynomial &B);
  friend Polynomial operator*(const Polynomial &A, const Polynomial &B);
  friend Polynomial operator-(const Polynomial &A, const Polynomial &B) {
    return A + B * Polynomial(-1);
  }
  /// Equal for all values of the atoms.
  friend bool operator==(const Polynomial &A, const Polynomial &B) {
    return !A.TooLarge && !B.TooLarge && A.fingerprint() == B.fingerprint();
  }

  std::optional<int64_t> constant() const {
    return Monomials.empty() && !TooLarge ? std::optional(Offset)
                                          : std::nullopt;
  }
  bool isZero() const { return constant() == 0; }
  /// The value is offset() plus the sum of terms().
  int64_t offset() const { return Offset; }
  llvm::ArrayRef<Monomial> terms() const { return Monomials; }
  Number fingerprint() const;
  /// A value that a branch chose counts as lost: it may be zero.
  bool has(unsigned Mask) const;
  /// The atom, if the value is nothing else.
  const Term *atom() const;

  /// The value without the monomials that depend so.
  Polynomial without(unsigned Mask) const;
  /// The value divided by a single monomial, if that leaves no remainder.
  std::optional<Polynomial> exactlyOver(const Polynomial &Divisor) const;
  /// Whether the value is positive whenever its atoms are, as counts are.
  bool positiveForCounts() const;
  /// Whether the monomials are thread indices and loop counters, all added.
  bool onlyCountsUp() const;

  const Term *toTerm(Terms &Make) const;

private:
  static Polynomial expand(const Term *Whole, unsigned &Steps);
  static Polynomial tooLarge();
  void normalise();

  int64_t Offset = 0;
  llvm::SmallVector<Monomial, 1> Monomials;
  bool TooLarge = false;
};

} // namespace cudalint::symbolic

#endif
