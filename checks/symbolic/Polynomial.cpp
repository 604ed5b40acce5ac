#include "checks/symbolic/Polynomial.h"
#include "checks/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cudalint::symbolic {

using Monomial = Polynomial::Monomial;

static void identify(Monomial &Product) {
  llvm::sort(Product.Atoms, [](const Term *A, const Term *B) {
    return A->Fingerprint < B->Fingerprint;
  });
  Product.Fingerprint = 1;
  for (const Term *Each : Product.Atoms)
    Product.Fingerprint = times(Product.Fingerprint, Each->Fingerprint);
}

static bool depends(const Monomial &Product, unsigned Mask) {
  return llvm::any_of(Product.Atoms, [&](const Term *Atom) {
    return Atom->has(Mask) ||
           (Mask & OnUnknown && Atom->Kind == Op::Select && !Atom->Tag);
  });
}

Polynomial Polynomial::tooLarge() {
  Polynomial Result;
  Result.TooLarge = true;
  return Result;
}

void Polynomial::normalise() {
  llvm::sort(Monomials, [](const Monomial &A, const Monomial &B) {
    return A.Fingerprint < B.Fingerprint;
  });
  decltype(Monomials) Merged;
  for (Monomial &Next : Monomials)
    if (Merged.empty() || Merged.back().Fingerprint != Next.Fingerprint)
      Merged.push_back(std::move(Next));
    else if (int64_t &Factor = Merged.back().Factor;
             llvm::AddOverflow(Factor, Next.Factor, Factor))
      TooLarge = true;
  llvm::erase_if(Merged, [](const Monomial &Each) { return Each.Factor == 0; });
  Monomials = std::move(Merged);
  if (TooLarge || Monomials.size() > limits::Monomials)
    *this = tooLarge();
}

Polynomial Polynomial::expand(const Term *Whole, unsigned &Steps) {
  if (Whole->isFixed())
    return int64_t(Whole->Bounds.Low);
  if (++Steps > limits::PolynomialSteps)
    return tooLarge();
  if (Whole->Kind == Op::Add || Whole->Kind == Op::Mul) {
    const Polynomial Left = expand(Whole->left(), Steps),
                     Right = expand(Whole->right(), Steps);
    return Whole->Kind == Op::Add ? Left + Right : Left * Right;
  }
  if (Whole->Kind == Op::Offset ||
      (Whole->Kind == Op::Wrap && std::abs(Whole->Tag) >= 32))
    // The innermost width is an atom's own, and gives its bounds.
    if (const Term *Inner = Whole->left();
        Whole->Kind == Op::Offset || Inner->Bounds.Low > -Huge ||
        llvm::is_contained({Op::Add, Op::Mul, Op::Offset}, Inner->Kind))
      return expand(Inner, Steps);
  return Polynomial(Monomial{1, {Whole}, Whole->Fingerprint});
}

Polynomial::Polynomial(const Term *Whole) {
  unsigned Steps = 0;
  *this = Whole ? expand(Whole, Steps) : tooLarge();
}

Polynomial operator+(const Polynomial &A, const Polynomial &B) {
  Polynomial Sum = A;
  Sum.TooLarge |=
      B.TooLarge || llvm::AddOverflow(A.Offset, B.Offset, Sum.Offset);
  llvm::append_range(Sum.Monomials, B.Monomials);
  Sum.normalise();
  return Sum;
}

Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  Polynomial Product;
  bool &TooLarge = Product.TooLarge;
  TooLarge = A.TooLarge || B.TooLarge ||
             llvm::MulOverflow(A.Offset, B.Offset, Product.Offset);
  const auto AddScaled = [&](const Monomial &Each,
                             int64_t Factor) -> Monomial & {
    Monomial &Added = Product.Monomials.emplace_back(Each);
    TooLarge |= llvm::MulOverflow(Each.Factor, Factor, Added.Factor) != 0;
    return Added;
  };
  for (const Monomial &Right : B.Monomials)
    AddScaled(Right, A.Offset);
  for (const Monomial &Left : A.Monomials) {
    AddScaled(Left, B.Offset);
    for (const Monomial &Right : B.Monomials) {
      Monomial &Added = AddScaled(Left, Right.Factor);
      llvm::append_range(Added.Atoms, Right.Atoms);
      identify(Added);
      TooLarge |= Added.Atoms.size() > limits::Degree;
    }
  }
  Product.normalise();
  return Product;
}

