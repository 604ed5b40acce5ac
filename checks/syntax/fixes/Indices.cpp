// A thread's index, and the guard that keeps it in bounds.

#include "checks/lower/Cuda.h"
#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"

using namespace clang;

namespace cudalint::fixes {

/// The member access in `blockDim.x`, for the given built-in variable.
static const MemberExpr *axisOf(StringRef Builtin, const Expr *Code) {
  const auto *Axis = dyn_cast<MemberExpr>(Code->IgnoreParenCasts());
  const auto *Variable =
      Axis ? dyn_cast_if_present<VarDecl>(namedBy(Axis->getBase())) : nullptr;
  return Variable &&
                 lower::memorySpace(*Variable) == ir::MemorySpace::Builtin &&
                 Variable->getName() == Builtin
             ? Axis
             : nullptr;
}

Edits matchAxis(const Site &At) {
  const auto *Sum = dyn_cast<BinaryOperator>(At.Reported.IgnoreParens());
  if (!Sum || Sum->getOpcode() != BO_Add)
    return {};
  const auto Either = [](StringRef Builtin, const BinaryOperator &Operator) {
    const MemberExpr *Left = axisOf(Builtin, Operator.getLHS());
    return Left ? Left : axisOf(Builtin, Operator.getRHS());
  };
  const MemberExpr *Thread = Either("threadIdx", *Sum);
  const auto *Product = dyn_cast<BinaryOperator>(
      (axisOf("threadIdx", Sum->getLHS()) ? Sum->getRHS() : Sum->getLHS())
          ->IgnoreParenImpCasts());
  if (!Thread || !Product || Product->getOpcode() != BO_Mul)
    return {};
  const MemberExpr *Block = Either("blockIdx", *Product),
                   *Extent = Either("blockDim", *Product);
  const StringRef Axis = Thread->getMemberDecl()->getName();
  // Unless two of the three agree, any of them may be the wrong one.
  if (!Block || !Extent || Block->getMemberDecl()->getName() != Axis ||
      Extent->getMemberDecl()->getName() == Axis ||
      At.textRange(*Extent).isInvalid())
    return {};
  return {FixItHint::CreateReplacement(
      At.Texts.sources().getFileLoc(Extent->getMemberLoc()), Axis)};
}

// The two sides are equal for the thread at fault, so it alone changes sides.
Edits excludeBound(const Site &At) {
  const auto *Test = dyn_cast<BinaryOperator>(At.Reported.IgnoreParens());
  if (!Test || !Test->isRelationalOp() || !Test->getOperatorLoc().isFileID())
    return {};
  StringRef Operator = Test->getOpcodeStr();
  const bool WasInclusive = Operator.consume_back("=");
  return {FixItHint::CreateReplacement(
      Test->getOperatorLoc(), (Operator + (WasInclusive ? "" : "=")).str())};
}

} // namespace cudalint::fixes
