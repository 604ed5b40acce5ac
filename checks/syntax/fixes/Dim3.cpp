#include "checks/syntax/fixes/Repairs.h"

using namespace clang;

namespace cudalint::fixes {

Edits constructDim3(const Site &At) {
  const auto *List = dyn_cast<ParenExpr>(&At.Reported);
  if (!List || !List->getLParen().isFileID() || At.hides("dim3"))
    return {};
  SmallVector<const Expr *> Values;
  const Expr *Rest = List->getSubExpr();
  for (const BinaryOperator *Comma = nullptr;
       (Comma = dyn_cast<BinaryOperator>(Rest)) && Comma->isCommaOp();
       Rest = Comma->getLHS()) {
    if (!Comma->getOperatorLoc().isFileID())
      return {};
    Values.push_back(Comma->getRHS());
  }
  Values.push_back(Rest);
  const auto IsExtent = [](const Expr *Value) {
    const auto *Inner = dyn_cast<BinaryOperator>(Value->IgnoreParenImpCasts());
    return Value->getType()->isArithmeticType() &&
           !(Inner && Inner->isCommaOp());
  };
  if (Values.size() < 2 || Values.size() > 3 || !llvm::all_of(Values, IsExtent))
    return {};

  // What takes the value must be a dim3 in every instantiation and build.
  const Stmt *User = At.parent(List);
  while (isa_and_present<ImplicitCastExpr>(User))
    User = At.parent(User);
  const auto *Made = dyn_cast_if_present<CXXConstructExpr>(User);
  if (!Made || !At.inPattern(*Made) || !At.isInEveryBuild(Made->getType()))
    return {};
  // As in "return(x, y)".
  const bool FollowsWord = isAsciiIdentifierContinue(
      At.Texts.sources().getCharacterData(List->getLParen())[-1]);
  return {FixItHint::CreateInsertion(List->getLParen(),
                                     FollowsWord ? " dim3" : "dim3")};
}

} // namespace cudalint::fixes
