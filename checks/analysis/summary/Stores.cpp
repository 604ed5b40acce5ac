#include "checks/analysis/summary/Stores.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

const ValueDecl *holderOf(const Expr &Lvalue) {
  const Expr *Bare = Lvalue.IgnoreParens();
  const ValueDecl *Named = nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    Named = Member->getMemberDecl();
  else if (const auto *Name = dyn_cast<DeclRefExpr>(Bare))
    Named = Name->getDecl();
  return isa_and_nonnull<FieldDecl, VarDecl>(Named) &&
                 Named->getType()->isPointerType()
             ? cast<ValueDecl>(Named->getCanonicalDecl())
             : nullptr;
}

namespace {

/// A load or a store explains the name below it. Any other mention of a holder
/// may let its address out.
class StoreFinder : public DynamicRecursiveASTVisitor {
public:
  StoreFinder(const Program &Code, Callees &Known) : Code(Code), Known(Known) {
    ShouldVisitTemplateInstantiations = ShouldVisitImplicitCode = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D ||
        (!isa<TranslationUnitDecl>(D) && !Code.isUserCode(D->getLocation())))
      return true;
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (Function && Function->isDependentContext())
      return true;
    llvm::SaveAndRestore Inside(Current, Function ? Function : Current);
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->getType()->isPointerType() && Variable->getInit())
      add(Variable->getCanonicalDecl(), Variable->getInit());
    return true;
  }
  bool VisitFieldDecl(FieldDecl *Field) override {
    if (Field->getType()->isPointerType() && Field->getInClassInitializer())
      add(Field, Field->getInClassInitializer());
    return true;
  }
  bool VisitCXXConstructorDecl(CXXConstructorDecl *Constructor) override {
    for (const CXXCtorInitializer *Each : Constructor->inits())
      if (const FieldDecl *Field = Each->getAnyMember();
          Field && Field->getType()->isPointerType())
        add(Field, Each->getInit());
    return true;
  }
  bool VisitReturnStmt(ReturnStmt *Return) override {
    if (Current && Current->getReturnType()->isPointerType() &&
        Return->getRetValue())
      add(Current, Return->getRetValue());
    return true;
  }
  bool VisitInitListExpr(InitListExpr *List) override {
    return initialiseFields(*List, List->inits());
  }
  bool VisitCXXParenListInitExpr(CXXParenListInitExpr *List) override {
    return initialiseFields(*List, List->getInitExprs());
  }

  bool VisitImplicitCastExpr(ImplicitCastExpr *Cast) override {
    if (Cast->getCastKind() == CK_LValueToRValue)
      if (const ValueDecl *Holder = explain(*Cast->getSubExpr()))
        Found.Holders[Holder].Loaded = true;
    return true;
  }
  bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *Size) override {
    if (!Size->isArgumentType())
      explain(*Size->getArgumentExpr());
    return true;
  }
  bool VisitBinaryOperator(BinaryOperator *Operator) override {
    if (Operator->getOpcode() == BO_Assign)
      store(*Operator->getLHS(), Operator->getRHS());
    return true;
  }
  bool VisitCallExpr(CallExpr *Call) override {
    const api::Function *Described = Known.description(*Call);
    if (!Described)
      return true;
    Found.RegistersHostMemory |= Described->Does == api::Action::RegisterHost;
    const std::optional<unsigned> Out = Described->position(api::Role::Result);
    if (Described->Does == api::Action::Acquire && Out &&
        *Out < Call->getNumArgs())
      if (const auto *Address =
              dyn_cast<UnaryOperator>(Call->getArg(*Out)->IgnoreParenCasts());
          Address && Address->getOpcode() == UO_AddrOf)
        store(*Address->getSubExpr(), Call);
    return true;
  }
  bool VisitMemberExpr(MemberExpr *Name) override { return mention(*Name); }
  bool VisitDeclRefExpr(DeclRefExpr *Name) override { return mention(*Name); }

  Stores Found;

private:
  const ValueDecl *explain(const Expr &Lvalue) {
    const ValueDecl *Holder = holderOf(Lvalue);
    if (Holder)
      Explained.insert(Lvalue.IgnoreParens());
    return Holder;
  }

  bool mention(const Expr &Name) {
    if (const ValueDecl *Holder = holderOf(Name);
        Holder && !Explained.contains(&Name))
      Found.Holders[Holder].Spoiled = true;
    return true;
  }

  void add(const ValueDecl *Holder, const Expr *Source) {
    Stores::Holder &Entry = Found.Holders[Holder];
    Entry.Sources.push_back(Source);
    // On the device, malloc and new give another kind of memory.
    if (Current && (Current->hasAttr<CUDADeviceAttr>() ||
                    Current->hasAttr<CUDAGlobalAttr>()))
      Entry.Spoiled |= isa<CallExpr, CXXNewExpr>(Source->IgnoreParenCasts());
  }

  bool isNull(const Expr &Source) const {
    return isa<ImplicitValueInitExpr>(Source) ||
           Source.IgnoreParenCasts()->isNullPointerConstant(
               Code.ast(), Expr::NPC_ValueDependentIsNotNull);
  }

  void store(const Expr &Lvalue, const Expr *Source) {
    const ValueDecl *Holder = explain(Lvalue);
    if (!Holder)
      return;
    add(Holder, Source);
    // A struct that others fill in may serve for host and device copies alike.
    if (isa<FieldDecl>(Holder) && !isNull(*Source))
      Found.Holders[Holder].Spoiled |=
          !isa<CXXThisExpr>(cast<MemberExpr>(Lvalue.IgnoreParens())
                                ->getBase()
                                ->IgnoreParenImpCasts());
  }

  bool initialiseFields(const Expr &List, ArrayRef<Expr *> Parts) {
    const RecordDecl *Record =
        List.getType().isNull() ? nullptr : List.getType()->getAsRecordDecl();
    if (Record && llvm::any_of(Parts, [&](const Expr *Part) {
          return Part && !Part->getType().isNull() &&
                 Part->getType()->isPointerType() &&
                 !isa<CXXDefaultInitExpr>(Part) && !isNull(*Part);
        }))
      for (const FieldDecl *Field : Record->fields())
        Found.Holders[Field].Spoiled = true;
    return true;
  }

  const Program &Code;
  Callees &Known;
  const FunctionDecl *Current = nullptr;
  llvm::DenseSet<const Expr *> Explained;
};

} // namespace

Stores findStores(const Program &Code, Callees &Known) {
  StoreFinder Finder(Code, Known);
  for (Decl *Each : Code.ast().getTraversalScope())
    Finder.TraverseDecl(Each);
  return std::move(Finder.Found);
}

} // namespace cudalint
