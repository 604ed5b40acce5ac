#include "checks/syntax/fixes/Origins.h"
#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"

using namespace clang;

namespace cudalint::fixes {

static const FunctionDecl *findReleaser(StringRef Name, const ASTContext &AST) {
  // A macro leads from some names to a second version.
  for (const char *Suffix : {"", "_v2"})
    if (const auto *Found = AST.getTranslationUnitDecl()
                                ->lookup(&AST.Idents.get(Name.str() + Suffix))
                                .find_first<FunctionDecl>())
      return Found->getNumParams() == 1 ? Found : nullptr;
  return nullptr;
}

/// Whether the call's argument and the use of its result suit Other as well.
static bool canCallInstead(const FunctionDecl &Other, const CallExpr &Call,
                           const Site &At) {
  const QualType Parameter = Other.getParamDecl(0)->getType();
  const Expr *Argument = Call.getArg(0);
  const auto Suits = [&](const Expr *Value) {
    return At.AST.hasSameUnqualifiedType(Parameter, Value->getType());
  };
  if (!Suits(Argument) && !Suits(Argument->IgnoreImpCasts()))
    return false;
  return Call.getType()->isVoidType()
             ? !isa<Expr, ReturnStmt>(At.parent(&Call))
             : At.AST.hasSameType(Call.getType(), Other.getReturnType());
}

/// Whether the variable also goes to another kind of release, other than on a
/// path that returns at once. Call may then be meant for another pointer.
static bool isReleasedOtherwise(const ApiCall &Call, const Site &At) {
  const auto Released = [](const ApiCall &Each) {
    const Expr *Pointer = Each[api::Role::Target];
    return Pointer ? namedBy(Pointer->IgnoreParenCasts()) : nullptr;
  };
  const auto ReturnsFirst = [&](const Stmt *Other) {
    for (; Other; Other = At.parent(Other)) {
      bool HoldsCall = false;
      forEachStmt(
          Other, [&](const Stmt &Part) { HoldsCall |= &Part == Call.Written; });
      if (HoldsCall)
        break;
      if (const auto *Block = dyn_cast<CompoundStmt>(Other);
          Block && isa<ReturnStmt>(Block->body_back()))
        return true;
    }
    return false;
  };
  bool Found = false;
  forEachStmt(At.Function.getBody(), [&](const Stmt &Part) {
    const ApiCall Other = asApiCall(&Part);
    Found |= Other && Other.Is->Does == api::Action::Release &&
             Other.Is != Call.Is && Released(Call) &&
             Released(Other) == Released(Call) && !ReturnsFirst(&Part);
  });
  return Found;
}

Edits matchAllocator(const Site &At) {
  const ApiCall Call = At.callTaking(api::Role::Target);
  if (!Call || Call.Written->getNumArgs() != 1 || isReleasedOtherwise(Call, At))
    return {};
  const std::optional<Origin> Held = originOf(*Call[api::Role::Target], At);
  if (!Held || Held->ReleasedBy.empty() || At.hides(Held->ReleasedBy))
    return {};
  const FunctionDecl *Right = findReleaser(Held->ReleasedBy, At.AST);
  const CharSourceRange Name = At.textRange(*Call.Written->getCallee());
  if (!Right || Name.isInvalid() || !canCallInstead(*Right, *Call.Written, At))
    return {};
  return {FixItHint::CreateReplacement(Name, Held->ReleasedBy)};
}

} // namespace cudalint::fixes
