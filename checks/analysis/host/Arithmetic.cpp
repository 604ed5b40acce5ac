// Operators on numbers and pointers.

#include "checks/analysis/host/Interpreter.h"

using namespace clang;

namespace cudalint::host {

static constexpr unsigned WordBits = 64, NarrowBits = 32;

Integer Interpreter::truth(const Value &Tested) {
  if (Tested.isNumber())
    return 1 - Integer::isZero(Tested.Amount);
  if (Tested.Is == Value::Function)
    return 1;
  if (!Tested.Target)
    return World.newInteger(Integer::Lost);
  if (Tested.Target->Is == Object::Foreign)
    return Integer::unknown(mix(2, Tested.Target->Id));
  return Tested.Second;
}

Value Interpreter::convert(Value From, QualType To, const Expr &At) {
  if (To->isBooleanType())
    return Value::number(1 - Integer::isZero(truth(From)), From.Origin);
  if (To->isRealFloatingType()) {
    if (onDevice() || !(From.isNumber() || From.Is == Value::Ratio))
      return {};
    From.Is = Value::Ratio;
    return From;
  }
  if (From.Target)
    return From;
  if (!To->isIntegralOrEnumerationType())
    return {};
  if (From.Is == Value::Ratio) {
    From.Is = Value::Number;
    if (!(From.Second == 1))
      From.Divided =
          &Divisions.emplace_back(Division{&At, From.Amount, From.Second});
    From.Amount = Integer::quotient(From.Amount, std::exchange(From.Second, 1));
  }
  if (!From.isNumber())
    return unknown(To, Integer::Lost);

  const unsigned Bits = AST.getIntWidth(To);
  if (const std::optional<int64_t> Exact = From.constant();
      Exact && Bits < WordBits) {
    From.Amount = To->isSignedIntegerOrEnumerationType()
                      ? llvm::SignExtend64(*Exact, Bits)
                      : *Exact & ((int64_t{1} << Bits) - 1);
    if (Bits == NarrowBits && *Exact > 0 && From.constant() != Exact)
      From.Overflow = &At;
  }
  return From;
}

Value Interpreter::evaluateSizeof(const UnaryExprOrTypeTraitExpr &Sizeof) {
  if (Sizeof.getKind() != UETT_SizeOf) {
    Expr::EvalResult Folded;
    return Sizeof.EvaluateAsInt(Folded, AST)
               ? Value::number(Folded.Val.getInt().getExtValue())
               : unknown(Sizeof.getType());
  }
  const int64_t Size = sizeOf(Sizeof.getTypeOfArgument().getNonReferenceType());
  Value Bytes = Value::number(Size > 0 ? Size : World.newInteger(Integer::Lost),
                              Sizeof.getBeginLoc());
  Bytes.Sizeof = &Sizeof;
  Bytes.SizeofPower = Size > 1;
  return Bytes;
}

Value Interpreter::displace(const Value &Base, const Value &Index,
                            QualType Element, const Expr &At) {
  const int64_t Size = Element->isVoidType() ? 1 : sizeOf(Element);
  if (!Index.isNumber() || Size == 0)
    return Base.plus(World.newInteger(Integer::Lost));
  if (Index.SizeofPower > 0 || Index.Amount.has(Integer::Pitch))
    tell(&Observer::onDisplacement, {&At, Base, Index, Element, Size});
  return Base.plus(Index.Amount * Size);
}

Value Interpreter::compare(BinaryOperatorKind Kind, const Value &Left,
                           const Value &Right, QualType Operands) {
  const bool IsEquality = Kind == BO_EQ || Kind == BO_NE;
  auto IsHuge = [&](const Value &Each) {
    return Operands->isUnsignedIntegerType() && Each.constant().value_or(0) < 0;
  };
  std::optional<Integer> Difference;
  if (Left.isNumber() && Right.isNumber()) {
    if (IsEquality || (!IsHuge(Left) && !IsHuge(Right)))
      Difference = Left.Amount - Right.Amount;
  } else if (Left.Target && Left.Target == Right.Target) {
    Difference = Left.Amount - Right.Amount;
  } else if (IsEquality && (Left.isNull() || Right.isNull())) {
    Difference = truth(Left.isNull() ? Right : Left);
  } else if (IsEquality && Left.Target && Right.Target &&
             Left.Target->Is != Object::Foreign &&
             Right.Target->Is != Object::Foreign) {
    Difference = 1;
  }
  if (!Difference)
    return Value::number(World.newInteger(Integer::Lost));

  switch (Kind) {
  case BO_EQ:
    return Value::number(Integer::isZero(*Difference));
  case BO_NE:
    return Value::number(1 - Integer::isZero(*Difference));
  case BO_GT:
    return Value::number(Integer::isPositive(*Difference));
  case BO_GE:
    return Value::number(Integer::isPositive(*Difference + 1));
  case BO_LT:
    return Value::number(Integer::isPositive(0 - *Difference));
  default:
    return Value::number(Integer::isPositive(1 - *Difference));
  }
}

static Integer apply(BinaryOperatorKind Kind, const Integer &A,
                     const Integer &B, bool IsUnsigned) {
  const bool Constants = A.constant() && B.constant();
  const bool Huge = IsUnsigned && (A.constant().value_or(0) < 0 ||
                                   B.constant().value_or(0) < 0);
  const bool Shifts = B.constant() && B.offset() >= 0 &&
                      B.offset() < static_cast<int64_t>(WordBits - 1);
  if (Kind == BO_Add)
    return A + B;
  if (Kind == BO_Sub)
    return A - B;
  if (Kind == BO_Mul)
    return A * B;
  if (Kind == BO_Div && !Huge)
    return Integer::quotient(A, B);
  if (Kind == BO_Rem && !Huge)
    return Integer::remainder(A, B);
  if (Kind == BO_Shl && Shifts)
    return A * (int64_t{1} << B.offset());
  if (Kind == BO_Shr && Shifts && A.constant().value_or(0) >= 0)
    return Integer::quotient(A, int64_t{1} << B.offset());
  if (Kind == BO_And && Constants)
    return A.offset() & B.offset();
  if (Kind == BO_Or && Constants)
    return A.offset() | B.offset();
  if (Kind == BO_Xor && Constants)
    return A.offset() ^ B.offset();
  return Integer::uninterpreted(Kind, A, B);
}

/// A key and a counter are often both unsigned, under different names.
static bool measureTheSame(QualType A, QualType B) {
  return elementOf(A) == elementOf(B) &&
         (!A->isUnsignedIntegerType() ||
          A.getUnqualifiedType() == B.getUnqualifiedType());
}

static void inherit(Value &Result, BinaryOperatorKind Kind, const Value &Left,
                    const Value &Right) {
  Result.Sizeof = Right.Sizeof ? Right.Sizeof : Left.Sizeof;
  Result.Overflow = Left.Overflow ? Left.Overflow : Right.Overflow;
  // The size of a key is also its number of digits or, times 8, of bits.
  auto CountsBits = [](const Value &Size, const Value &By) {
    return Size.Sizeof && Size.Origin == Size.Sizeof->getBeginLoc() &&
           !By.Sizeof && By.constant() == CHAR_BIT &&
           Size.Sizeof->getTypeOfArgument()->isIntegerType();
  };
  const bool OfOtherTypes = Left.SizeofPower > 0 && Right.SizeofPower > 0 &&
                            Left.Sizeof && Right.Sizeof &&
                            !measureTheSame(Left.Sizeof->getTypeOfArgument(),
                                            Right.Sizeof->getTypeOfArgument());
  if (Kind == BO_Mul && (CountsBits(Left, Right) || CountsBits(Right, Left)))
    Result.SizeofPower = 0;
  else if (Kind == BO_Mul)
    Result.SizeofPower = Left.SizeofPower + Right.SizeofPower - OfOtherTypes;
  else if (Kind == BO_Add || Kind == BO_Sub)
    Result.SizeofPower = std::max(Left.SizeofPower, Right.SizeofPower);
  else if (Kind == BO_Div)
    // Bytes over any number may be a count again.
    Result.SizeofPower = Left.SizeofPower - std::max(Right.SizeofPower, 1);
}

Value Interpreter::combineNumbers(BinaryOperatorKind Kind, const Value &Left,
                                  const Value &Right, QualType Type,
                                  const Expr &At) {
  Value Result = Value::number(
      apply(Kind, Left.Amount, Right.Amount, Type->isUnsignedIntegerType()),
      At.getExprLoc());
  inherit(Result, Kind, Left, Right);
  if (Kind == BO_Div && !onDevice())
    Result.Divided =
        &Divisions.emplace_back(Division{&At, Left.Amount, Right.Amount});
  return convert(std::move(Result), Type, At);
}

static Value combineRatios(BinaryOperatorKind Kind, const Value &Left,
                           const Value &Right) {
  Value Result{Value::Ratio};
  if (Kind == BO_Div) {
    Result.Amount = Left.Amount * Right.Second;
    Result.Second = Left.Second * Right.Amount;
  } else {
    Result.Amount = Kind == BO_Mul ? Left.Amount * Right.Amount
                                   : apply(Kind, Left.Amount * Right.Second,
                                           Right.Amount * Left.Second, false);
    Result.Second = Left.Second * Right.Second;
  }
  inherit(Result, Kind, Left, Right);
  return Result;
}

Value Interpreter::combine(BinaryOperatorKind Kind, const Value &Left,
                           const Value &Right, QualType Type, const Expr &At) {
  if (Type->isRealFloatingType())
    return Left.Is == Value::Ratio && Right.Is == Value::Ratio
               ? combineRatios(Kind, Left, Right)
               : Value();
  if (Type->isPointerType()) {
    Value Index = Right;
    if (Kind == BO_Sub)
      Index.Amount = 0 - Index.Amount;
    return displace(Left, Index, Type->getPointeeType(), At);
  }
  if (Left.isNumber() && Right.isNumber())
    return combineNumbers(Kind, Left, Right, Type, At);
  // An address that is kept in an integer.
  if (Left.Target && Right.isNumber() && Kind == BO_Add)
    return Left.plus(Right.Amount);
  for (const Value *Each : {&Left, &Right})
    if (Each->Target && Kind != BO_Rem)
      Each->Target->Escaped = true;
  return unknown(Type, Integer::Lost);
}

Value Interpreter::evaluateBinary(const BinaryOperator &Operator) {
  const Expr *First = Operator.getLHS(), *Second = Operator.getRHS();
  const BinaryOperatorKind Kind = Operator.getOpcode();
  if (Operator.isLogicalOp())
    return evaluateLogical(Operator);
  if (Operator.isPtrMemOp() || Kind == BO_Cmp)
    return evaluateUnknown(Operator);

  if (Operator.isAssignmentOp()) {
    Value Stored = evaluate(Second);
    Value Address = evaluate(First);
    const QualType Type = First->getType();
    if (isAggregate(Type)) {
      copyObject(Address, Stored, Type, First);
      return Address;
    }
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&Operator)) {
      const QualType Wide = Compound->getComputationResultType();
      auto As = [&](const Value &Each, QualType To) {
        return To->isPointerType() ? Each : convert(Each, To, Operator);
      };
      Stored = As(combine(BinaryOperator::getOpForCompoundAssignment(Kind),
                          As(load(Address, Type, First), Wide), Stored, Wide,
                          Operator),
                  Type);
    }
    store(Address, Type, Stored, First);
    return Operator.isPRValue() ? Stored : Address;
  }

  Value Left = evaluate(First), Right = evaluate(Second);
  if (Kind == BO_Comma)
    return Right;
  if (Operator.isComparisonOp())
    return compare(Kind, Left, Right, First->getType());
  if (Second->getType()->isPointerType() && Kind == BO_Sub) {
    const int64_t Size = sizeOf(Second->getType()->getPointeeType());
    if (!Left.Target || Left.Target != Right.Target || Size == 0)
      return unknown(Operator.getType(), Integer::Lost);
    return Value::number(Integer::quotient(Left.Amount - Right.Amount, Size));
  }
  if (Second->getType()->isPointerType())
    std::swap(Left, Right);
  return combine(Kind, Left, Right, Operator.getType(), Operator);
}

