#include "checks/analysis/Integer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cudalint {

// Larger polynomials become single atoms, which keeps every operation cheap.
static constexpr size_t MaxTerms = 12, MaxDegree = 6;
enum { SumCode = 1000, ProductCode };

uint64_t mix(uint64_t A, uint64_t B) { return stable_hash_combine(A, B); }

static void identify(Integer::Term &Product) {
  sort(Product.Atoms,
       [](const auto &A, const auto &B) { return A->Id < B->Id; });
  Product.Key = 0;
  for (const auto &Each : Product.Atoms)
    Product.Key = mix(Product.Key, Each->Id);
}

static unsigned marksOf(const Integer::Term &Product) {
  unsigned Marks = 0;
  for (const auto &Each : Product.Atoms)
    Marks |= Each->Marks;
  return Marks;
}

std::optional<Integer> Integer::normalised(int64_t Offset,
                                           SmallVector<Term, 4> Terms) {
  sort(Terms, [](const Term &A, const Term &B) { return A.Key < B.Key; });
  Sum Merged;
  for (Term &Next : Terms) {
    if (Merged.Terms.empty() || Merged.Terms.back().Key != Next.Key)
      Merged.Terms.push_back(std::move(Next));
    else if (int64_t &Factor = Merged.Terms.back().Factor;
             AddOverflow(Factor, Next.Factor, Factor))
      return std::nullopt;
  }
  erase_if(Merged.Terms, [](const Term &Each) { return Each.Factor == 0; });
  if (Merged.Terms.size() > MaxTerms)
    return std::nullopt;
  for (const Term &Each : Merged.Terms) {
    Merged.Hash = stable_hash_combine(Merged.Hash, Each.Key, Each.Factor);
    Merged.Marks |= marksOf(Each);
  }
  Integer Result(Offset);
  if (!Merged.Terms.empty())
    Result.Variable = std::make_shared<Sum>(std::move(Merged));
  return Result;
}

Integer Integer::ofAtom(Atom Made) {
  if (Made.Is != Atom::Unknown)
    Made.Id = stable_hash_combine(Made.Id, Made.Is, Made.Left.hash(),
                                  Made.Right.hash());
  for (const Integer *Operand : {&Made.Left, &Made.Right})
    if (Operand->Variable)
      Made.Marks |= Operand->Variable->Marks;
  // Nobody looks inside these, and a long chain of them would be kept alive.
  if (Made.Is == Atom::Uninterpreted)
    Made.Left = Made.Right = 0;
  Term Only{1, {std::make_shared<Atom>(std::move(Made))}, 0};
  identify(Only);
  return *normalised(0, {std::move(Only)});
}

Integer Integer::unknown(uint64_t Id, unsigned Marks) {
  return ofAtom({Atom::Unknown, 0, 0, Id, Marks});
}

Integer Integer::uninterpreted(unsigned Code, const Integer &A,
                               const Integer &B) {
  return ofAtom({Atom::Uninterpreted, A, B, Code});
}

static bool dividesSafely(const Integer &A, const Integer &B) {
  return A.constant() && B.constant() && B.offset() != 0 && B.offset() != -1;
}

Integer Integer::quotient(const Integer &A, const Integer &B) {
  if (dividesSafely(A, B))
    return A.Offset / B.Offset;
  if (std::optional<Integer> Exact = A.exactlyOver(B))
    return *Exact;
  return ofAtom({Atom::Quotient, A, B});
}

Integer Integer::remainder(const Integer &A, const Integer &B) {
  if (dividesSafely(A, B))
    return A.Offset % B.Offset;
  return A.exactlyOver(B) ? 0 : ofAtom({Atom::Remainder, A, B});
}

Integer Integer::minimum(const Integer &A, const Integer &B) {
  if (A.shape() == B.shape())
    return A.Offset < B.Offset ? A : B;
  return ofAtom({Atom::Minimum, A, B});
}

Integer Integer::maximum(const Integer &A, const Integer &B) {
  if (A.shape() == B.shape())
    return A.Offset < B.Offset ? B : A;
  return ofAtom({Atom::Maximum, A, B});
}

static bool isComparison(const Integer &A) {
  const Atom *Only = A.atom();
  return Only && (Only->Is == Atom::IsZero || Only->Is == Atom::IsPositive);
}

Integer Integer::isZero(const Integer &A) {
  if (A.constant())
    return A.Offset == 0;
  if (isComparison(A) || (A.Offset == 1 && isComparison(1 - A)))
    return 1 - A;
  return ofAtom({Atom::IsZero, A.terms().front().Factor < 0 ? A * -1 : A});
}

