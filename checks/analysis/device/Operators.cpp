#include "checks/analysis/device/Executor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::device {
namespace {

constexpr size_t MostBounds = 16;

/// Sums and products may be reduced once, at the end.
const Term *unwrapped(const Term *Value, int64_t Bits) {
  return Value->Kind == Op::Wrap && std::abs(Value->Tag) >= Bits ? Value->left()
                                                                 : Value;
}

bool isBlockOffset(const Term *Value) {
  return Value->Kind == Op::Mul && Value->left()->Kind == Op::Block &&
         Value->right()->Kind == Op::Extent;
}

bool holdsProduct(const Term *Value) {
  bool Found = false;
  walk(Value, [&](const Term *Each) {
    Found |= Each->Kind == Op::Mul;
    return Each->Kind == Op::Add || Each->Kind == Op::Wrap;
  });
  return Found;
}

} // namespace

const Term *Executor::fit(const Term *Value, QualType Type) {
  if (Type->isBooleanType())
    return Make.truth(Value);
  if (!Type->isIntegralOrEnumerationType())
    return Value;
  const unsigned Bits = AST.getIntWidth(Type);
  return Bits > 64
             ? Value
             : Make.wrap(Value, Bits, Type->isSignedIntegerOrEnumerationType());
}

void Executor::noteWidening(const Expr *Narrow, const Term *Value,
                            int64_t CastSize) {
  const QualType Type = Narrow->getType();
  if (!Type->isIntegerType() || sizeOf(Type) != 4)
    return;
  const Term *Exact = unwrapped(Value, 32);
  const Range Limits = Range::ofInteger(32, Type->isSignedIntegerType());
  if (Exact->Bounds.High > Limits.High && !Exact->has(OnData | OnUnknown) &&
      holdsProduct(Exact)) {
    Event &Added = emit(Event::Widening, Narrow, nullptr, Exact);
    Added.Result = Value;
    Added.Size = CastSize;
  }
}

const Term *Executor::advance(const Term *Pointer, QualType Element,
                              const Term *Index) {
  return Make.add(Pointer, Make.multiply(unwrapped(Index, 64),
                                         Make.constant(sizeOf(Element))));
}

const Term *Executor::compare(BinaryOperatorKind Kind, const Term *Left,
                              const Term *Right) {
  const bool ForEquality = Kind == BO_EQ || Kind == BO_NE;
  if (ForEquality && (Left->is(0) || Right->is(0))) {
    const Term *Differ = Make.truth(Left->is(0) ? Right : Left);
    return Kind == BO_NE ? Differ : Make.negate(Differ);
  }
  if (Left->Target != Right->Target)
    return Make.truth(Make.unknown());
  Left = Make.offset(Left);
  Right = Make.offset(Right);
  if (Kind == BO_GT || Kind == BO_LE)
    std::swap(Left, Right);
  if (!ForEquality && Left->has(OnBlock) && !Right->has(OnBlock | OnThread) &&
      Run.Bounds.size() < MostBounds)
    Run.Bounds.emplace_back(Left, Right);
  const Term *Holds =
      Make.binary(ForEquality ? Op::Equal : Op::Less, Left, Right);
  return Kind == BO_EQ || Kind == BO_LT || Kind == BO_GT ? Holds
                                                         : Make.negate(Holds);
}

const Term *Executor::arithmetic(BinaryOperatorKind Kind, QualType Type,
                                 const Term *Left, const Term *Right,
                                 const Expr *At) {
  if (Type->isPointerType())
    return advance(Left, Type->getPointeeType(),
                   Kind == BO_Sub
                       ? Make.multiply(unwrapped(Right, 64), Make.constant(-1))
                       : Right);
  if (!Type->isIntegralOrEnumerationType())
    return Make.apply(Kind, Left, Right);

  // Signed overflow is undefined, so only unsigned results are reduced.
  const bool Wraps = Type->isUnsignedIntegerOrEnumerationType();
  const int64_t Bits = Wraps ? AST.getIntWidth(Type) : 128;
  const Term *A = unwrapped(Left, Bits), *B = unwrapped(Right, Bits);
  const auto Reduced = [&](const Term *Exact) {
    return Wraps || Exact->isConstant() ? fit(Exact, Type) : Exact;
  };
  Run.KnowsOfWarps |=
      Left->has(OnIndex) && ((Kind == BO_Div && Right->is(WarpSize)) ||
                             (Kind == BO_Shr && Right->is(5)));
  switch (Kind) {
  case BO_Add:
    if (isBlockOffset(B))
      std::swap(A, B);
    if (isBlockOffset(unwrapped(A, 32)) && B->Kind == Op::Thread)
      emit(Event::IndexSum, At, B, unwrapped(A, 32));
    return Reduced(Make.add(A, B));
  case BO_Sub:
    return Reduced(Make.subtract(A, B));
  case BO_Mul:
    return Reduced(Make.multiply(A, B));
  case BO_Shl:
    if (Right->isConstant() && Right->Bounds.within({0, 63}))
      return Reduced(
          Make.multiply(A, Make.constant(Number(1) << int(Right->Bounds.Low))));
    return fit(Make.binary(Op::Shl, Left, Right), Type);
  case BO_Div:
    return Make.binary(Op::Div, Left, Right);
  case BO_Rem:
    return Make.binary(Op::Rem, Left, Right);
  case BO_Shr:
    return Make.binary(Op::Shr, Left, Right);
  case BO_And:
    return Make.binary(Op::And, Left, Right);
  case BO_Or:
    return Make.binary(Op::Or, Left, Right);
  case BO_Xor:
    return Make.binary(Op::Xor, Left, Right);
  default:
    return Make.unknown();
  }
}