Number Polynomial::fingerprint() const {
  Number Sum = Offset;
  for (const Monomial &Each : Monomials)
    Sum = plus(Sum, times(Each.Factor, Each.Fingerprint));
  return Sum;
}

bool Polynomial::has(unsigned Mask) const {
  return (TooLarge && Mask & OnUnknown) ||
         llvm::any_of(Monomials, [&](const Monomial &Each) {
           return depends(Each, Mask);
         });
}

const Term *Polynomial::atom() const {
  return Offset == 0 && Monomials.size() == 1 && Monomials[0].Factor == 1 &&
                 Monomials[0].Atoms.size() == 1
             ? Monomials[0].Atoms[0]
             : nullptr;
}

Polynomial Polynomial::without(unsigned Mask) const {
  Polynomial Rest = *this;
  llvm::erase_if(Rest.Monomials,
                 [&](const Monomial &Each) { return depends(Each, Mask); });
  return Rest;
}

std::optional<Polynomial>
Polynomial::exactlyOver(const Polynomial &Divisor) const {
  const bool IsConstant = Divisor.constant().has_value();
  if (TooLarge ||
      (!IsConstant && (Divisor.Offset != 0 || Divisor.Monomials.size() != 1)))
    return *this == Divisor ? std::optional<Polynomial>(1) : std::nullopt;
  const Monomial By =
      IsConstant ? Monomial{Divisor.Offset, {}, 1} : Divisor.Monomials[0];
  if (By.Factor <= 0 || (IsConstant ? Offset % By.Factor : Offset) != 0)
    return std::nullopt;
  Polynomial Quotient = Offset / By.Factor;
  for (Monomial Each : Monomials) {
    if (Each.Factor % By.Factor != 0)
      return std::nullopt;
    Each.Factor /= By.Factor;
    for (const Term *Wanted : By.Atoms) {
      const auto *Found = llvm::find_if(Each.Atoms, [&](const Term *Has) {
        return Has->Fingerprint == Wanted->Fingerprint;
      });
      if (Found == Each.Atoms.end())
        return std::nullopt;
      Each.Atoms.erase(Found);
    }
    identify(Each);
    if (Each.Atoms.empty())
      Quotient.Offset = Each.Factor;
    else
      Quotient.Monomials.push_back(std::move(Each));
  }
  Quotient.normalise();
  return Quotient;
}

bool Polynomial::positiveForCounts() const {
  return Offset >= 0 && (Offset > 0 || !Monomials.empty()) &&
         llvm::all_of(Monomials,
                      [](const Monomial &Each) { return Each.Factor > 0; });
}

bool Polynomial::onlyCountsUp() const {
  return !TooLarge && llvm::all_of(Monomials, [](const Monomial &Each) {
    return Each.Factor > 0 && llvm::all_of(Each.Atoms, [](const Term *Atom) {
             return llvm::is_contained({Op::Thread, Op::Block, Op::Iteration},
                                       Atom->Kind);
           });
  });
}

const Term *Polynomial::toTerm(Terms &Make) const {
  if (TooLarge)
    return Make.symbol({}, OnUnknown);
  const Term *Sum = Make.constant(Offset);
  for (const Monomial &Each : Monomials) {
    const Term *Product = Make.constant(Each.Factor);
    for (const Term *Atom : Each.Atoms)
      Product = Make.multiply(Make.offset(Atom), Product);
    Sum = Make.add(Sum, Product);
  }
  return Sum;
}

} // namespace cudalint::symbolic
