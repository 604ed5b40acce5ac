// Operators, on numbers and pointers.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

using device::Event;
using ir::Operator;

/// Sums and products may be reduced once, at the end.
static const Term *unwrapped(const Term *Number, int64_t Bits) {
  return Number->Kind == Op::Wrap && std::abs(Number->Tag) >= Bits
             ? Number->left()
             : Number;
}

static bool isBlockOffset(const Term *Number) {
  return Number->Kind == Op::Mul && Number->left()->Kind == Op::Block &&
         Number->right()->Kind == Op::Extent;
}

static bool holdsProduct(const Term *Sum) {
  bool Found = false;
  walk(Sum, [&](const Term *Each) {
    Found |= Each->Kind == Op::Mul;
    return Each->Kind == Op::Add || Each->Kind == Op::Wrap;
  });
  return Found;
}

static bool multiplies(Expression Sum) {
  const Instruction *From = Sum.withoutCasts().source();
  return From && From->Op == Opcode::Compute && From->Operands.size() == 2 &&
         (From->operation() == Operator::Mul ||
          multiplies({Sum.In, &From->Operands[0]}) ||
          multiplies({Sum.In, &From->Operands[1]}));
}

void noteWidening(Executor &X, Expression Narrow, const Term *Number,
                  int64_t CastSize) {
  const TypeRef Type = Narrow.type();
  if (!X.trace() || !Type.isInteger() || Type.size() != 4 ||
      X.Now.Taken == X.Device->BeforeTest)
    return;
  const Term *Exact = unwrapped(Number, 32);
  if (Exact->Bounds.High > Range::ofInteger(32, Type->IsSigned).High &&
      !Exact->has(Lost) && holdsProduct(Exact)) {
    Event &Added = emit(X, Event::Widening, Narrow, nullptr, Exact);
    Added.Result = Number;
    Added.Size = CastSize;
    Added.IsSigned = Type->IsSigned;
    Added.Multiplies = multiplies(Narrow);
  }
}

Value displace(Executor &X, const Value &Base, const Value &Index,
               TypeRef Element) {
  const int64_t Size = Element.is(ir::TypeKind::Void) ? 1 : Element.size();
  const Value From = X.Memory.resolve(Base);
  if (!Index.isNumber() || Size == 0)
    return X.Memory.plus(From,
                         X.Memory.lost("the size of an element is not known"));
  if (Index->SizeofPower > 0 || Index.Is->has(OnPitch))
    X.Memory.tell(&host::Observer::onDisplacement,
                  {X.Memory.here(), From, Index, Element});
  return X.Memory.plus(
      From, X.Make.multiply(unwrapped(Index.Is, 64), X.Make.constant(Size)));
}

Value element(Executor &X, const Instruction &I) {
  const Value Base = valueOf(X, I.Operands[0]),
              Index = valueOf(X, I.Operands[1]);
  if (Base.target() && Base.target()->isGlobal())
    noteWidening(X, X.written(I.Operands[1]), Index.Is, 0);
  return displace(X, Base, Index, X.type(I.Type).pointee());
}

Value compare(Executor &X, Operator Kind, const Value &First,
              const Value &Second) {
  Terms &Make = X.Make;
  const bool ForEquality = Kind == Operator::Eq || Kind == Operator::Ne;
  if (First.isUndefined() || Second.isUndefined() || First.isRatio() ||
      Second.isRatio())
    return Make.truth(X.Memory.lost("its operands are not followed"));
  if (ForEquality && (First.isNull() || Second.isNull())) {
    const Value &Tested = First.isNull() ? Second : First;
    const Term *IsSet = Make.truth(Tested.Is);
    if (Tested->Needs && !Tested->Chosen)
      IsSet = Make.both(Tested->Needs, IsSet);
    return Kind == Operator::Ne ? IsSet : Make.negate(IsSet);
  }
  const Value A = usable(X, First, {}), B = usable(X, Second, {});
  if (A.target() != B.target()) {
    const auto IsKnown = [](const Value &Each) {
      return Each.target() && !Each.target()->Pointer && !Each->Needs;
    };
    if (ForEquality && IsKnown(A) && IsKnown(B))
      return Make.constant(Kind == Operator::Ne);
    return Make.truth(
        X.Memory.lost("it compares pointers that may or may not be the same"));
  }
  const Term *Left = Make.offset(A.Is), *Right = Make.offset(B.Is);
  if (Kind == Operator::Gt || Kind == Operator::Le)
    std::swap(Left, Right);
  if (device::Trace *Run = X.trace();
      Run && !ForEquality && Left->has(OnBlock) && !Right->has(OnCoordinates) &&
      Run->Bounds.size() < limits::GridBounds)
    Run->Bounds.emplace_back(Left, Right);
  const Term *Holds =
      Make.binary(ForEquality ? Op::Equal : Op::Less, Left, Right);
  return Kind == Operator::Eq || Kind == Operator::Lt || Kind == Operator::Gt
             ? Holds
             : Make.negate(Holds);
}

