#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"

using namespace clang;

namespace cudalint::fixes {

Edits passAddress(const Site &At) {
  const Expr &Name = *At.Reported.IgnoreParenCasts();
  const ValueDecl *Pointer = namedBy(&Name);
  const CharSourceRange Range = At.textRange(Name);
  if (!At.callTaking(api::Role::Result) || !Pointer || Range.isInvalid() ||
      !Name.getType()->isPointerType() || Name.getType().isConstQualified() ||
      Name.getType()->getPointeeType()->isPointerType())
    return {};
  // Only a cast to a pointer to a pointer takes the address as well.
  const QualType Wanted = At.Reported.getType();
  if (!Wanted->isPointerType() || !Wanted->getPointeeType()->isPointerType())
    return {};
  // One that is given a value may hold the address of a pointer.
  const std::optional<Stores> All = storesInto(*Pointer, At);
  if (!All || !All->Addresses.empty() ||
      !llvm::all_of(All->Values, [&](const Expr *Each) {
        return Each->IgnoreParenCasts()->isNullPointerConstant(
            At.Function.getASTContext(), Expr::NPC_ValueDependentIsNotNull);
      }))
    return {};
  return {FixItHint::CreateInsertion(Range.getBegin(), "&")};
}

} // namespace cudalint::fixes
