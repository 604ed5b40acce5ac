#include "checks/syntax/fixes/Stores.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace cudalint::fixes {

const ValueDecl *namedBy(const Stmt *Code) {
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(Code))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast_if_present<MemberExpr>(Code))
    Named = Member->getMemberDecl();
  return Named ? cast<ValueDecl>(Named->getCanonicalDecl()) : nullptr;
}

const Expr *storageName(const Expr &Lvalue) {
  const Expr *Bare = Lvalue.IgnoreParens();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare)) {
    const Expr *Base = Element->getBase()->IgnoreParenImpCasts();
    return Base->getType()->isArrayType() ? storageName(*Base) : nullptr;
  }
  return namedBy(Bare) ? Bare : nullptr;
}

namespace {

/// Visits the user's code as it is compiled, without the patterns of templates.
class CompiledCodeVisitor : public ConstDynamicRecursiveASTVisitor {
public:
  explicit CompiledCodeVisitor(const ASTContext &AST)
      : AST(AST), Sources(AST.getSourceManager()) {
    ShouldVisitTemplateInstantiations = ShouldVisitImplicitCode = true;
  }

  void visit(const Decl &Scope) {
    if (const auto *Function = dyn_cast<FunctionDecl>(&Scope))
      ConstDynamicRecursiveASTVisitor::TraverseDecl(Function);
    else
      for (const Decl *Each : AST.getTraversalScope())
        TraverseDecl(Each);
  }

  bool TraverseDecl(const Decl *Each) override {
    const auto *Scope = dyn_cast_if_present<DeclContext>(Each);
    if (!Each || (Scope && Scope->isDependentContext()) ||
        Sources.isInSystemHeader(Each->getLocation()))
      return true;
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(Each);
  }

protected:
  const ASTContext &AST;
  const SourceManager &Sources;
};

class NameCollector : public CompiledCodeVisitor {
public:
  using CompiledCodeVisitor::CompiledCodeVisitor;

  bool VisitNamedDecl(const NamedDecl *Each) override {
    return add(Each->getLocation());
  }
  bool VisitExpr(const Expr *Each) override {
    if (const auto *Name = dyn_cast<DeclRefExpr>(Each))
      return add(Name->getLocation());
    return !isa<MemberExpr>(Each) || add(Each->getExprLoc());
  }
  bool TraverseConstructorInitializer(const CXXCtorInitializer *Init) override {
    return add(Init->getMemberLocation()) && TraverseStmt(Init->getInit());
  }

  llvm::DenseSet<SourceLocation> Spelled;

private:
  bool add(SourceLocation Loc) {
    if (Loc.isValid())
      Spelled.insert(Sources.getSpellingLoc(Loc));
    return true;
  }
};

class StoreCollector : public CompiledCodeVisitor {
public:
  explicit StoreCollector(const ValueDecl &Storage)
      : CompiledCodeVisitor(Storage.getASTContext()), Storage(Storage) {}

  bool VisitExpr(const Expr *Each) override {
    if (namedBy(Each) == &Storage)
      Uses.insert(Each);
    return true;
  }
  bool VisitCastExpr(const CastExpr *Cast) override {
    if (Cast->getCastKind() == CK_LValueToRValue ||
        Cast->getCastKind() == CK_ToVoid ||
        (Cast->isGLValue() && Cast->getType().isConstQualified()))
      explain(Cast->getSubExpr());
    return true;
  }
  bool
  VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *Size) override {
    if (!Size->isArgumentType())
      explain(Size->getArgumentExpr());
    return true;
  }
  bool VisitLambdaExpr(const LambdaExpr *Lambda) override {
    for (const auto [Capture, Init] :
         llvm::zip(Lambda->captures(), Lambda->capture_inits()))
      if (!Lambda->isInitCapture(&Capture))
        explain(Init);
    return true;
  }
  bool VisitBinaryOperator(const BinaryOperator *Operator) override {
    if (Operator->getOpcode() == BO_Assign && explain(Operator->getLHS()))
      Found.Values.push_back(Operator->getRHS());
    return true;
  }
  bool VisitCallExpr(const CallExpr *Written) override {
    if (const ApiCall Call = asApiCall(Written)) {
      if (Call.Is->Does == api::Action::Acquire &&
          explainAddress(Call[api::Role::Result]))
        Found.Allocations.push_back(Call);
      return true;
    }
    const FunctionDecl *Callee = Written->getDirectCallee();
    if (Callee && Callee->isDefined(Callee) &&
        !isa<CXXOperatorCallExpr>(Written))
      for (const auto [Parameter, Argument] :
           llvm::zip(Callee->parameters(), Written->arguments()))
        if (explainAddress(Argument))
          Found.Addresses.push_back(Parameter);
    return true;
  }
  bool VisitVarDecl(const VarDecl *Variable) override {
    if (Variable->getCanonicalDecl() == &Storage && Variable->hasInit())
      Found.Values.push_back(Variable->getInit());
    return true;
  }
  bool TraverseConstructorInitializer(const CXXCtorInitializer *Init) override {
    if (Init->getAnyMember() == &Storage)
      Found.Values.push_back(Init->getInit());
    return TraverseStmt(Init->getInit());
  }
  bool VisitInitListExpr(const InitListExpr *List) override {
    if (List->isSemanticForm())
      initialise(List->getType(), List->inits());
    return true;
  }
  bool VisitCXXParenListInitExpr(const CXXParenListInitExpr *List) override {
    initialise(List->getType(), List->getInitExprs());
    return true;
  }