/// Whether the path shows that a number is an index below another.
static bool isBelow(Executor &X, const Term *Index, const Term *Limit) {
  return Index->isConstant() && Index->Bounds.Low >= 0 &&
         X.Memory.decide(X.Make.binary(Op::Less, Index, Limit)) == true;
}

const Term *quotient(Executor &X, const Term *Dividend, const Term *Divisor) {
  if (!X.trace() && !Dividend->isConstant())
    if (const std::optional<Polynomial> Exact =
            Polynomial(Dividend).exactlyOver(Divisor))
      return Exact->toTerm(X.Make);
  return X.Make.binary(Op::Div, Dividend, Divisor);
}

static const Term *arithmetic(Executor &X, Operator Kind, TypeRef Type,
                              const Term *Left, const Term *Right) {
  Terms &Make = X.Make;
  // Signed overflow is undefined, so only unsigned results are reduced.
  const int64_t Bits = Type->IsSigned ? 128 : Type.size() * CHAR_BIT;
  const Term *A = unwrapped(Left, Bits), *B = unwrapped(Right, Bits);
  // An index moves back by adding a negative int to an unsigned one.
  if (X.trace() && Kind == Operator::Add && Bits == 32 &&
      A->isConstant() != B->isConstant())
    for (const Term **Each : {&A, &B})
      if ((*Each)->isConstant())
        *Each = Make.wrap(*Each, 32, /*Signed=*/true);
  const bool Shifts = Right->isConstant() && Right->Bounds.within({0, 62});
  const auto Power = [&] {
    return Make.constant(Number(1) << int(Right->Bounds.Low));
  };
  if (X.trace())
    X.trace()->KnowsOfWarps |=
        Left->has(OnIndex) && ((Kind == Operator::Div && Right->is(WarpSize)) ||
                               (Kind == Operator::Shr && Right->is(5)));
  switch (Kind) {
  case Operator::Add:
    if (isBlockOffset(B))
      std::swap(A, B);
    if (isBlockOffset(unwrapped(A, 32)) && B->Kind == Op::Thread)
      emit(X, Event::IndexSum, X.Memory.At, B, unwrapped(A, 32));
    return Make.add(A, B);
  case Operator::Sub:
    return Make.subtract(A, B);
  case Operator::Mul:
    return Make.multiply(A, B);
  case Operator::Shl:
    return Shifts ? Make.multiply(A, Power())
                  : X.Memory.fit(Make.binary(Op::Shl, Left, Right), Type);
  case Operator::Div:
    return quotient(X, Left, Right);
  case Operator::Rem:
    if (!X.trace() && !Left->isConstant() &&
        Polynomial(Left).exactlyOver(Right))
      return Make.constant(0);
    return !X.Device && isBelow(X, Left, Right)
               ? Left
               : Make.binary(Op::Rem, Left, Right);
  case Operator::Shr:
    return Shifts && !X.trace() && !Left->isConstant()
               ? quotient(X, Left, Power())
               : Make.binary(Op::Shr, Left, Right);
  default:
    return Make.binary(Kind == Operator::And  ? Op::And
                       : Kind == Operator::Or ? Op::Or
                                              : Op::Xor,
                       Left, Right);
  }
}

/// A key and a counter are often both unsigned, under different names.
static bool measureTheSame(const Sizeof &A, const Sizeof &B) {
  const TypeRef Type = A.Measured.element();
  return Type == B.Measured.element() &&
         (!Type.isInteger() || Type->IsSigned || A.Spelling == B.Spelling);
}

