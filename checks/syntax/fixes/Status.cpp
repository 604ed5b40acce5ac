#include "checks/syntax/fixes/Repairs.h"

using namespace clang;

namespace cudalint::fixes {

/// What a status constant means, in the words that most libraries end it with.
static StringRef meaningOf(StringRef Name) {
  static constexpr std::pair<StringRef, StringRef> Endings[] = {
      {"_ALLOC_FAILED", "_ALLOC_FAILED"},
      {"_ALLOCATION_FAILED", "_ALLOC_FAILED"},
      {"_OUT_OF_MEMORY", "_ALLOC_FAILED"},
      {"cudaErrorMemoryAllocation", "_ALLOC_FAILED"},
      {"_INVALID_VALUE", "_INVALID_VALUE"},
      {"cudaErrorInvalidValue", "_INVALID_VALUE"},
      {"_NOT_INITIALIZED", "_NOT_INITIALIZED"},
      {"cudaErrorInitializationError", "_NOT_INITIALIZED"},
      {"_NOT_SUPPORTED", "_NOT_SUPPORTED"},
      {"cudaErrorNotSupported", "_NOT_SUPPORTED"}};
  for (const auto &[Ending, Meaning] : Endings)
    if (Name.ends_with(Ending))
      return Meaning;
  return "";
}

Edits translateStatus(const Site &At) {
  const auto *Given =
      dyn_cast_if_present<EnumConstantDecl>(At.fixedDeclaration(At.Reported));
  const auto *Test =
      dyn_cast_if_present<BinaryOperator>(At.parent(&At.converted()));
  const CharSourceRange Range = At.textRange(At.Reported);
  if (!Given || meaningOf(Given->getName()).empty() || Range.isInvalid() ||
      !Test || !Test->isEqualityOp() || !Test->getOperatorLoc().isFileID())
    return {};
  const Expr &Status =
      *(Test->getLHS() == &At.converted() ? Test->getRHS() : Test->getLHS())
           ->IgnoreParenImpCasts();
  const Expr *Written = At.inPattern(Status);
  const EnumDecl *Codes = Status.getType()->getAsEnumDecl();
  if (!Codes || Codes == Given->getDeclContext() || !Written ||
      Written->isTypeDependent() || !At.isInEveryBuild(Status.getType()))
    return {};
  // The plainest has the shortest name, unlike ..._MATRIX_TYPE_NOT_SUPPORTED.
  StringRef Right;
  for (const EnumConstantDecl *Each : Codes->enumerators())
    if (meaningOf(Each->getName()) == meaningOf(Given->getName()) &&
        (Right.empty() || Each->getName().size() < Right.size()))
      Right = Each->getName();
  if (Right.empty() || At.hides(Right))
    return {};
  return {FixItHint::CreateReplacement(Range, Right)};
}

} // namespace cudalint::fixes
