#include "checks/syntax/StatusRule.h"
#include "checks/lower/Cuda.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudalint::syntax {

std::optional<api::Library> statusLibrary(QualType Type) {
  const EnumDecl *Enum = Type.isNull() ? nullptr : Type->getAsEnumDecl();
  if (!Enum)
    return std::nullopt;
  const TypedefNameDecl *Alias = Enum->getTypedefNameForAnonDecl();
  return api::libraryOfStatus(Alias ? Alias->getName() : Enum->getName());
}

ast_matchers::internal::Matcher<Expr> namesConstant() {
  return ignoringParenImpCasts(
      declRefExpr(to(enumConstantDecl().bind("constant"))));
}

StatusRule::StatusRule(const RuleContext &Context) : Rule(Context) {
  for (const std::string &Text : options().UserFunctions)
    if (const auto Parsed = expectedToOptional(api::parseUserFunction(Text)))
      Configured[Parsed->Name] = *Parsed;
}

std::optional<api::Function> StatusRule::describe(const CallExpr &Call) const {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->getIdentifier())
    return std::nullopt;
  const std::string Name = Callee->getName().str();
  ir::Function Annotated;
  lower::addAttributes(*Callee, Annotated);
  if (!Annotated.Description.empty())
    return expectedToOptional(
        api::parseUserFunction(Name + ":" + Annotated.Description));
  for (const std::string &Key : {Callee->getQualifiedNameAsString(), Name})
    if (const auto Found = Configured.find(Key); Found != Configured.end())
      return Found->second;

  const FunctionDecl *Defined = Callee->getDefinition();
  const bool IsNamesake =
      (Defined && lower::isUserCode(*Defined)) ||
      !Callee->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      (!Callee->isExternC() && lower::isUserCode(*Callee->getFirstDecl()));
  const api::Function *Found = api::lookup(Name, Call.getNumArgs());
  return Found && !IsNamesake ? std::optional(*Found) : std::nullopt;
}

bool StatusRule::asksForLastError(const CallExpr &Call) const {
  const std::optional<api::Function> Known = describe(Call);
  return Known && Known->Does == api::Action::LastError;
}

bool StatusRule::takesLastError(const CallExpr &Call) const {
  const std::optional<api::Function> Known = describe(Call);
  return Known && Known->Does == api::Action::LastError && Known->ClearsError;
}

} // namespace cudalint::syntax
