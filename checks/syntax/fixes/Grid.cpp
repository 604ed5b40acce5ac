// The number of blocks in a launch.

#include "checks/lower/Cuda.h"
#include "checks/syntax/fixes/Repairs.h"

using namespace clang;

namespace cudalint::fixes {

Edits swapGridAndBlock(const Site &At) {
  const auto Shape = lower::launchConfiguration(*At.launchAround(),
                                                At.Function.getASTContext());
  if (Shape.empty() || Shape[0] != &At.converted())
    return {};
  const CharSourceRange Grid = At.rangeWithMacros(*Shape[0]),
                        Block = At.rangeWithMacros(*Shape[1]);
  // Another caller may pass a true block size.
  const auto *Name =
      dyn_cast<DeclRefExpr>(Shape[1]->IgnoreUnlessSpelledInSource());
  if (Grid.isInvalid() || Block.isInvalid() ||
      (Name && isa<ParmVarDecl>(Name->getDecl())))
    return {};
  return {FixItHint::CreateReplacement(Grid, At.text(Block)),
          FixItHint::CreateReplacement(Block, At.text(Grid))};
}

Edits roundUp(const Site &At) {
  const auto *Quotient = dyn_cast<BinaryOperator>(At.Reported.IgnoreParens());
  if (!Quotient || Quotient->getOpcode() != BO_Div ||
      !Quotient->getType()->isIntegerType() ||
      !Quotient->getOperatorLoc().isFileID() ||
      Quotient->getRHS()->HasSideEffects(At.AST))
    return {};
  // What stands before a '/' binds more tightly than the '+' that it gets.
  const CharSourceRange Count = At.rangeWithMacros(*Quotient->getLHS());
  const std::string PerBlock = At.operand(*Quotient->getRHS());
  if (Count.isInvalid() || PerBlock.empty())
    return {};
  return {
      FixItHint::CreateInsertion(Count.getBegin(), "("),
      FixItHint::CreateInsertion(Count.getEnd(), " + " + PerBlock + " - 1)")};
}

} // namespace cudalint::fixes
