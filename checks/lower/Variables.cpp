#include "checks/lower/Constructs.h"

using namespace clang;

namespace cudalint::lower {

void evaluateArrayLengths(Frame &F, QualType Type) {
  while (!Type.isNull() && Type->isVariablyModifiedType()) {
    const ArrayType *Array = F.AST.getAsArrayType(Type);
    if (const auto *Variable = dyn_cast_or_null<VariableArrayType>(Array))
      if (const Expr *Length = Variable->getSizeExpr();
          Length && !F.ArrayLengths.contains(Length)) {
        const Operand Kept = F.local(F.AST.getSizeType());
        F.store(Kept, evaluateFully(F, *Length));
        F.ArrayLengths[Length] = Kept;
      }
    Type = Array ? Array->getElementType() : Type->getPointeeType();
  }
}

Operand variableLength(Frame &F, QualType &Type) {
  Operand Product;
  while (const VariableArrayType *Array = F.AST.getAsVariableArrayType(Type)) {
    // A lambda does not see the lengths that its parent keeps.
    const Operand Kept = F.ArrayLengths.lookup(Array->getSizeExpr());
    const Operand Length =
        Kept ? F.load(Kept)
             : F.opaque({"array length"}, {}, F.type(F.AST.getSizeType()));
    Product = Product ? F.compute(Operator::Mul, Product, Length) : Length;
    Type = Array->getElementType();
  }
  return Product;
}

Operand sizeOf(Frame &F, QualType Type, bool OfExpression) {
  const Operand Length = variableLength(F, Type);
  Operand Size = F.C.Values.sizeOf(Type, OfExpression);
  Size.Span = F.B.At;
  return Length ? F.compute(Operator::Mul, Length, Size) : Size;
}

Operand allocate(Frame &F, const VarDecl &Variable) {
  const QualType Type = Variable.getType();
  ir::Local Details{Variable.isImplicit() ? ir::LocalKind::Temporary
                                          : ir::LocalKind::Variable,
                    Variable.getName().str()};
  Details.Span = F.C.Places.of(Variable.getLocation());
  Details.Alignment = Variable.getMaxAlignment() / 8;
  const Operand Address = F.local(Type, std::move(Details));
  if (Type->isVariableArrayType())
    F.B.add(Opcode::Begin, {}, {Address, sizeOf(F, Type)});
  else
    F.B.add(Opcode::Begin, {}, Address);
  F.Scopes.push(Cleanups::Storage,
                [&F, Address] { F.B.add(Opcode::End, {}, Address); });
  return F.Variables[&Variable] = Address;
}

static void initialiseVariable(Frame &F, Operand Address,
                               const VarDecl &Variable) {
  const size_t Depth = F.Scopes.depth();
  if (const Operand Known = constantValue(F, Variable))
    F.store(Address, Known);
  else if (const Expr *Start = Variable.getInit())
    initialise(F, Address, Variable.getType(), *Start);
  F.Scopes.popTemporaries(Depth);
}

static void declareLocal(Frame &F, const VarDecl &Variable) {
  // Its uses are replaced by its value.
  if (!Variable.isUsed() && constantInitialiser(Variable))
    return;
  const bool IsResult = F.Result && Variable.isNRVOVariable();
  const Operand Address =
      IsResult ? F.Variables[&Variable] = F.Result : allocate(F, Variable);
  initialiseVariable(F, Address, Variable);
  destroyLater(F, Address, Variable.getType(), {.IsResult = IsResult});
  if (const auto *Cleanup = Variable.getAttr<CleanupAttr>())
    F.Scopes.push(Cleanups::Always, [&F, Address, Cleanup] {
      const FunctionDecl &Callee = *Cleanup->getFunctionDecl();
      F.call({F.function(F.C.Linked.function(Callee)), {}, Address},
             Callee.getReturnType());
    });
}

void declare(Frame &F, const Decl &Declared) {
  F.IsBroken |= Declared.isInvalidDecl();
  if (F.IsBroken)
    return;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Declared))
    evaluateArrayLengths(F, Alias->getUnderlyingType());
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  if (!Variable)
    return;
  const Located Here(F, Variable->getSourceRange());
  evaluateArrayLengths(F, Variable->getType());
  if (Variable->hasLocalStorage())
    declareLocal(F, *Variable);
  else if (Variable->isStaticLocal())
    declareStaticLocal(F, *Variable);
  if (const auto *Whole = dyn_cast<DecompositionDecl>(Variable))
    for (const BindingDecl *Part : Whole->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(F, *Holder);
}