Integer Integer::isPositive(const Integer &A) {
  if (A.constant())
    return A.Offset > 0;
  if (A.terms().front().Factor < 0)
    return 1 - ofAtom({Atom::IsPositive, 1 - A});
  return ofAtom({Atom::IsPositive, A});
}

Integer operator+(const Integer &A, const Integer &B) {
  Integer Result = A.Variable ? A : B;
  if (AddOverflow(A.Offset, B.Offset, Result.Offset))
    return Integer::uninterpreted(SumCode, A, B);
  if (!A.Variable || !B.Variable)
    return Result;
  SmallVector<Integer::Term, 4> Terms(A.terms());
  append_range(Terms, B.terms());
  std::optional<Integer> Sum =
      Integer::normalised(Result.Offset, std::move(Terms));
  return Sum ? *Sum : Integer::uninterpreted(SumCode, A, B);
}

Integer operator*(const Integer &A, const Integer &B) {
  if (B == 1)
    return A;
  int64_t Offset = 0;
  bool TooLarge = MulOverflow(A.Offset, B.Offset, Offset);
  if (!TooLarge && !A.Variable && !B.Variable)
    return Offset;

  SmallVector<Integer::Term, 4> Terms;
  auto AddScaled = [&](const Integer::Term &Product, int64_t Factor) {
    Terms.push_back(Product);
    TooLarge |= MulOverflow(Product.Factor, Factor, Terms.back().Factor) != 0;
  };
  for (const Integer::Term &Right : B.terms())
    AddScaled(Right, A.Offset);
  for (const Integer::Term &Left : A.terms()) {
    AddScaled(Left, B.Offset);
    for (const Integer::Term &Right : B.terms()) {
      AddScaled(Left, Right.Factor);
      append_range(Terms.back().Atoms, Right.Atoms);
      identify(Terms.back());
      TooLarge |= Terms.back().Atoms.size() > MaxDegree;
    }
  }
  std::optional<Integer> Product;
  if (!TooLarge)
    Product = Integer::normalised(Offset, std::move(Terms));
  return Product ? *Product : Integer::uninterpreted(ProductCode, A, B);
}

ArrayRef<Integer::Term> Integer::terms() const {
  return Variable ? ArrayRef<Term>(Variable->Terms) : ArrayRef<Term>();
}

uint64_t Integer::hash() const { return mix(shape(), Offset); }

const Atom *Integer::atom() const {
  if (Offset != 0 || terms().size() != 1)
    return nullptr;
  const Term &Only = terms().front();
  return Only.Factor == 1 && Only.Atoms.size() == 1 ? Only.Atoms[0].get()
                                                    : nullptr;
}

Integer Integer::without(unsigned Marks) const {
  if (!has(Marks))
    return *this;
  SmallVector<Term, 4> Kept(terms());
  erase_if(Kept, [&](const Term &Each) { return marksOf(Each) & Marks; });
  return *normalised(Offset, std::move(Kept));
}

std::optional<Integer> Integer::exactlyOver(const Integer &Divisor) const {
  const bool IsConstant = !Divisor.Variable;
  if (!IsConstant && (Divisor.Offset != 0 || Divisor.terms().size() != 1))
    return *this == Divisor ? std::optional<Integer>(1) : std::nullopt;
  const Term By = IsConstant ? Term{Divisor.Offset, {}, 0} : Divisor.terms()[0];
  if (By.Factor <= 0 || (IsConstant ? Offset % By.Factor : Offset) != 0)
    return std::nullopt;

  int64_t Constant = Offset / By.Factor;
  SmallVector<Term, 4> Terms;
  for (Term Each : terms()) {
    if (Each.Factor % By.Factor != 0)
      return std::nullopt;
    Each.Factor /= By.Factor;
    for (const auto &Wanted : By.Atoms) {
      auto *Found = find_if(
          Each.Atoms, [&](const auto &Has) { return Has->Id == Wanted->Id; });
      if (Found == Each.Atoms.end())
        return std::nullopt;
      Each.Atoms.erase(Found);
    }
    identify(Each);
    if (Each.Atoms.empty())
      Constant = Each.Factor;
    else
      Terms.push_back(std::move(Each));
  }
  return normalised(Constant, std::move(Terms));
}

bool Integer::positiveForCounts() const {
  return Offset >= 0 && (Offset > 0 || Variable) &&
         all_of(terms(), [](const Term &Each) { return Each.Factor > 0; });
}

} // namespace cudalint
