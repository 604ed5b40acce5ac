// Inline assembly, and whatever else has no instructions of its own.

#include "checks/lower/Constructs.h"
#include "checks/lower/PtxParser.h"

using namespace clang;

namespace cudalint::lower {

void assembly(Frame &F, const GCCAsmStmt &Code) {
  ir::Opaque What{Code.getAsmString(), true, Code.isVolatile()};
  SmallVector<Operand> Operands;
  for (unsigned Index = 0; Index < Code.getNumOutputs(); ++Index) {
    What.Constraints.push_back(Code.getOutputConstraint(Index));
    Operands.push_back(argument(F, *Code.getOutputExpr(Index)));
  }
  for (unsigned Index = 0; Index < Code.getNumInputs(); ++Index) {
    What.Constraints.push_back(Code.getInputConstraint(Index));
    // Clang does not convert the inputs when a constraint is not the host's.
    const Expr &Input = *Code.getInputExpr(Index);
    const bool Reads = Input.isGLValue() && !isAggregate(Input.getType()) &&
                       !Input.getType()->isFunctionType() &&
                       !StringRef(What.Constraints.back()).contains('m');
    const Located Here(F, Input.getSourceRange());
    Operands.push_back(Reads ? read(F, Input) : argument(F, Input));
  }
  for (unsigned Index = 0; Index < Code.getNumClobbers(); ++Index)
    What.Clobbers.push_back(Code.getClobber(Index));
  if (auto Statements = parsePtx(What.Text, Operands.size())) {
    What.IsParsed = true;
    What.Statements = std::move(*Statements);
  }
  F.opaque(std::move(What), Operands);
}

static Operand unknown(Frame &F, const Stmt &Code, SmallVector<Operand> Touched,
                       Operand Into) {
  const auto *Value = dyn_cast<Expr>(&Code);
  const auto *Cast = dyn_cast<CastExpr>(&Code);
  Touched.push_back(Into);
  llvm::erase_if(Touched, [](const Operand &Each) { return !Each; });
  const Operand Result =
      F.opaque({Cast ? Cast->getCastKindName() : Code.getStmtClassName()},
               Touched, Value && !Into ? operandType(F, *Value) : ir::TypeId());
  return Into ? Into : Result;
}

Operand unknownOperation(Frame &F, const Expr &Code, Operand Into) {
  SmallVector<Operand> Touched;
  for (const Stmt *Child : Code.children())
    if (const auto *Value = dyn_cast_or_null<Expr>(Child))
      Touched.push_back(evaluate(F, *Value));
  return unknown(F, Code, std::move(Touched), Into);
}

Operand unknownCode(Frame &F, const Stmt &Code, Operand Into) {
  SmallVector<Operand> Touched;
  llvm::DenseSet<const ValueDecl *> Seen;
  for (SmallVector<const Stmt *> Left = {&Code}; !Left.empty();) {
    const Stmt *Next = Left.pop_back_val();
    if (!Next)
      continue;
    llvm::append_range(Left, Next->children());
    if (isa<CXXThisExpr>(Next))
      Touched.push_back(F.This);
    const auto *Name = dyn_cast<DeclRefExpr>(Next);
    if (!Name || !Seen.insert(Name->getDecl()).second)
      continue;
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (isa<FunctionDecl>(Name->getDecl()) ||
        (Variable &&
         (Variable->hasGlobalStorage() || F.Variables.contains(Variable) ||
          F.Captures.contains(Variable))))
      Touched.push_back(named(F, *Name->getDecl()));
  }
  return unknown(F, Code, std::move(Touched), Into);
}

} // namespace cudalint::lower
