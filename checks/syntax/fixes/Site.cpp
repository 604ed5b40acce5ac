#include "checks/syntax/fixes/Site.h"
#include "checks/syntax/fixes/Convergence.h"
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

bool isPrimary(const Expr &Code) {
  const Expr *Bare = Code.IgnoreUnlessSpelledInSource();
  return isa<ParenExpr>(Code.IgnoreImplicit()) ||
         isa<DeclRefExpr, MemberExpr, IntegerLiteral, ArraySubscriptExpr,
             SubstNonTypeTemplateParmExpr, UnaryExprOrTypeTraitExpr,
             CXXNamedCastExpr>(Bare) ||
         (isa<CallExpr>(Bare) && !isa<CXXOperatorCallExpr>(Bare));
}

bool Body::isConvergent(const Stmt &Statement) {
  if (!Convergent)
    Convergent = convergentStatements(Function, Parents, Texts);
  return Convergent->contains(&Statement);
}

Site::Site(Body &Around, const Expr &Reported)
    : Around(Around), Function(Around.Function), Reported(Reported),
      AST(Function.getASTContext()), Texts(Around.Texts) {
  bool Instantiated = false;
  for (const DeclContext *Scope = &Function; Scope; Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope)) {
      Outermost = Outer;
      Instantiated |= Outer->isTemplateInstantiation();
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

const Stmt &Site::converted() const {
  const Stmt *Argument = &Reported;
  while (parent(Argument) &&
         parent(Argument)->getSourceRange() == Reported.getSourceRange())
    Argument = parent(Argument);
  return *Argument;
}

const CUDAKernelCallExpr *Site::launchAround() const {
  const Stmt *Config = parent(&converted());
  const auto *Launch = dyn_cast_if_present<CUDAKernelCallExpr>(
      Config ? parent(Config) : nullptr);
  return Launch && Launch->getConfig() == Config && textRange(*Launch).isValid()
             ? Launch
             : nullptr;
}

ApiCall Site::callTaking(api::Role As) const {
  const Stmt *Argument = &converted();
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

CharSourceRange Site::rangeWithMacros(const Stmt &Code) const {
  return Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Code.getSourceRange()),
      AST.getSourceManager(), AST.getLangOpts());
}

std::string Site::operand(const Expr &Code) const {
  const StringRef Text = text(rangeWithMacros(Code));
  return Text.empty() || isPrimary(Code) ? Text.str()
                                         : ("(" + Text + ")").str();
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
    if (const auto *Outer = dyn_cast<FunctionDecl>(Scope)) {
      if (llvm::any_of(Outer->decls(), IsSought) ||
          llvm::any_of(Outer->parameters(), IsSought))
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
