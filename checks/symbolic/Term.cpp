#include "checks/symbolic/Term.h"
#include "checks/Limits.h"
#include "checks/symbolic/Object.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <algorithm>

namespace cudalint::symbolic {
namespace {

constexpr int64_t MaxStride = 256;

Number saturate(Number Value) { return std::clamp(Value, -Huge, Huge); }

Number saturatedProduct(Number Left, Number Right) {
  const double Estimate = double(Left) * double(Right);
  if (std::abs(Estimate) >= double(Huge))
    return Estimate < 0 ? -Huge : Huge;
  return Left * Right;
}

Number saturatedSum(Number Left, Number Right, Number Infinite) {
  return Left == Infinite || Right == Infinite ? Infinite
                                               : saturate(Left + Right);
}

Number allOnesCovering(Number Value) {
  Number Ones = 0;
  while (Ones < Value)
    Ones = 2 * Ones + 1;
  return Ones;
}

/// Splits x + 3 into x and 3.
std::pair<const Term *, Number> splitConstant(const Term *Sum) {
  if (Sum->Kind == Op::Add && Sum->right()->isConstant())
    return {Sum->left(), Sum->right()->Bounds.Low};
  return {Sum, 0};
}

bool areOpposite(const Term *A, const Term *B) {
  return (A->Kind == Op::Not && A->left() == B) ||
         (B->Kind == Op::Not && B->left() == A);
}

/// Whether a term is a choice with few enough arms to visit them all.
bool isShallowChoice(const Term *Value) {
  unsigned Arms = 1;
  for (llvm::SmallVector<const Term *, 8> Left{Value};
       !Left.empty() && Arms <= limits::Choices;)
    if (const Term *Next = Left.pop_back_val(); Next->Kind == Op::Select) {
      Left.append({Next->right(), Next->Operands[2]});
      ++Arms;
    }
  return Arms > 1 && Arms <= limits::Choices;
}

int64_t strideOf(const Term &New) {
  if (New.isFixed()) {
    const int64_t Bits = int64_t(New.Bounds.Low) | MaxStride;
    return Bits & -Bits;
  }
  if (New.Kind == Op::Add)
    return std::min(New.left()->Stride, New.right()->Stride);
  if (New.Kind == Op::Mul)
    return std::min(New.left()->Stride * New.right()->Stride, MaxStride);
  return 1;
}

bool scrambles(const Term &New) {
  if (New.Kind == Op::Mul)
    return New.has(OnThread | OnBlock) && New.has(Symbolic) &&
           !New.right()->isConstant();
  if (!New.has(OnThread))
    return false;
  if (New.Kind == Op::Select)
    return New.left()->has(Symbolic);
  if (New.Kind >= Op::Div && New.Kind <= Op::Xor)
    return New.has(Symbolic);
  return New.Kind == Op::Apply || New.Kind == Op::Part;
}

} // namespace

Range boundsOf(Op Kind, Range A, Range B) {
  const bool Natural = A.Low >= 0 && B.Low >= 0;
  switch (Kind) {
  case Op::Add:
    return {saturatedSum(A.Low, B.Low, -Huge),
            saturatedSum(A.High, B.High, Huge)};
  case Op::Mul: {
    const auto [Low, High] = std::minmax(
        {saturatedProduct(A.Low, B.Low), saturatedProduct(A.Low, B.High),
         saturatedProduct(A.High, B.Low), saturatedProduct(A.High, B.High)});
    return {Low, High};
  }
  case Op::Div:
    if (Natural)
      return {A.Low / std::max<Number>(B.High, 1),
              A.High / std::max<Number>(B.Low, 1)};
    if (B.Low > 0)
      return {std::min<Number>(A.Low / B.Low, 0),
              std::max<Number>(A.High / B.Low, 0)};
    return {};
  case Op::Rem: {
    const Number Most = std::max({-B.Low, B.High, Number(1)}) - 1;
    return {A.Low >= 0 ? 0 : -Most, std::clamp<Number>(A.High, 0, Most)};
  }
  case Op::Shl:
    return {};
  case Op::Shr:
    if (B.Low == B.High && B.within({0, 63}))
      return {A.Low >> int(B.Low), A.High >> int(B.Low)};
    return {std::min<Number>(A.Low, 0), std::max<Number>(A.High, 0)};
  case Op::And:
    if (A.Low < 0 && B.Low < 0)
      return {};
    return {0, std::min(A.Low < 0 ? Huge : A.High, B.Low < 0 ? Huge : B.High)};
  case Op::Or:
  case Op::Xor:
    if (!Natural)
      return {};
    return {0, saturate(allOnesCovering(std::max(A.High, B.High)))};
  case Op::Less:
    return {A.High < B.Low, A.Low < B.High || A.Low == Huge || B.High == -Huge};
  case Op::Equal:
    return {0, A.Low <= B.High && B.Low <= A.High};
  default:
    llvm_unreachable("not a binary operator");
  }
}

Range Range::ofInteger(unsigned Bits, bool Signed) {
  if (Bits > 64)
    return {};
  const Number Count = Number(1) << Bits;
  return Signed ? Range{-Count / 2, Count / 2 - 1} : Range{0, Count - 1};
}

void walk(const Term *Root, llvm::function_ref<bool(const Term *)> Visit) {
  llvm::SmallPtrSet<const Term *, 32> Seen;
  llvm::SmallVector<const Term *> Pending{Root};
  while (!Pending.empty()) {
    const Term *Next = Pending.pop_back_val();
    if (Next && Seen.insert(Next).second && Visit(Next))
      Pending.append(Next->Operands.rbegin(), Next->Operands.rend());
  }
}

bool mentions(const Term *Root, llvm::function_ref<bool(const Term *)> Wanted) {
  bool Found = false;
  walk(Root, [&](const Term *Each) {
    Found = Found || Wanted(Each);
    return !Found;
  });
  return Found;
}

Number compute(Op Kind, Number Left, Number Right) {
  const bool Known = isKnown(Left) && isKnown(Right);
  const bool Narrow = RawNumber(Left | Right) >> 32 == 0;
  switch (Kind) {
  case Op::Add:
    return plus(Left, Right);
  case Op::Mul:
    return times(Left, Right);
  case Op::Div:
    if (Known && Right != 0)
      return Narrow ? uint32_t(Left) / uint32_t(Right) : Left / Right;
    if (Left == 0 || Right == 1)
      return Left;
    break;
  case Op::Rem:
    if (Known && Right != 0)
      return Narrow ? uint32_t(Left) % uint32_t(Right) : Left % Right;
    if (Left == 0)
      return 0;
    break;
  case Op::Shl:
    if (Right >= 0 && Right < 64)
      return times(Left, Number(1) << int(Right));
    break;
  case Op::Shr:
    if (Known && Right >= 0 && Right < 64)
      return Left >> int(Right);
    if (Left == 0)
      return 0;
    break;
  case Op::And:
    if (Known || Left == 0 || Right == 0)
      return Left & Right;
    break;
  case Op::Or:
    if (Known || Left == 0 || Right == 0)
      return Left | Right;
    break;
  case Op::Xor:
    if (Known || Left == 0 || Right == 0)
      return Left ^ Right;
    break;
  case Op::Less:
  case Op::Equal: {
    const Number Difference = minus(Left, Right);
    if (Known || isKnown(Difference))
      return Kind == Op::Less ? Difference < 0 : Difference == 0;
    return scramble(int(Kind), Difference);
  }
  case Op::Both:
    if (isKnown(Left) || isKnown(Right))
      return times(Left, Right);
    break;
  case Op::Either:
    if (Left == 1 || Right == 1)
      return 1;
    if (Left == 0 || Right == 0)
      return Left | Right;
    break;
  default:
    break;
  }
  return scramble(plus(Left, Number(Kind) << 100), Right);
}

Number computeWrap(Number Value, int64_t Tag) {
  const int Bits = std::abs(Tag);
  // Unknown indices are taken not to overflow.
  if (!isKnown(Value))
    return Bits >= 32 ? Value : scramble(Value, Tag);
  const RawNumber Top = RawNumber(Value) << (128 - Bits);
  return Tag < 0 ? Number(Top) >> (128 - Bits) : Number(Top >> (128 - Bits));
}

const Term *Terms::make(Term New) {
  Number Identity =
      scramble(Number(New.Tag) << 8 | int(New.Kind),
               New.left() ? 0 : New.Bounds.Low ^ (New.Bounds.High << 61));
  Number Fingerprint = Identity;
  for (const Term *Operand : New.Operands) {
    if (!Operand)
      break;
    New.Depends |= Operand->Depends;
    New.Leaves |= Operand->Leaves;
    New.Depth = std::max<unsigned>(New.Depth, Operand->Depth + 1);
    Identity = scramble(Identity, reinterpret_cast<uintptr_t>(Operand));
    Fingerprint = scramble(Fingerprint, Operand->Fingerprint);
  }
  if (New.left() && New.isConstant() && isKnown(New.Bounds.Low))
    return constant(New.Bounds.Low);
  if (New.isFixed() && !isKnown(New.Bounds.Low))
    New.Bounds = {};
  if (New.Depth > limits::TermDepth) {
    const Term *Lost = unknown(nullptr, New.Depends);
    return New.Target ? add(base(*New.Target), Lost) : Lost;
  }

  const Term *&Slot = Interned[uint64_t(Identity) >> 1];
  if (Slot)
    return Slot;
  if (New.isFixed()) {
    New.Depends = 0;
    New.Leaves = 0;
    Fingerprint = New.Bounds.Low;
  } else if (New.Kind == Op::Add || New.Kind == Op::Mul) {
    Fingerprint =
        compute(New.Kind, New.left()->Fingerprint, New.right()->Fingerprint);
  } else if (New.Kind == Op::Offset ||
             (New.Kind == Op::Wrap && std::abs(New.Tag) >= 32)) {
    Fingerprint = New.left()->Fingerprint;
  } else if (New.Kind == Op::Load) {
    New.Depends &= ~(OnIndex | Scrambled);
  }
  New.Fingerprint = Fingerprint;
  if (!New.isFixed() &&
      (!New.left() || New.Kind >= Op::Load || New.Kind == Op::Unknown))
    New.Leaves = uint64_t{1} << (RawNumber(Fingerprint) >> 122);
  New.Stride = strideOf(New);
  if (scrambles(New))
    New.Depends |= Scrambled;
  return Slot = new (Storage) Term(New);
}

const Term *Terms::constant(Number Value) {
  const Term *&Recent =
      RecentConstants[uint64_t(Value) % RecentConstants.size()];
  if (Recent && Recent->Bounds.Low == Value)
    return Recent;
  return isKnown(Value) ? Recent = make({.Bounds = {Value, Value}}) : unknown();
}

const Term *Terms::leaf(Op Kind, int64_t Tag, Range Bounds, unsigned Depends) {
  return make({.Kind = Kind,
               .Depends = uint16_t(Depends),
               .Tag = Tag,
               .Bounds = Bounds});
}

const Term *Terms::symbol(Range Bounds, unsigned Depends) {
  return leaf(Op::Symbol, NextLeaf++, Bounds, Depends);
}

const Term *Terms::iteration(Number Most) {
  return leaf(Op::Iteration, NextLeaf++, {0, Most}, OnIteration);
}

const Term *Terms::unknown(const Term *From, unsigned Depends) {
  return make({.Kind = Op::Unknown,
               .Depends = uint16_t(Depends | OnUnknown | OnThread),
               .Tag = NextLeaf++,
               .Operands = {From}});
}

const Term *Terms::base(const Object &Target) {
  if (!Target.Start)
    Target.Start = new (Storage) Term{.Kind = Op::Base,
                                      .Tag = Target.Id,
                                      .Target = &Target,
                                      .Bounds = {0, 0},
                                      .Stride = MaxStride};
  return Target.Start;
}

const Term *Terms::add(const Term *Left, Number Right) {
  if (Right == 0)
    return Left;
  if (Left->isConstant())
    return constant(Left->Bounds.Low + Right);
  const auto [Rest, Before] = splitConstant(Left);
  const Number Total = Before + Right;
  if (Total == 0)
    return Rest;
  return make({.Kind = Op::Add,
               .Operands = {Rest, constant(Total)},
               .Target = Rest->Target,
               .Bounds = boundsOf(Op::Add, Rest->Bounds, {Total, Total})});
}

const Term *Terms::add(const Term *Left, const Term *Right) {
  if (Left->isConstant())
    return add(Right, Left->Bounds.Low);
  if (Right->isConstant())
    return add(Left, Right->Bounds.Low);
  const auto [A, First] = splitConstant(Left);
  const auto [B, Second] = splitConstant(Right);
  const Term *Sum = make({.Kind = Op::Add,
                          .Operands = {A, B},
                          .Target = A->Target ? A->Target : B->Target,
                          .Bounds = boundsOf(Op::Add, A->Bounds, B->Bounds)});
  return add(Sum, First + Second);
}

const Term *Terms::subtract(const Term *Left, const Term *Right) {
  const auto [A, First] = splitConstant(Left);
  const auto [B, Second] = splitConstant(Right);
  if (A == B)
    return constant(First - Second);
  return add(Left, multiply(Right, constant(-1)));
}

const Term *Terms::multiply(const Term *Left, const Term *Right) {
  if (Left->isConstant())
    std::swap(Left, Right);
  if (Right->is(1) && Right->Kind != Op::Extent)
    return Left;
  if (const auto [Rest, Addend] = splitConstant(Left);
      Addend != 0 && Right->isConstant())
    return add(multiply(Rest, Right), multiply(constant(Addend), Right));
  return make({.Kind = Op::Mul,
               .Operands = {Left, Right},
               .Bounds = boundsOf(Op::Mul, Left->Bounds, Right->Bounds)});
}

const Term *Terms::binary(Op Kind, const Term *Left, const Term *Right) {
  if (Left->isConstant() && Right->isConstant())
    return constant(compute(Kind, Left->Bounds.Low, Right->Bounds.Low));
  if (Kind == Op::Less || Kind == Op::Equal) {
    const auto [A, First] = splitConstant(Left);
    const auto [B, Second] = splitConstant(Right);
    if (A == B)
      return constant(compute(Kind, First, Second));
    // An index may wrap around on purpose, but a size does not.
    const Number Difference = minus(Left->Fingerprint, Right->Fingerprint);
    if (isKnown(Difference) &&
        !((Left->Depends | Right->Depends) & (OnCoordinates | OnIteration)))
      return constant(compute(Kind, Difference, 0));
    if (const Term *ByArm = distribute(Kind, Left, Right))
      return ByArm;
  }
  if (Left->isBoolean() && Right->isBoolean()) {
    if (Kind == Op::And)
      return both(Left, Right);
    if (Kind == Op::Or)
      return either(Left, Right);
    if (Kind == Op::Equal && Right->isConstant())
      return Right->is(1) ? Left : negate(Left);
    if (Kind == Op::Equal || Kind == Op::Xor) {
      const Term *Same = select(Left, Right, negate(Right));
      return Kind == Op::Equal ? Same : negate(Same);
    }
  }
  if ((Kind == Op::Div && Right->is(1)) || (Kind == Op::Shr && Right->is(0)) ||
      (Kind == Op::Rem && Left->Bounds.within({0, Right->Bounds.Low - 1})))
    return Left;
  return make({.Kind = Kind,
               .Operands = {Left, Right},
               .Bounds = boundsOf(Kind, Left->Bounds, Right->Bounds)});
}

/// A status or a mode that is chosen among constants is tested arm by arm.
const Term *Terms::distribute(Op Kind, const Term *Left, const Term *Right) {
  const bool ChoosesLeft = Right->isConstant();
  const Term *Choice = ChoosesLeft ? Left : Right;
  if ((!ChoosesLeft && !Left->isConstant()) || !isShallowChoice(Choice) ||
      Choice->has(OnThread) ||
      !(Choice->right()->isConstant() || Choice->Operands[2]->isConstant()))
    return nullptr;
  const auto Test = [&](const Term *Arm) {
    return ChoosesLeft ? binary(Kind, Arm, Right) : binary(Kind, Left, Arm);
  };
  return select(Choice->left(), Test(Choice->right()),
                Test(Choice->Operands[2]));
}

const Term *Terms::truth(const Term *Value) {
  if (Value->isBoolean())
    return Value;
  if (isShallowChoice(Value))
    return select(Value->left(), truth(Value->right()),
                  truth(Value->Operands[2]));
  if (!Value->Target)
    return negate(binary(Op::Equal, Value, constant(0)));
  const Term *Pointer = Value->Target->Pointer;
  return Pointer ? truth(Pointer) : constant(1);
}

const Term *Terms::negate(const Term *Condition) {
  if (Condition->isConstant())
    return constant(Condition->is(0));
  if (Condition->Kind == Op::Not)
    return Condition->left();
  return make({.Kind = Op::Not, .Operands = {Condition}, .Bounds = {0, 1}});
}

const Term *Terms::both(const Term *Left, const Term *Right) {
  if (Left->is(0) || Right->is(1) || Left == Right)
    return Left;
  if (Left->is(1) || Right->is(0))
    return Right;
  if (areOpposite(Left, Right))
    return constant(0);
  return make({.Kind = Op::Both, .Operands = {Left, Right}, .Bounds = {0, 1}});
}

const Term *Terms::either(const Term *Left, const Term *Right) {
  if (Left->is(1) || Right->is(0) || Left == Right)
    return Left;
  if (Left->is(0) || Right->is(1))
    return Right;
  if (areOpposite(Left, Right))
    return constant(1);
  // As in a || b, where b is reached only without a.
  if (Right->Kind == Op::Both && areOpposite(Left, Right->left()))
    return either(Left, Right->right());
  if (Left->Kind == Op::Both && areOpposite(Right, Left->left()))
    return either(Right, Left->right());
  return make(
      {.Kind = Op::Either, .Operands = {Left, Right}, .Bounds = {0, 1}});
}

const Term *Terms::select(const Term *Condition, const Term *Then,
                          const Term *Else) {
  return choose(Condition, Then, Else,
                {std::min(Then->Bounds.Low, Else->Bounds.Low),
                 std::max(Then->Bounds.High, Else->Bounds.High)});
}

const Term *Terms::choose(const Term *Condition, const Term *Then,
                          const Term *Else, Range Bounds, bool IsExtreme) {
  if (Condition->isConstant() || Then == Else)
    return Condition->is(0) ? Else : Then;
  if (Condition->Kind == Op::Not)
    return choose(Condition->left(), Else, Then, Bounds, IsExtreme);
  if (Then->Kind == Op::Select && Then->left() == Condition)
    return select(Condition, Then->right(), Else);
  if (Else->Kind == Op::Select && Else->left() == Condition)
    return select(Condition, Then, Else->Operands[2]);
  if (Then->isBoolean() && Else->isBoolean())
    return either(both(Condition, Then), both(negate(Condition), Else));
  if (Then->Target != Else->Target)
    return make({.Kind = Op::Select, .Operands = {Condition, Then, Else}});
  return make({.Kind = Op::Select,
               .Tag = IsExtreme,
               .Operands = {Condition, Then, Else},
               .Target = Then->Target,
               .Bounds = Bounds});
}

const Term *Terms::minimum(const Term *Left, const Term *Right) {
  return choose(binary(Op::Less, Left, Right), Left, Right,
                {std::min(Left->Bounds.Low, Right->Bounds.Low),
                 std::min(Left->Bounds.High, Right->Bounds.High)},
                true);
}

const Term *Terms::maximum(const Term *Left, const Term *Right) {
  return choose(binary(Op::Less, Left, Right), Right, Left,
                {std::max(Left->Bounds.Low, Right->Bounds.Low),
                 std::max(Left->Bounds.High, Right->Bounds.High)},
                true);
}

const Term *Terms::wrap(const Term *Value, unsigned Bits, bool Signed) {
  const Range Limits = Range::ofInteger(Bits, Signed);
  if (Value->Bounds.within(Limits))
    return Value;
  const int64_t Tag = Signed ? -int64_t(Bits) : Bits;
  if (Value->isConstant())
    return constant(computeWrap(Value->Bounds.Low, Tag));
  if (Value->Kind == Op::Wrap && std::abs(Value->Tag) >= Bits)
    return wrap(Value->left(), Bits, Signed);
  return make(
      {.Kind = Op::Wrap, .Tag = Tag, .Operands = {Value}, .Bounds = Limits});
}

const Term *Terms::offset(const Term *Address) {
  if (!Address->Target)
    return Address;
  const auto [Rest, Addend] = splitConstant(Address);
  return add(
      make({.Kind = Op::Offset, .Operands = {Rest}, .Bounds = Rest->Bounds}),
      Addend);
}

const Term *Terms::load(const Term *Address, int64_t Tag, unsigned Depends) {
  return make({.Kind = Op::Load,
               .Depends = uint16_t(Depends),
               .Tag = Tag,
               .Operands = {Address}});
}

const Term *Terms::part(const Term *Whole, int64_t Offset, int64_t Size) {
  if (Whole->is(0) || Whole->Kind == Op::Undefined)
    return Whole;
  if (Whole->Kind == Op::Part)
    return part(Whole->left(), (Whole->Tag >> 32) + Offset, Size);
  return make(
      {.Kind = Op::Part, .Tag = Offset << 32 | Size, .Operands = {Whole}});
}

const Term *Terms::apply(int64_t Function, const Term *First,
                         const Term *Second) {
  return make(
      {.Kind = Op::Apply, .Tag = Function, .Operands = {First, Second}});
}

const Term *Terms::ballot(const Term *Condition) {
  return make({.Kind = Op::Ballot,
               .Depends = OnThread | Scrambled,
               .Operands = {Condition},
               .Bounds = Range::ofInteger(32, false)});
}

const Term *Terms::shuffle(const Term *Sent, const Term *Lane) {
  return make({.Kind = Op::Shuffle,
               .Depends = OnThread,
               .Operands = {Sent, Lane},
               .Bounds = Sent->Bounds});
}

const Term *Terms::ones(const Term *Bits) {
  if (Bits->isConstant())
    return constant(llvm::popcount(uint64_t(Bits->Bounds.Low)));
  return make({.Kind = Op::Ones,
               .Depends = uint16_t(Bits->has(Symbolic) ? Scrambled : 0),
               .Operands = {Bits},
               .Bounds = {0, 64}});
}

const Term *Terms::ratio(const Term *Numerator, const Term *Denominator) {
  return make({.Kind = Op::Ratio, .Operands = {Numerator, Denominator}});
}

const Term *
Terms::rebuild(const Term *Root,
               llvm::DenseMap<const Term *, const Term *> &Done,
               llvm::function_ref<const Term *(const Term *)> Replace) {
  if (const Term *Known = Done.lookup(Root))
    return Known;
  if (const Term *Replaced = Replace(Root))
    return Done[Root] = Replaced;
  std::array<const Term *, 3> Parts{};
  for (unsigned Index = 0; Index < Parts.size() && Root->Operands[Index];
       ++Index)
    Parts[Index] = rebuild(Root->Operands[Index], Done, Replace);
  const Term *A = Parts[0], *B = Parts[1], *C = Parts[2];
  const auto Make = [&] {
    switch (Root->Kind) {
    case Op::Constant:
      return constant(Root->Bounds.Low);
    case Op::Add:
      return add(A, B);
    case Op::Mul:
      return multiply(A, B);
    case Op::Not:
      return negate(truth(A));
    case Op::Both:
      return both(truth(A), truth(B));
    case Op::Either:
      return either(truth(A), truth(B));
    case Op::Wrap:
      return wrap(A, std::abs(Root->Tag), Root->Tag < 0);
    case Op::Offset:
      return offset(A);
    case Op::Select:
      if (Root->Tag)
        return Root->left()->left() == Root->right() ? minimum(B, C)
                                                     : maximum(C, B);
      return select(truth(A), B, C);
    default:
      if (Root->Kind >= Op::Div && Root->Kind <= Op::Equal)
        return binary(Root->Kind, A, B);
      return make({.Kind = Root->Kind,
                   .Depends = Root->Depends,
                   .Tag = Root->Tag,
                   .Operands = Parts,
                   .Bounds = Root->Bounds});
    }
  };
  const Term *Result = Make();
  return Done[Root] = Result;
}

} // namespace cudalint::symbolic
