#include "checks/analysis/device/Executor.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::device {

constexpr unsigned MaxNesting = 400;

/// Op::Symbol stands for gridDim.
static std::optional<Op> builtinKind(const ValueDecl &Variable) {
  if (!Variable.getIdentifier() ||
      !Variable.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Op>>(Variable.getName())
      .Case("threadIdx", Op::Thread)
      .Case("blockIdx", Op::Block)
      .Case("blockDim", Op::Extent)
      .Case("gridDim", Op::Symbol)
      .Default(std::nullopt);
}

const Term *Executor::integer(const llvm::APSInt &Value) {
  if (Value.getBitWidth() > 64)
    return Make.unknown();
  return Make.constant(Value.isSigned() ? Number(Value.getSExtValue())
                                        : Number(Value.getZExtValue()));
}

const Term *Executor::evaluate(const Expr *E) {
  const llvm::SaveAndRestore Depth(Nesting, Nesting + 1);
  if (Nesting > MaxNesting) {
    Run.Exhausted = true;
    abandon();
  }
  if (!E || !step())
    return Make.unknown();

  switch (E->getStmtClass()) {
  case Stmt::ImplicitCastExprClass:
  case Stmt::CStyleCastExprClass:
  case Stmt::CXXFunctionalCastExprClass:
  case Stmt::CXXStaticCastExprClass:
  case Stmt::CXXReinterpretCastExprClass:
  case Stmt::CXXConstCastExprClass:
    return convert(*cast<CastExpr>(E));
  case Stmt::DeclRefExprClass:
    return variable(*cast<DeclRefExpr>(E));
  case Stmt::MemberExprClass:
    return member(*cast<MemberExpr>(E));
  case Stmt::IntegerLiteralClass:
    return integer(llvm::APSInt(cast<IntegerLiteral>(E)->getValue()));
  case Stmt::FloatingLiteralClass:
    return Make.apply(llvm::bit_cast<int64_t>(
        cast<FloatingLiteral>(E)->getValueAsApproximateDouble()));
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
    return Make.constant(0);
  case Stmt::CXXThisExprClass:
    return Top->This ? Top->This : Make.unknown();
  case Stmt::ParenExprClass:
    return evaluate(cast<ParenExpr>(E)->getSubExpr());
  case Stmt::ExprWithCleanupsClass:
    return evaluate(cast<FullExpr>(E)->getSubExpr());
  case Stmt::CXXBindTemporaryExprClass:
    return evaluate(cast<CXXBindTemporaryExpr>(E)->getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return evaluate(cast<SubstNonTypeTemplateParmExpr>(E)->getReplacement());
  case Stmt::CXXDefaultArgExprClass:
    return evaluate(cast<CXXDefaultArgExpr>(E)->getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return evaluate(cast<CXXDefaultInitExpr>(E)->getExpr());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return evaluate(cast<CXXRewrittenBinaryOperator>(E)->getSemanticForm());
  case Stmt::MaterializeTemporaryExprClass: {
    const Expr *Inner = cast<MaterializeTemporaryExpr>(E)->getSubExpr();
    const Term *Value = evaluate(Inner);
    return E->getType()->isScalarType() ? hold(Value, E->getType()) : Value;
  }
  case Stmt::UnaryOperatorClass:
    return unary(*cast<UnaryOperator>(E));
  case Stmt::BinaryOperatorClass:
    return binary(*cast<BinaryOperator>(E));
  case Stmt::CompoundAssignOperatorClass:
    return update(*cast<CompoundAssignOperator>(E));
  case Stmt::ConditionalOperatorClass:
    return choose(*cast<ConditionalOperator>(E), /*Loaded=*/false);
  case Stmt::ArraySubscriptExprClass: {
    const auto *Subscript = cast<ArraySubscriptExpr>(E);
    const Term *Base = evaluate(Subscript->getBase());
    const Term *Index = evaluate(Subscript->getIdx());
    if (Base->Target && Base->Target->Where == Space::Global)
      noteWidening(Subscript->getIdx(), Index);
    return advance(Base, E->getType(), Index);
  }
  case Stmt::CallExprClass:
  case Stmt::CXXMemberCallExprClass:
  case Stmt::CXXOperatorCallExprClass:
  case Stmt::UserDefinedLiteralClass:
  case Stmt::CUDAKernelCallExprClass:
    return call(*cast<CallExpr>(E));
  case Stmt::LambdaExprClass:
    return closure(*cast<LambdaExpr>(E));
  case Stmt::PseudoObjectExprClass:
    if (const auto *Property = dyn_cast<MSPropertyRefExpr>(
            cast<PseudoObjectExpr>(E)->getSyntacticForm()))
      if (const Term *Index = builtinField(
              Property->getBaseExpr(), Property->getPropertyDecl()->getName()))
        return Index;
    return Make.unknown();
  case Stmt::InitListExprClass:
    if (const auto *List = cast<InitListExpr>(E); List->isTransparent())
      return evaluate(List->getInit(0));
    [[fallthrough]];
  case Stmt::CXXParenListInitExprClass:
  case Stmt::CXXConstructExprClass:
  case Stmt::CXXTemporaryObjectExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::ImplicitValueInitExprClass: {
    const Term *Address = allocate(E->getType());
    initialise(Address, E->getType(), E);
    return E->getType()->isScalarType() ? load(Address, E->getType(), nullptr)
                                        : Address;
  }
  case Stmt::StmtExprClass:
    run(cast<StmtExpr>(E)->getSubStmt());
    return Make.unknown();
  default:
    return evaluateOther(E);
  }
}

/// Constants, and what is not modelled.
const Term *Executor::evaluateOther(const Expr *E) {
  if (Expr::EvalResult Result; E->isPRValue() && E->EvaluateAsInt(Result, AST))
    return integer(Result.Val.getInt());
  for (const Stmt *Child : E->children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
      clobber(evaluate(Operand), /*ForGood=*/true);
  return Make.unknown();
}

const Term *Executor::condition(const Expr *E) {
  return Make.truth(evaluate(E));
}

const Term *Executor::variable(const DeclRefExpr &Use) {
  const ValueDecl *Named = Use.getDecl();
  if (const Term *Address = Top->Addresses.lookup(Named))
    return Address;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Named))
    return integer(Enumerator->getInitVal());
  if (const auto *Binding = dyn_cast<BindingDecl>(Named))
    return evaluate(Binding->getBinding());
  if (const auto *Variable = dyn_cast<VarDecl>(Named))
    return global(*Variable);
  return Make.unknown();
}

const Term *Executor::builtinField(const Expr *Object, StringRef Field) {
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Object))
    Object = Opaque->getSourceExpr();
  const auto *Use = dyn_cast<DeclRefExpr>(Object->IgnoreParenImpCasts());
  const std::optional<Op> Kind =
      Use ? builtinKind(*Use->getDecl()) : std::nullopt;
  const size_t Axis = StringRef("xyz").find(Field);
  return Kind && Axis != StringRef::npos ? builtin(*Kind, Axis) : nullptr;
}