/// The function that a constexpr pointer holds, or null.
static const FunctionDecl *constantFunction(const ValueDecl &Named) {
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable || !Variable->isConstexpr() ||
      !Variable->getType()->isFunctionPointerType())
    return nullptr;
  const APValue *Value = Variable->getEvaluatedValue();
  return Value && Value->isLValue()
             ? dyn_cast_or_null<FunctionDecl>(
                   Value->getLValueBase().dyn_cast<const ValueDecl *>())
             : nullptr;
}

Operand constantValue(Frame &F, const ValueDecl &Named) {
  if (const FunctionDecl *Function = constantFunction(Named))
    return F.function(F.C.Linked.function(*Function));
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Named))
    return F.C.Values.of(APValue(Enumerator->getInitVal()), Named.getType(),
                         Named.getName());
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  const Expr *Start = Variable ? constantInitialiser(*Variable) : nullptr;
  if (!Start)
    return {};
  // The rules ask how a size or a grid was worked out.
  const auto *Math = dyn_cast<BinaryOperator>(Start->IgnoreParenCasts());
  if (scalesSizeof(*Start) || (Math && Math->getOpcode() == BO_Div &&
                               F.Made.Space == ir::ExecutionSpace::Host))
    return evaluate(F, *Start);
  return F.C.Values.of(*definitionOf(*Variable)->evaluateValue(),
                       Named.getType(), Named.getName());
}

/// A constant of an enclosing function needs no capture, and OpenMP's clauses
/// name variables that no statement declares.
static Operand undeclared(Frame &F, const VarDecl &Variable) {
  const Operand Address = F.local(Variable.getType());
  if (Variable.getInit() && !isa<ParmVarDecl>(Variable) &&
      (Variable.isImplicit() ||
       Variable.isUsableInConstantExpressions(F.AST))) {
    F.Variables[&Variable] = Address;
    initialise(F, Address, Variable.getType(), *Variable.getInit());
    F.Variables.erase(&Variable);
  } else {
    F.opaque({"undeclared variable"}, Address);
  }
  return Address;
}

Operand named(Frame &F, const ValueDecl &Named) {
  if (const FieldDecl *Capture = F.Captures.lookup(&Named)) {
    const Operand Address = F.member(F.Closure, *Capture);
    return Capture->getType()->isReferenceType() ? F.load(Address) : Address;
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named))
    return F.function(F.C.Linked.function(*Function));
  if (const auto *Part = dyn_cast<BindingDecl>(&Named);
      Part && Part->getBinding())
    return evaluate(F, *Part->getBinding());
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable) {
    const Operand Known = constantValue(F, Named);
    return Known ? Known
                 : F.opaque({Named.getDeclKindName()}, {},
                            F.type(F.AST.VoidPtrTy));
  }
  Operand Address = F.Variables.lookup(Variable);
  if (!Address)
    // No file defines a library's constant, such as at::kLong, so it is copied.
    Address = Variable->hasGlobalStorage() &&
                      (isUserCode(*Variable) ||
                       !Variable->getType()->isEnumeralType() ||
                       !constantInitialiser(*Variable))
                  ? F.global(F.C.Linked.global(*Variable), Variable->getType())
                  : undeclared(F, *Variable);
  return Variable->getType()->isReferenceType() ? F.load(Address) : Address;
}

} // namespace cudalint::lower