static void inherit(Provenance &Result, Operator Kind, const Value &Left,
                    const Value &Right) {
  // Of two, the caller's is the one that the callee cannot know of.
  const auto Depth = [](const Sizeof *Each) {
    return Each->At.Within ? Each->At.Within->Depth : 0;
  };
  Result.Measure =
      !Right->Measure ||
              (Left->Measure && Depth(Left->Measure) < Depth(Right->Measure))
          ? Left->Measure
          : Right->Measure;
  Result.Overflow = Left->Overflow ? Left->Overflow : Right->Overflow;
  // A division comes too late to keep a product in range.
  Result.Narrow =
      Kind == Operator::Mul || Kind == Operator::Add
          ? (Left->Narrow ? Left->Narrow : Right->Narrow)
      : Kind == Operator::Sub || Kind == Operator::Div || Kind == Operator::Shr
          ? Left->Narrow
          : nullptr;
  // The size of a key is also its number of digits or, times 8, of bits.
  const auto CountsBits = [](const Value &Size, const Value &By) {
    return Size->Measure && Size->Origin.At == Size->Measure->At.At &&
           !By->Measure && By.constant() == CHAR_BIT &&
           Size->Measure->Measured.isInteger();
  };
  const bool OfOtherTypes = Left->SizeofPower > 0 && Right->SizeofPower > 0 &&
                            Left->Measure && Right->Measure &&
                            !measureTheSame(*Left->Measure, *Right->Measure);
  if (Kind == Operator::Mul && !CountsBits(Left, Right) &&
      !CountsBits(Right, Left))
    Result.SizeofPower = Left->SizeofPower + Right->SizeofPower - OfOtherTypes;
  else if (Kind == Operator::Add || Kind == Operator::Sub)
    Result.SizeofPower = std::max(Left->SizeofPower, Right->SizeofPower);
  else if (Kind == Operator::Div)
    // Bytes over any number may be a count again.
    Result.SizeofPower = Left->SizeofPower - std::max(Right->SizeofPower, 1);
}

bool overflows(const Term *Exact, const Term *Reduced, TypeRef Type) {
  return Type.size() == 4 && Exact->isConstant() && Exact->Bounds.Low > 0 &&
         Exact->Bounds.Low <= INT64_MAX && Reduced != Exact;
}

static bool isOtherUnknown(const Term *Each) {
  return !Each->left() && !Each->isFixed() && !isInput(Each);
}

/// The host's sizes go through floating point to be rounded up.
static Value computeReal(Executor &X, Operator Kind, const Value &Left,
                         const Value &Right) {
  Terms &Make = X.Make;
  if (X.Device)
    return Make.apply(int(Kind), Left.Is, Right.Is);
  if (!Left.isRatio() || !Right.isRatio())
    return X.Memory.lost("it is a floating-point number");
  const Term *A = Left.Is->left(), *B = Left.Is->right(), *C = Right.Is->left(),
             *D = Right.Is->right();
  const Term *Result =
      Kind == Operator::Div
          ? Make.ratio(Make.multiply(A, D), Make.multiply(B, C))
          : Make.ratio(
                Kind == Operator::Mul ? Make.multiply(A, C)
                : Kind == Operator::Add
                    ? Make.add(Make.multiply(A, D), Make.multiply(C, B))
                    : Make.subtract(Make.multiply(A, D), Make.multiply(C, B)),
                Make.multiply(B, D));
  return X.Memory.with(
      Result, [&](Provenance &New) { inherit(New, Kind, Left, Right); });
}

const Term *combine(Terms &Make, Operator Kind, const Term *Left,
                    const Term *Right) {
  constexpr Op Same[] = {Op::Div, Op::Rem, Op::Shl, Op::Shr,
                         Op::And, Op::Or,  Op::Xor};
  if (Kind == Operator::Shl && Right->isConstant() &&
      Right->Bounds.within({0, 62}))
    return Make.multiply(Left,
                         Make.constant(Number(1) << int(Right->Bounds.Low)));
  return Kind == Operator::Add   ? Make.add(Left, Right)
         : Kind == Operator::Sub ? Make.subtract(Left, Right)
         : Kind == Operator::Mul
             ? Make.multiply(Left, Right)
             : Make.binary(Same[int(Kind) - int(Operator::Div)], Left, Right);
}