Value Interpreter::evaluateUnary(const UnaryOperator &Operator) {
  const Expr *Operand = Operator.getSubExpr();
  const QualType Type = Operator.getType();
  Value Given = evaluate(Operand);
  if (Operator.isIncrementDecrementOp()) {
    Value Old = load(Given, Operand->getType(), Operand);
    const Value New = combine(Operator.isIncrementOp() ? BO_Add : BO_Sub, Old,
                              Value::number(1), Type, Operator);
    store(Given, Operand->getType(), New, Operand);
    if (Operator.isPostfix())
      return Old;
    return Operator.isPRValue() ? New : Given;
  }
  switch (Operator.getOpcode()) {
  case UO_AddrOf:
    Given.Pointee = elementOf(Operand->getType());
    return Given.Is == Value::Unknown ? unknown(Type, Integer::Lost) : Given;
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return Given;
  case UO_LNot:
    return Value::number(Integer::isZero(truth(Given)));
  case UO_Minus:
    return combine(BO_Sub, convert(Value::number(0), Type, Operator), Given,
                   Type, Operator);
  case UO_Not:
    return combine(BO_Sub, Value::number(-1), Given, Type, Operator);
  default:
    return Operator.isPRValue() ? unknown(Type, Integer::Lost) : Value();
  }
}

} // namespace cudalint::host
