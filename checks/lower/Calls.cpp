#include "checks/lower/Constructs.h"
#include "checks/lower/Cuda.h"

using namespace clang;

namespace cudalint::lower {

Operand argument(Frame &F, const Expr &Code) {
  Operand Value = evaluate(F, Code);
  Value.IsDefault = isa<CXXDefaultArgExpr>(Code);
  if (!Value.IsDefault && Value.Span != F.B.At)
    F.C.Places.spell(Value.Span, Code);
  return Value;
}

Operand forwardParameters(Frame &F, ir::FunctionId Callee, Operand Object,
                          Operand Into, QualType Result) {
  SmallVector<Operand> Operands = {F.function(Callee), Into};
  if (F.M[Callee].Kind != ir::FunctionKind::Free)
    Operands.push_back(Object);
  for (const ParmVarDecl *Each : F.Source->parameters()) {
    const Operand Address = F.Variables.lookup(Each);
    Operands.push_back(isAggregate(Each->getType()) ? Address
                                                    : F.load(Address));
  }
  return F.call(Operands, Result);
}

/// A call that only gives back its first argument.
static bool isIdentity(const CallExpr &Code, const FunctionDecl &Callee) {
  switch (Callee.getBuiltinID()) {
  case Builtin::BImove:
  case Builtin::BImove_if_noexcept:
  case Builtin::BIforward:
  case Builtin::BIas_const:
  case Builtin::BIaddressof:
  case Builtin::BI__addressof:
  case Builtin::BI__builtin_addressof:
  case Builtin::BI__builtin_launder:
  case Builtin::BI__builtin_expect:
  case Builtin::BI__builtin_expect_with_probability:
  case Builtin::BI__builtin_assume_aligned:
  case Builtin::BI__builtin_unpredictable:
    return Code.getNumArgs() > 0;
  default:
    return false;
  }
}

/// The compiler never evaluates the condition, so it must change nothing.
static void assumeTrue(Frame &F, const Expr &Condition) {
  if (Condition.HasSideEffects(F.AST, /*IncludePossibleEffects=*/false))
    return;
  const ir::BlockId Holds = F.B.newBlock(), Fails = F.B.newBlock();
  branchOn(F, Condition, Holds, Fails);
  F.B.resume(Fails);
  F.B.end(Opcode::Unreachable);
  F.B.resume(Holds);
}

/// No body will be there to run, or there is no argument to make it differ.
static bool isWorthFolding(const CallExpr &Code, const FunctionDecl &Callee) {
  if (!Code.getType()->isIntegralOrEnumerationType() && Code.getNumArgs() > 0)
    return false;
  if (!Callee.isConstexpr())
    return Callee.getBuiltinID() != 0;
  return Code.isPRValue() && (Code.getNumArgs() == 0 || !isUserCode(Callee));
}

/// The outcome of typeid(A) == typeid(B), if the types alone decide it.
static std::optional<bool> compareTypes(const CallExpr &Code, ASTContext &AST) {
  const auto *Infix = dyn_cast<CXXOperatorCallExpr>(&Code);
  if (!Infix || (Infix->getOperator() != OO_EqualEqual &&
                 Infix->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  SmallVector<QualType, 2> Types;
  for (const Expr *Each : Code.arguments()) {
    const auto *Id = dyn_cast<CXXTypeidExpr>(Each->IgnoreParenImpCasts());
    if (!Id || Id->isPotentiallyEvaluated())
      return std::nullopt;
    Types.push_back(Id->isTypeOperand() ? Id->getTypeOperand(AST)
                                        : Id->getExprOperand()->getType());
  }
  return AST.hasSameUnqualifiedType(Types[0], Types[1]) ==
         (Infix->getOperator() == OO_EqualEqual);
}

static bool isPlainAssignment(const CXXMethodDecl &Method) {
  return Method.isTrivial() && (Method.isCopyAssignmentOperator() ||
                                Method.isMoveAssignmentOperator());
}

namespace {

/// What a call runs, and on which object.
struct Target {
  const Expr *Object = nullptr;
  /// The pointer that is called, if no function is named.
  const Expr *Pointer = nullptr;
  const FunctionDecl *Named = nullptr;
  bool MayDispatch = false;
  ArrayRef<const Expr *> Arguments;
};

} // namespace

static Target targetOf(const CallExpr &Code) {
  Target Found{.Named = Code.getDirectCallee(),
               .Arguments = {Code.getArgs(), Code.getNumArgs()}};
  const Expr *Callee = Code.getCallee()->IgnoreParens();
  if (const auto *Bound = dyn_cast<BinaryOperator>(Callee);
      Bound && Bound->isPtrMemOp() && isa<CXXMemberCallExpr>(Code))
    return {Bound->getLHS(), Bound->getRHS(), nullptr, true, Found.Arguments};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Found.Named);
  const auto *Member = dyn_cast<MemberExpr>(Callee->IgnoreParenImpCasts());
  if (!Found.Named)
    Found.Pointer = Callee;
  else if (Member)
    Found.Object = Member->getBase();
  else if (Method && isa<CXXOperatorCallExpr>(Code) &&
           !Method->isExplicitObjectMemberFunction())
    Found.Object = Found.Arguments.consume_front();
  Found.MayDispatch =
      Method && Method->isVirtual() && Found.Object &&
      !(Member && Member->hasQualifier()) &&
      Method->getDevirtualizedMethod(Found.Object, false) != Method;
  return Found;
}

static void launch(Frame &F, const CallExpr &Code,
                   ArrayRef<const Expr *> Configuration) {
  SmallVector<Operand, 16> Operands = {evaluate(F, *Code.getCallee())};
  for (const Expr *Each : Configuration)
    Operands.push_back(argument(F, *Each));
  for (const Expr *Each : Code.arguments())
    Operands.push_back(argument(F, *Each));
  F.B.add(Opcode::Launch, {}, Operands);
}

Operand call(Frame &F, const CallExpr &Code, Operand Into) {
  if (const auto Configuration = launchConfiguration(Code, F.AST);
      !Configuration.empty()) {
    launch(F, Code, Configuration);
    return {};
  }
  if (const auto *Scalar =
          dyn_cast<CXXPseudoDestructorExpr>(Code.getCallee()->IgnoreParens()))
    return evaluate(F, *Scalar->getBase());
  if (const std::optional<bool> Holds = compareTypes(Code, F.AST))
    return F.C.Values.integer(*Holds, F.type(Code.getType()));
  const Target To = targetOf(Code);
  if (To.Named && To.Named->getBuiltinID() == Builtin::BI__builtin_assume) {
    assumeTrue(F, *Code.getArg(0));
    return {};
  }
  if (To.Named && isIdentity(Code, *To.Named))
    return evaluate(F, *Code.getArg(0));
  if (To.Named && isWorthFolding(Code, *To.Named))
    if (const Operand Known = F.C.Values.fold(Code))
      return Known;

  // The right side of an assignment comes first.
  const auto *Infix = dyn_cast<CXXOperatorCallExpr>(&Code);
  const Operand Right = Infix && Infix->isAssignmentOp()
                            ? argument(F, *To.Arguments.back())
                            : Operand();
  const Operand Object = To.Object ? argument(F, *To.Object) : Operand();
  SmallVector<Operand, 16> Operands = {
      To.Pointer ? evaluate(F, *To.Pointer) : Operand(), Into};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(To.Named);
  if (Object && (!Method || Method->isImplicitObjectMemberFunction()))
    Operands.push_back(Object);
  for (const Expr *Each : To.Arguments.drop_back(bool(Right)))
    Operands.push_back(argument(F, *Each));
  if (Right)
    Operands.push_back(Right);
  if (F.IsBroken)
    return {};

  if (Method && isPlainAssignment(*Method)) {
    F.copy(Object, Operands.back(),
           F.AST.getCanonicalTagType(Method->getParent()));
    return Object;
  }
  if (Method && isa<CXXDestructorDecl>(Method) && Method->isTrivial())
    return {};
  if (To.Named) {
    Operands[0] = F.function(F.C.Linked.function(*To.Named));
    Operands[0].Span = F.C.Places.of(Code.getCallee()->getSourceRange());
  }
  const QualType Type = Code.getType();
  const Operand Value =
      F.call(Operands, Code.isGLValue() ? F.AST.getPointerType(Type) : Type,
             To.MayDispatch ? ir::Instruction::Virtual : 0);
  return Into ? Into : Value;
}

} // namespace cudalint::lower