  Stores Found;
  llvm::DenseSet<const Expr *> Uses, Explained;

private:
  bool explain(const Expr *Lvalue) {
    const Expr *Name = Lvalue ? storageName(*Lvalue) : nullptr;
    if (namedBy(Name) != &Storage)
      return false;
    Explained.insert(Name);
    return true;
  }

  bool explainAddress(const Expr *Value) {
    const auto *Address =
        Value ? dyn_cast<UnaryOperator>(Value->IgnoreParenCasts()) : nullptr;
    return Address && Address->getOpcode() == UO_AddrOf &&
           explain(Address->getSubExpr());
  }

  void initialise(QualType Type, ArrayRef<const Expr *> Values) {
    const auto *Field = dyn_cast<FieldDecl>(&Storage);
    if (!Field || Type.isNull() ||
        Type->getAsRecordDecl() != Field->getParent())
      return;
    const auto *Class = Type->getAsCXXRecordDecl();
    const size_t Index =
        Field->getFieldIndex() + (Class ? Class->getNumBases() : 0);
    if (Index < Values.size() && Values[Index])
      Found.Values.push_back(Values[Index]);
  }

  const ValueDecl &Storage;
};

} // namespace

bool seesEveryMention(StringRef Name, const Decl &Scope, const Site &At) {
  const SourceManager &Sources = At.Texts.sources();
  NameCollector Names(At.AST);
  Names.visit(Scope);
  const FileID Main = Sources.getMainFileID();
  const SourceRange Text = isa<FunctionDecl>(Scope)
                               ? Scope.getBody()->getSourceRange()
                               : SourceRange(Sources.getLocForStartOfFile(Main),
                                             Sources.getLocForEndOfFile(Main));
  return llvm::set_is_subset(At.Texts.mentions(Name, Text), Names.Spelled);
}

/// The function or translation unit that holds every use, or null.
static const Decl *scopeOf(const ValueDecl &Storage, const Site &At) {
  const auto *Variable = dyn_cast<VarDecl>(&Storage);
  if (Variable && Variable->isLocalVarDecl() && !Variable->hasExternalStorage())
    return dyn_cast<FunctionDecl>(Variable->getDeclContext());
  const auto *Field = dyn_cast<FieldDecl>(&Storage);
  // Another file may declare a global for itself, but hardly one of main's.
  const bool IsOwn =
      Field ? !Field->getParent()->isUnion()
            : Variable && Variable->isFileVarDecl() &&
                  !Variable->hasExternalStorage() &&
                  (!Variable->isExternallyVisible() || At.Function.isMain());
  return IsOwn && At.Texts.isInSourceFile(Storage.getLocation())
             ? At.AST.getTranslationUnitDecl()
             : nullptr;
}

std::optional<Stores> storesInto(const ValueDecl &Storage, const Site &At) {
  const Decl *Scope = scopeOf(Storage, At);
  if (!Scope || Storage.getType()->isReferenceType() ||
      !Storage.getIdentifier() || !At.isInEveryBuild(Storage) ||
      !seesEveryMention(Storage.getName(), *Scope, At))
    return std::nullopt;
  StoreCollector Collector(Storage);
  Collector.visit(*Scope);
  if (!llvm::set_is_subset(Collector.Uses, Collector.Explained))
    return std::nullopt;
  return std::move(Collector.Found);
}

} // namespace cudalint::fixes
