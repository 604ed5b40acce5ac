// Names, members, casts and choices.

#include "checks/analysis/host/Interpreter.h"

using namespace clang;

namespace cudalint::host {

static Value numberOf(const llvm::APSInt &Constant, const Expr &At) {
  return Value::number(Constant.extOrTrunc(64).getSExtValue(),
                       At.getBeginLoc());
}

/// Only literals that a small fraction holds exactly matter for sizes.
static Value ratioOf(const FloatingLiteral &Literal) {
  constexpr double Largest = 1e15;
  const double Exact = Literal.getValueAsApproximateDouble();
  for (const int64_t Denominator : {1, 1024})
    if (const double Scaled = Exact * Denominator;
        Scaled < Largest && Scaled == static_cast<int64_t>(Scaled))
      return {Value::Ratio, static_cast<int64_t>(Scaled), Denominator};
  return {};
}

Value Interpreter::evaluate(const Expr *Code) {
  if (!step())
    return {};
  Code = Code->IgnoreParens();
  const QualType Type = Code->getType();
  if (Code->isPRValue() && isAggregate(Type)) {
    const Value Made = temporary(Type, Code->getBeginLoc());
    initialise(Made, Type, Code);
    if (Type.isDestructedType())
      Cleanups.push_back({Made, Type, Code->getBeginLoc()});
    return Made;
  }
  if (const auto *Cast = dyn_cast<CastExpr>(Code))
    return evaluateCast(*Cast);
  if (const auto *Call = dyn_cast<CallExpr>(Code))
    return evaluateCall(*Call);

  switch (Code->getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return evaluateName(*cast<DeclRefExpr>(Code));
  case Stmt::MemberExprClass:
    return evaluateMember(*cast<MemberExpr>(Code));
  case Stmt::IntegerLiteralClass:
    return numberOf(llvm::APSInt(cast<IntegerLiteral>(Code)->getValue()),
                    *Code);
  case Stmt::FloatingLiteralClass:
    return ratioOf(*cast<FloatingLiteral>(Code));
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::ImplicitValueInitExprClass:
    return Value::number(0, Code->getBeginLoc());
  case Stmt::StringLiteralClass:
  case Stmt::PredefinedExprClass:
    return Value::pointer(
        World.discover(onDevice() ? Space::Device : Space::Host));
  case Stmt::CXXThisExprClass:
    return Top->This;
  case Stmt::UnaryOperatorClass:
    return evaluateUnary(*cast<UnaryOperator>(Code));
  case Stmt::BinaryOperatorClass:
  case Stmt::CompoundAssignOperatorClass:
    return evaluateBinary(*cast<BinaryOperator>(Code));
  case Stmt::UnaryExprOrTypeTraitExprClass:
    return evaluateSizeof(*cast<UnaryExprOrTypeTraitExpr>(Code));
  case Stmt::ArraySubscriptExprClass: {
    const auto *Subscript = cast<ArraySubscriptExpr>(Code);
    const Value Base = evaluate(Subscript->getBase());
    return displace(Base, evaluate(Subscript->getIdx()), Type, *Code);
  }
  case Stmt::ConditionalOperatorClass:
  case Stmt::BinaryConditionalOperatorClass:
    return evaluateConditional(*cast<AbstractConditionalOperator>(Code));
  case Stmt::MaterializeTemporaryExprClass: {
    const auto *Kept = cast<MaterializeTemporaryExpr>(Code);
    const Value Made = temporary(Type, Code->getBeginLoc());
    initialise(Made, Type, Kept->getSubExpr());
    if (Type.isDestructedType())
      Cleanups.push_back({Made, Type, Code->getBeginLoc(),
                          Kept->getExtendingDecl() != nullptr});
    return Made;
  }
  case Stmt::CompoundLiteralExprClass: {
    const Value Made = temporary(Type, Code->getBeginLoc());
    initialise(Made, Type, cast<CompoundLiteralExpr>(Code)->getInitializer());
    return Code->isPRValue() ? peek(Made, Type) : Made;
  }
  case Stmt::ConstantExprClass:
    if (const auto *Folded = cast<ConstantExpr>(Code);
        Folded->hasAPValueResult() && Folded->getAPValueResult().isInt())
      return numberOf(Folded->getResultAsAPSInt(), *Code);
    [[fallthrough]];
  case Stmt::ExprWithCleanupsClass:
    return evaluate(cast<FullExpr>(Code)->getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return evaluate(cast<SubstNonTypeTemplateParmExpr>(Code)->getReplacement());
  case Stmt::CXXDefaultArgExprClass:
    return evaluate(cast<CXXDefaultArgExpr>(Code)->getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return evaluate(cast<CXXDefaultInitExpr>(Code)->getExpr());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return evaluate(cast<CXXRewrittenBinaryOperator>(Code)->getSemanticForm());
  case Stmt::OpaqueValueExprClass:
    return Top->Opaque.lookup(cast<OpaqueValueExpr>(Code));
  case Stmt::InitListExprClass:
    if (const auto *List = cast<InitListExpr>(Code); List->getNumInits() > 0)
      return evaluate(List->getInit(0));
    return Value::number(0, Code->getBeginLoc());
  case Stmt::CXXNewExprClass:
    return evaluateNew(*cast<CXXNewExpr>(Code));
  case Stmt::CXXDeleteExprClass: {
    const auto *Delete = cast<CXXDeleteExpr>(Code);
    deleteObject(evaluate(Delete->getArgument()), Delete->getDestroyedType(),
                 Delete->isArrayForm(), Delete, Delete->getBeginLoc());
    return {};
  }
  case Stmt::CXXThrowExprClass:
    World.Now = State();
    return {};
  case Stmt::StmtExprClass: {
    const CompoundStmt *Block = cast<StmtExpr>(Code)->getSubStmt();
    for (const Stmt *Each : Block->body())
      if (Each == Block->body_back() && isa<Expr>(Each))
        return evaluate(cast<Expr>(Each));
      else
        execute(Each);
    return {};
  }
  case Stmt::PseudoObjectExprClass:
    if (const auto *Property = dyn_cast<MSPropertyRefExpr>(
            cast<PseudoObjectExpr>(Code)->getSyntacticForm()->IgnoreParens()))
      if (std::optional<Value> Known = threadCoordinate(
              *Property->getBaseExpr(), Property->getPropertyDecl()->getName()))
        return *Known;
    return unknown(Type, Integer::Lost);
  default:
    return evaluateUnknown(*Code);
  }
}

Value Interpreter::evaluateUnknown(const Expr &Code) {
  Expr::EvalResult Folded;
  if (Code.isPRValue() && Code.getType()->isIntegralOrEnumerationType() &&
      !Code.isValueDependent() && Code.EvaluateAsInt(Folded, AST))
    return numberOf(Folded.Val.getInt(), Code);
  if (!isa<CXXTypeidExpr, CXXNoexceptExpr>(Code))
    for (const Stmt *Child : Code.children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        World.escape(evaluate(Operand));
  return Code.isPRValue() ? unknown(Code.getType(), Integer::Lost) : Value();
}

Value Interpreter::evaluateName(const DeclRefExpr &Name) {
  const ValueDecl *Named = Name.getDecl();
  if (const auto *Constant = dyn_cast<EnumConstantDecl>(Named))
    return numberOf(Constant->getInitVal(), Name);
  if (const auto *Function = dyn_cast<FunctionDecl>(Named)) {
    Value Code{Value::Function, 0, 1, Name.getLocation()};
    Code.Code = Function;
    Code.TakenOnDevice = onDevice();
    return Code;
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(Named);
      Binding && Binding->getBinding() && !Top->Variables.contains(Binding))
    return evaluate(Binding->getBinding());
  return addressOf(*Named);
}

Value Interpreter::evaluateMember(const MemberExpr &Member) {
  const ValueDecl *Named = Member.getMemberDecl();
  if (onDevice())
    if (std::optional<Value> Known =
            threadCoordinate(*Member.getBase(), plainName(*Named))) {
      const Value Holder = temporary(Member.getType(), Member.getBeginLoc());
      poke(Holder, Member.getType(), *Known);
      return Member.isPRValue() ? *Known : Holder;
    }
  const Value Base = evaluate(Member.getBase());
  if (const auto *Constant = dyn_cast<EnumConstantDecl>(Named))
    return numberOf(Constant->getInitVal(), Member);
  const auto *Field = dyn_cast<FieldDecl>(Named);
  if (!Field)
    return addressOf(*Named);
  Value Address = member(Base, *Field);
  if (Field->getType()->isReferenceType() || Member.isPRValue())
    return load(Address, Field->getType(), &Member);
  return Address;
}

Value Interpreter::toBase(Value Address, const CastExpr &Cast) {
  const bool Upwards = Cast.getCastKind() != CK_BaseToDerived;
  QualType Derived = Upwards ? Cast.getSubExpr()->getType() : Cast.getType();
  if (Derived->isPointerType())
    Derived = Derived->getPointeeType();
  for (const CXXBaseSpecifier *Base : Cast.path()) {
    const std::optional<int64_t> Offset =
        baseOffset(Derived->getAsCXXRecordDecl(), *Base);
    if (!Offset) {
      if (Address.Target)
        Address.Target->Escaped = Address.Target->Aliased = true;
      return Address;
    }
    Address = Address.plus(Upwards ? *Offset : -*Offset);
    Derived = Base->getType();
  }
  return Address;
}

Value Interpreter::evaluateCast(const CastExpr &Cast) {
  const Expr *Operand = Cast.getSubExpr();
  const QualType To = Cast.getType();
  // Reading each arm by itself keeps a choice from aliasing two variables.
  if (const auto *Choice =
          dyn_cast<ConditionalOperator>(Operand->IgnoreParens());
      Choice && Cast.getCastKind() == CK_LValueToRValue)
    return loadChoice(*Choice);
  Value From = evaluate(Operand);
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
  case CK_LValueToRValueBitCast:
    return load(From, Operand->getType(), Operand);
  case CK_ArrayToPointerDecay:
    From.Pointee = elementOf(Operand->getType());
    return From;
  case CK_BitCast:
    if (To->isPointerType() && elementOf(To->getPointeeType()) &&
        (!From.Pointee || From.Pointee->isCharType()))
      From.Pointee = elementOf(To->getPointeeType());
    return To->isPointerType() ? From : Value();
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return toBase(From, Cast);
  case CK_NullToPointer:
    return Value::number(0, Operand->getBeginLoc());
  case CK_PointerToIntegral:
    return From.Target ? From : unknown(To);
  case CK_IntegralToPointer:
    return typed({From,
                  From.isNumber() ? From.Amount.hash() : World.newIdentity(),
                  true},
                 To);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_FloatingToBoolean:
  case CK_IntegralCast:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_FloatingCast:
    return convert(From, To, Cast);
  case CK_NoOp:
  case CK_LValueBitCast:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
    return From;
  case CK_ToVoid:
    return {};
  default:
    if (From.Target)
      From.Target->Escaped = From.Target->Aliased = true;
    return Cast.isPRValue() ? unknown(To, Integer::Lost) : Value();
  }
}

Value Interpreter::either(State Otherwise, QualType Type,
                          llvm::function_ref<Value(bool)> Evaluate) {
  if (!Otherwise.Reachable)
    return Evaluate(true);
  if (!World.Now.Reachable) {
    World.Now = std::move(Otherwise);
    return Evaluate(false);
  }
  // A slot lets the join of the states join the two values as well.
  const Value Slot = temporary(Type, {});
  auto Follow = [&](bool First) {
    const Value Result = Evaluate(First);
    World.store(Slot, SlotSize, Result);
  };
  Follow(true);
  std::swap(Otherwise, World.Now);
  Follow(false);
  World.join(std::move(Otherwise));
  return typed(World.load(Slot, SlotSize), Type);
}

Value Interpreter::evaluateConditional(
    const AbstractConditionalOperator &Choice, const Value *Into) {
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(&Choice)) {
    const Value Common = evaluate(Short->getCommon());
    Top->Opaque[Short->getOpaqueValue()] = Common;
  }
  const QualType Type = Choice.isPRValue() ? Choice.getType() : AST.VoidPtrTy;
  auto Arm = [&](bool First) {
    return First ? Choice.getTrueExpr() : Choice.getFalseExpr();
  };
  State Otherwise = branch(Choice.getCond());
  return either(std::move(Otherwise), Type, [&](bool First) {
    if (!Into)
      return evaluate(Arm(First));
    initialise(*Into, Type, Arm(First));
    return Value();
  });
}

Value Interpreter::loadChoice(const Expr &Lvalue) {
  const auto *Choice =
      dyn_cast<ConditionalOperator>(Lvalue.IgnoreParenNoopCasts(AST));
  if (!Choice)
    return load(evaluate(&Lvalue), Lvalue.getType(), &Lvalue);
  State Otherwise = branch(Choice->getCond());
  return either(std::move(Otherwise), Lvalue.getType(), [&](bool First) {
    return loadChoice(First ? *Choice->getTrueExpr() : *Choice->getFalseExpr());
  });
}

Value Interpreter::evaluateLogical(const Expr &Condition) {
  State Otherwise = branch(&Condition);
  return either(std::move(Otherwise), AST.IntTy,
                [](bool Holds) { return Value::number(Holds); });
}

} // namespace cudalint::host
