#include "checks/analysis/Callees.h"
#include "checks/analysis/summary/Names.h"
#include "checks/analysis/summary/Origins.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cudalint {

StringRef plainName(const NamedDecl &Named) {
  return Named.getIdentifier() ? Named.getName() : "";
}

StringRef outerNamespace(const Decl &Inner) {
  StringRef Name;
  for (const DeclContext *At = Inner.getDeclContext(); At; At = At->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(At))
      Name = Namespace->getName();
  return Name;
}

std::optional<api::Library> statusLibrary(QualType Type) {
  const EnumDecl *Enum = Type->getAsEnumDecl();
  if (!Enum)
    return std::nullopt;
  const TypedefNameDecl *Alias = Enum->getTypedefNameForAnonDecl();
  return api::libraryOfStatus(Alias ? Alias->getName() : Enum->getName());
}

Callees::Callees(const Program &Code, const AnalysisOptions &Options)
    : Code(Code) {
  for (const std::string &Text : Options.UserFunctions)
    if (const api::Function *Kept = keep(api::parseUserFunction(Text)))
      Configured[Kept->Name] = Kept;
  for (const Summary &Each : Options.Imported)
    Imported[Each.Key] = &Each;
}

Callees::~Callees() = default;

const Summary *Callees::summary(const ValueDecl &Named) {
  if (Imported.empty())
    return nullptr;
  const auto [Entry, IsNew] = Summarised.try_emplace(&Named);
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  if (IsNew && !(Function && Function->isDefined()))
    Entry->second = Imported.lookup(keyOf(Named));
  return Entry->second;
}

Origins &Callees::origins() {
  if (!PointerOrigins)
    PointerOrigins = std::make_unique<Origins>(Code, *this);
  return *PointerOrigins;
}

const api::Function *Callees::keep(Expected<api::Function> Parsed) {
  if (Parsed)
    return &Described.emplace_back(std::move(*Parsed));
  // An unreadable description leaves the function unknown.
  consumeError(Parsed.takeError());
  return nullptr;
}

const api::Function *Callees::find(const FunctionDecl &Callee, unsigned Arity) {
  const StringRef Name = plainName(Callee);
  if (Name.empty())
    return nullptr;
  for (const auto *Note : Callee.specific_attrs<AnnotateAttr>())
    if (StringRef Text = Note->getAnnotation();
        Text.consume_front("cuda-lint:"))
      return keep(api::parseUserFunction((Name + ":" + Text).str()));
  if (!Configured.empty()) {
    if (const api::Function *Found =
            Configured.lookup(Callee.getQualifiedNameAsString()))
      return Found;
    if (const api::Function *Found = Configured.lookup(Name))
      return Found;
  }

  if (body(&Callee) ||
      !Callee.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return nullptr;
  const api::Function *Found = api::lookup(Name, Arity);
  const bool Namesake = Found && !Callee.isExternC() &&
                        Code.isUserCode(Callee.getFirstDecl()->getLocation());
  return Namesake ? nullptr : Found;
}

const api::Function *Callees::description(const FunctionDecl &Callee,
                                          unsigned Arity) {
  auto [Entry, IsNew] = Known.try_emplace({&Callee, Arity});
  if (IsNew)
    Entry->second = find(Callee, Arity);
  return Entry->second;
}

const api::Function *Callees::description(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee ? description(*Callee, Call.getNumArgs()) : nullptr;
}

const FunctionDecl *Callees::body(const FunctionDecl *Callee) const {
  if (const FunctionDecl *Written = Code.definition(Callee))
    return Written;
  const FunctionDecl *Made = Callee ? Callee->getDefinition() : nullptr;
  const bool Usable = Made && Made->isDefaulted() && Made->getBody() &&
                      !Made->isInvalidDecl() &&
                      Code.isUserCode(Made->getLocation());
  return Usable ? Made : nullptr;
}

} // namespace cudalint