const Term *Executor::builtinTriple(const ValueDecl &Variable) {
  const std::optional<Op> Kind = builtinKind(Variable);
  return Kind ? triple(*Kind) : nullptr;
}

const Term *Executor::member(const MemberExpr &Member) {
  const ValueDecl *Named = Member.getMemberDecl();
  if (const auto *Static = dyn_cast<VarDecl>(Named))
    return global(*Static);
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Named))
    return integer(Enumerator->getInitVal());
  const auto *Field = dyn_cast<FieldDecl>(Named);
  if (!Field)
    return Make.unknown();
  if (Field->getIdentifier() && Field->getName().size() == 1)
    if (const Term *Index = builtinField(Member.getBase(), Field->getName()))
      return hold(Index, Field->getType());

  const Term *Address = fieldOf(evaluate(Member.getBase()), *Field);
  if (Field->isBitField()) {
    clobber(Address, /*ForGood=*/true);
    return Make.unknown();
  }
  return Field->getType()->isReferenceType()
             ? load(Address, Field->getType(), &Member)
             : Address;
}

const Term *Executor::valueOf(const Expr *LValue) {
  const Expr *Bare = LValue->IgnoreParens();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Bare);
      Choice && Choice->isGLValue())
    return choose(*Choice, /*Loaded=*/true);
  const Term *Address = evaluate(LValue);
  if (Expr::EvalResult Result; !Address->Target &&
                               LValue->getType().isConstQualified() &&
                               LValue->EvaluateAsInt(Result, AST))
    return integer(Result.Val.getInt());
  return load(Address, LValue->getType(), LValue);
}

const Term *Executor::choose(const AbstractConditionalOperator &Choice,
                             bool Loaded) {
  const Term *Taken = condition(Choice.getCond());
  llvm::SaveAndRestore Entry(Here);
  const QualType Type = Choice.getType();
  const Term *Object =
      Type->isRecordType() && Choice.isPRValue() ? allocate(Type) : nullptr;
  const auto Arm = [&](const Term *Condition, const Expr *E) -> const Term * {
    Here = Run.extend(Entry.get(), Condition, Choice.getCond());
    if (!Here)
      return nullptr;
    if (!Object)
      return Loaded ? valueOf(E) : evaluate(E);
    initialise(Object, Type, E);
    return Object;
  };
  const Term *Then = Arm(Taken, Choice.getTrueExpr());
  const Term *Else = Arm(Make.negate(Taken), Choice.getFalseExpr());
  if (Then && Else)
    return Make.select(Taken, Then, Else);
  return Then ? Then : Else ? Else : Make.unknown();
}

const Term *Executor::baseClass(const CastExpr &Cast, const Term *Address) {
  const bool Down = Cast.getCastKind() == CK_BaseToDerived;
  const QualType From = (Down ? &Cast : Cast.getSubExpr())->getType();
  const CXXRecordDecl *Derived = From->isPointerType()
                                     ? From->getPointeeCXXRecordDecl()
                                     : From->getAsCXXRecordDecl();
  const Term *Offset = Make.constant(0);
  for (const CXXBaseSpecifier *Step : Cast.path()) {
    Offset = basePart(Offset, *Derived, Step->getType());
    Derived = Step->getType()->getAsCXXRecordDecl();
  }
  if (!Offset->isConstant())
    clobber(Address, /*ForGood=*/true);
  return Down ? Make.subtract(Address, Offset) : Make.add(Address, Offset);
}

const Term *Executor::convert(const CastExpr &Cast) {
  const Expr *Operand = Cast.getSubExpr();
  if (Cast.getCastKind() == CK_LValueToRValue)
    return Cast.getType()->isRecordType() ? evaluate(Operand)
                                          : valueOf(Operand);

  const Term *Value = evaluate(Operand);
  switch (Cast.getCastKind()) {
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
  case CK_NullToPointer:
  case CK_FloatingCast:
  case CK_ToVoid:
    return Value;
  case CK_IntegralCast:
    if (sizeOf(Cast.getType()) == 8)
      noteWidening(Operand, Value, 8);
    return fit(Value, Cast.getType());
  case CK_IntegralToBoolean:
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean:
    return Make.truth(Value);
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return typed(Make.apply(Cast.getCastKind(), Value), Cast.getType());
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return baseClass(Cast, Value);
  default:
    clobber(Value, /*ForGood=*/true);
    return Make.unknown();
  }
}

} // namespace cudalint::device