const Term *Executor::logical(const BinaryOperator &Operator) {
  const bool IsAnd = Operator.getOpcode() == BO_LAnd;
  const Term *Left = condition(Operator.getLHS());
  const llvm::SaveAndRestore Entry(Here);
  Here = Run.extend(Here, IsAnd ? Left : Make.negate(Left), Operator.getLHS());
  if (!Here)
    return Make.constant(!IsAnd);
  const Term *Right = condition(Operator.getRHS());
  return IsAnd ? Make.both(Left, Right) : Make.either(Left, Right);
}

const Term *Executor::binary(const BinaryOperator &Operator) {
  if (Operator.isLogicalOp())
    return logical(Operator);
  const Expr *First = Operator.getLHS(), *Second = Operator.getRHS();
  if (Operator.getOpcode() == BO_Assign) {
    const Term *Value = evaluate(Second);
    const Term *Address = evaluate(First);
    store(Address, First->getType(), Value, First);
    return Address;
  }

  const Term *Left = evaluate(First);
  const Term *Right = evaluate(Second);
  if (Operator.isCommaOp())
    return Right;
  if (Operator.isPtrMemOp()) {
    clobber(Left, /*ForGood=*/true);
    return Make.unknown();
  }
  if (Operator.isRelationalOp() || Operator.isEqualityOp())
    return compare(Operator.getOpcode(), Left, Right);
  if (First->getType()->isPointerType() && Second->getType()->isPointerType()) {
    if (!Left->Target || Left->Target != Right->Target)
      return Make.unknown();
    return Make.binary(
        Op::Div, Make.subtract(Make.offset(Left), Make.offset(Right)),
        Make.constant(sizeOf(First->getType()->getPointeeType())));
  }
  if (Second->getType()->isPointerType())
    std::swap(Left, Right);
  else if (Left->Target && Left->Target->Where == Space::Global)
    noteWidening(Second, Right);
  return arithmetic(Operator.getOpcode(), Operator.getType(), Left, Right,
                    &Operator);
}

const Term *Executor::update(const CompoundAssignOperator &Operator) {
  const Expr *Written = Operator.getLHS();
  const QualType Type = Written->getType();
  const QualType Wide = Operator.getComputationResultType();
  const Term *Right = evaluate(Operator.getRHS());
  const Term *Address = evaluate(Written);
  const Term *Old = load(Address, Type, Written);
  const bool Converts = !AST.hasSameUnqualifiedType(Type, Wide);
  const Term *New = arithmetic(
      BinaryOperator::getOpForCompoundAssignment(Operator.getOpcode()), Wide,
      Converts ? fit(Old, Wide) : Old, Right, &Operator);
  store(Address, Type, Converts ? fit(New, Type) : New, Written);
  return Address;
}

const Term *Executor::unary(const UnaryOperator &Operator) {
  const Expr *Written = Operator.getSubExpr();
  const QualType Type = Written->getType();
  const Term *Value = evaluate(Written);
  if (Operator.isIncrementDecrementOp()) {
    const Term *Old = load(Value, Type, Written);
    const Term *New = arithmetic(Operator.isIncrementOp() ? BO_Add : BO_Sub,
                                 Type, Old, Make.constant(1), &Operator);
    store(Value, Type, New, Written);
    return Operator.isPrefix() ? Value : Old;
  }
  switch (Operator.getOpcode()) {
  case UO_Deref:
  case UO_AddrOf:
  case UO_Plus:
  case UO_Extension:
    return Value;
  case UO_Minus:
    return arithmetic(BO_Sub, Type, Make.constant(0), Value, &Operator);
  case UO_Not:
    return arithmetic(BO_Sub, Type, Make.constant(-1), Value, &Operator);
  case UO_LNot:
    return Make.negate(Make.truth(Value));
  default:
    return Make.unknown();
  }
}

} // namespace cudalint::device
