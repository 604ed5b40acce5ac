#include "checks/syntax/fixes/Site.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint::fixes {

const Expr *ApiCall::operator[](api::Role Wanted) const {
  const std::optional<unsigned> Position = Is->position(Wanted);
  return Position && *Position < Written->getNumArgs()
             ? Written->getArg(*Position)
             : nullptr;
}

ApiCall asApiCall(const Stmt *Code) {
  const auto *Call = dyn_cast_if_present<CallExpr>(Code);
  const auto *Name =
      Call ? dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts())
           : nullptr;
  if (!Name || !isa<FunctionDecl>(Name->getDecl()) ||
      !Name->getDecl()->getIdentifier())
    return {};
  const ValueDecl &Callee = *Name->getDecl();
  const ASTContext &AST = Callee.getASTContext();
  const SourceManager &Sources = AST.getSourceManager();
  SmallString<32> Buffer;
  // A template parameter stands for other functions too.
  if (!Sources.isInSystemHeader(Callee.getLocation()) ||
      Lexer::getSpelling(Sources.getSpellingLoc(Name->getLocation()), Buffer,
                         Sources, AST.getLangOpts()) != Callee.getName())
    return {};
  return {Call, api::lookup(Callee.getName(), Call->getNumArgs())};
}

void forEachStmt(const Stmt *Code,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  if (!Code)
    return;
  Visit(*Code);
  for (const Stmt *Child : Code->children())
    forEachStmt(Child, Visit);
}

Site::Site(const FunctionDecl &Function, const Expr &Reported,
           const ParentMap &Parents, SourceTexts &Texts)
    : Function(Function), Reported(Reported), AST(Function.getASTContext()),
      Texts(Texts), Parents(Parents) {
  bool Instantiated = false;
  for (const DeclContext *Scope = &Function; Scope; Scope = Scope->getParent())
    if (const auto *Around = dyn_cast<FunctionDecl>(Scope)) {
      Outermost = Around;
      Instantiated |= Around->isTemplateInstantiation();
    }
  if (Instantiated)
    Pattern = Outermost->getTemplateInstantiationPattern();
  // A generic lambda's pattern lies in the plain function around it.
  if (Instantiated && !Pattern)
    Pattern = Outermost;
}

SourceRange Site::statement() const {
  const Stmt *Whole = &Reported;
  while (isa_and_present<Expr, DeclStmt, ReturnStmt>(parent(Whole)))
    Whole = parent(Whole);
  return Whole->getSourceRange();
}

ApiCall Site::callTaking(api::Role As) const {
  const Stmt *Argument = &Reported;
  while (parent(Argument) &&
         parent(Argument)->getSourceRange() == Reported.getSourceRange())
    Argument = parent(Argument);
  const ApiCall Call = asApiCall(parent(Argument));
  return Call && Call[As] == Argument && textRange(*Call.Written).isValid()
             ? Call
             : ApiCall();
}

CharSourceRange Site::textRange(const Stmt &Code) const {
  const SourceManager &Sources = AST.getSourceManager();
  for (SourceLocation End : {Code.getBeginLoc(), Code.getEndLoc()})
    for (; End.isMacroID(); End = Sources.getImmediateSpellingLoc(End))
      if (!Sources.isMacroArgExpansion(End))
        return {};
  return Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Code.getSourceRange()), Sources,
      AST.getLangOpts());
}

StringRef Site::text(CharSourceRange Range) const {
  return Lexer::getSourceText(Range, AST.getSourceManager(), AST.getLangOpts());
}

const Expr *Site::inPattern(const Expr &Code) const {
  if (!Pattern)
    return &Code;
  const Expr *Found = nullptr;
  forEachStmt(Pattern->getBody(), [&](const Stmt &Part) {
    if (Part.getStmtClass() == Code.getStmtClass() &&
        Part.getSourceRange() == Code.getSourceRange())
      Found = cast<Expr>(&Part);
  });
  return Found;
}

bool Site::isInEveryBuild(SourceLocation Loc) const {
  return Texts.isInEveryBuild(Loc, Reported.getBeginLoc());
}

bool Site::isInEveryBuild(const Decl &Declared) const {
  return isInEveryBuild(Declared.getBeginLoc()) &&
         isInEveryBuild(Declared.getLocation()) &&
         llvm::all_of(Declared.attrs(), [&](const Attr *Each) {
           return isInEveryBuild(Each->getLocation());
         });
}

bool Site::isInEveryBuild(QualType Type) const {
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    if (!isInEveryBuild(*Alias->getDecl()))
      return false;
    Type = Alias->desugar();
  }
  return true;
}

const ValueDecl *Site::fixedDeclaration(const Expr &Code) const {
  const auto *Name = dyn_cast<DeclRefExpr>(&Code);
  const auto *Written =
      Name ? cast_if_present<DeclRefExpr>(inPattern(Code)) : nullptr;
  return Written && Written->getDecl() == Name->getDecl() &&
                 isInEveryBuild(Name->getLocation()) &&
                 isInEveryBuild(*Name->getDecl())
             ? Name->getDecl()
             : nullptr;
}

bool Site::hides(StringRef Name) const {
  const DeclarationName Sought = &AST.Idents.get(Name);
  const auto IsSought = [&](const Decl *Each) {
    const auto *Named = dyn_cast<NamedDecl>(Each);
    return Named && Named->getDeclName() == Sought;
  };
  const auto Lacks = [&](const DeclContext *Scope) {
    return Scope->lookup(Sought).empty();
  };
  for (const DeclContext *Scope = &Function; !Scope->isTranslationUnit();
       Scope = Scope->getParent()) {
    if (const auto *Around = dyn_cast<FunctionDecl>(Scope)) {
      if (llvm::any_of(Around->decls(), IsSought) ||
          llvm::any_of(Around->parameters(), IsSought))
        return true;
    } else if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope)) {
      if (!Lacks(Class) || !Class->forallBases(Lacks))
        return true;
    } else if (Scope->isNamespace() && !Lacks(Scope)) {
      return true;
    }
  }
  return false;
}

} // namespace cudalint::fixes