/// Kernels round, swizzle and pack such addresses. A variable is taken to lie
/// at 0, which is as aligned as any, and what is made from it still names it.
static Value computeSharedAddress(Executor &X, Operator Kind, const Value &Left,
                                  const Value &Right) {
  constexpr Number LargestAlignment = 1024;
  const Term *Result =
      combine(X.Make, Kind, X.Make.offset(Left.Is), X.Make.offset(Right.Is));
  const Value &Mask = Left.target() ? Right : Left;
  const bool IsResidue = Kind == Operator::Rem ||
                         (Kind == Operator::And && Mask.isNumber() &&
                          Mask.Is->Bounds.within({0, LargestAlignment - 1}));
  return IsResidue
             ? Result
             : X.Make.add(X.Make.base(*(Left.target() ? Left : Right).target()),
                          Result);
}

Value computeAddress(Executor &X, Operator Kind, const Value &Left,
                     const Value &Right) {
  if (Kind == Operator::Sub && Left.target() == Right.target())
    return X.Make.subtract(X.Make.offset(Left.Is), X.Make.offset(Right.Is));
  if (Kind == Operator::Add && (Left.isNumber() || Right.isNumber()))
    return Left.isNumber() ? X.Memory.plus(Right, Left.Is)
                           : X.Memory.plus(Left, Right.Is);
  if (const Object *In = Left.target() ? Left.target() : Right.target();
      X.trace() && In->isShared() &&
      (Left.isNumber() || Right.isNumber() || Left.target() == Right.target()))
    return computeSharedAddress(X, Kind, Left, Right);
  for (const Value &Each : {Left, Right})
    if (host::TensorStorage *Asked = X.Memory.Torch.storageOf(Each))
      Asked->AddressAsked = true;
  if (Kind != Operator::Rem) {
    X.Memory.markEscaped(Left);
    X.Memory.markEscaped(Right);
  }
  return X.Memory.lost("it is computed from an address");
}

Value compute(Executor &X, const Instruction &I) {
  Operator Kind = I.operation();
  const TypeRef Type = X.type(I.Type);
  Value Left = valueOf(X, I.Operands[0]), Right;
  if (Kind == Operator::Neg || Kind == Operator::Not) {
    Right = std::exchange(
        Left, Type.isFloat() && !X.Device
                  ? X.Make.ratio(X.Make.constant(0), X.Make.constant(1))
                  : X.Make.constant(Kind == Operator::Neg ? 0 : -1));
    Kind = Operator::Sub;
  } else {
    Right = valueOf(X, I.Operands[1]);
  }
  if (isComparison(Kind))
    return compare(X, Kind, Left, Right);
  if (Type.isFloat())
    return computeReal(X, Kind, Left, Right);
  Left = usable(X, Left, {});
  Right = usable(X, Right, {});
  if (Left.target() || Right.target())
    return computeAddress(X, Kind, Left, Right);
  if (!Left.isNumber() || !Right.isNumber() || !Type.isInteger())
    return X.Memory.lost("its operands are not followed");

  const Term *Exact = arithmetic(X, Kind, Type, Left.Is, Right.Is);
  const bool Grows = Kind <= Operator::Mul || Kind == Operator::Shl;
  // The search for overflows has to see a product of the inputs that it chose.
  const bool StaysExact = X.trace() && X.trace()->Shape.HasChosenInputs &&
                          Kind == Operator::Mul && Type.size() == 4;
  const Term *Reduced =
      (Exact->isConstant() && !StaysExact) || (Grows && !Type->IsSigned)
          ? X.Memory.fit(Exact, Type)
          : Exact;
  if (X.trace())
    return Reduced;
  return X.Memory.with(Reduced, [&](Provenance &New) {
    New.Origin = X.Memory.here();
    inherit(New, Kind, Left, Right);
    if (overflows(Exact, Reduced, Type))
      New.Overflow = X.Memory.At;
    // A factor that no witness can choose would hide the product so far.
    if (Kind == Operator::Mul && Type.size() == 4 && Exact->has(OnParameter) &&
        !(New.Narrow && mentions(Exact, isOtherUnknown)))
      New.Narrow =
          X.Memory.keep(NarrowResult{X.Memory.At, Exact, Type->IsSigned});
    if (Kind == Operator::Div && !X.Device)
      New.Divided = X.Memory.keep(Division{X.Memory.At, Left.Is, Right.Is});
  });
}

} // namespace cudalint::execute
