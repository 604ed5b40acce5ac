#include "checks/syntax/fixes/Origins.h"
#include "checks/syntax/fixes/Stores.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::fixes {

static bool isStandard(QualType Type, StringRef Name) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() && Class->getIdentifier() &&
         Class->getName() == Name;
}

const Expr *containerOf(const Expr &Access) {
  const Expr *Object = nullptr;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&Access);
      Call && Call->getMethodDecl() &&
      Call->getMethodDecl()->getNameAsString() == "data")
    Object = Call->getImplicitObjectArgument();
  if (const auto *Index = dyn_cast<CXXOperatorCallExpr>(&Access);
      Index && Index->getOperator() == OO_Subscript)
    Object = Index->getArg(0);
  return Object && (isStandard(Object->getType(), "vector") ||
                    isStandard(Object->getType(), "array"))
             ? Object->IgnoreParenImpCasts()
             : nullptr;
}

namespace {

/// Follows a pointer back through every store that may reach it, in any order.
/// Each function returns false if it meets a source that is unknown or differs
/// from an earlier one.
class OriginSearch {
public:
  explicit OriginSearch(const Site &At) : At(At) {}

  bool addValue(const Expr *Value) {
    Value = Value ? Value->IgnoreParenCasts() : nullptr;
    if (!Value || !At.isInEveryBuild(Value->getExprLoc()))
      return false;
    if (isa<ImplicitValueInitExpr>(Value) ||
        Value->isNullPointerConstant(At.Function.getASTContext(),
                                     Expr::NPC_ValueDependentIsNotNull))
      return true;
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Value))
      return addValue(Default->getExpr());
    if (const auto *List = dyn_cast<InitListExpr>(Value))
      return llvm::all_of(List->inits(), [&](auto *E) { return addValue(E); });
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Value))
      return addValue(Choice->getTrueExpr()) &&
             addValue(Choice->getFalseExpr());
    if (const auto *Sum = dyn_cast<BinaryOperator>(Value))
      return Sum->isAdditiveOp() && Sum->getLHS()->getType()->isPointerType() &&
             addOffsetFrom(Sum->getLHS());
    if (const auto *Address = dyn_cast<UnaryOperator>(Value))
      return Address->getOpcode() == UO_AddrOf &&
             addAddressOf(*Address->getSubExpr());
    if (const auto *New = dyn_cast<CXXNewExpr>(Value))
      return !At.isInTemplate() && New->getNumPlacementArgs() == 0 &&
             New->getOperatorNew()->isReplaceableGlobalAllocationFunction() &&
             add(HostMemory);
    if (const auto *Call = dyn_cast<CallExpr>(Value))
      return addResultOf(*Call);
    if (Value->getType()->isArrayType())
      return hasFixedType(*Value) && addAddressOf(*Value);
    return addContentOf(*Value);
  }

  std::optional<Origin> Found;
  bool HasOffset = false;

private:
  static constexpr Origin HostMemory{api::Resource::HeapMemory};

  bool add(Origin Next) {
    return std::exchange(Found, Next).value_or(Next) == Next;
  }

  bool addOffsetFrom(const Expr *Base) {
    HasOffset = true;
    return addValue(Base);
  }

  /// Whether a call always runs the body that this build has for it.
  bool isFixed(const FunctionDecl *Defined) const {
    const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Defined);
    // Another instantiation may call another function.
    return !At.isInTemplate() && Defined && Defined->getBody() &&
           !(Method && Method->isVirtual()) && At.isInEveryBuild(*Defined) &&
           !At.Texts.hasDirective(Defined->getBody()->getSourceRange());
  }

  /// For a helper's parameter that gets the address of the pointer. The helper
  /// may only pass it on to allocators.
  bool addAllocationsInto(const ParmVarDecl &Address) {
    const auto *Helper = dyn_cast<FunctionDecl>(Address.getDeclContext());
    if (!isFixed(Helper))
      return false;
    int Unexplained = 0;
    bool Agree = true;
    forEachStmt(Helper->getBody(), [&](const Stmt &Part) {
      Unexplained += namedBy(&Part) == &Address;
      const ApiCall Call = asApiCall(&Part);
      const Expr *Result = Call ? Call[api::Role::Result] : nullptr;
      if (Result && namedBy(Result->IgnoreParenCasts()) == &Address) {
        --Unexplained;
        Agree &= addAllocation(Call);
      }
    });
    return Agree && Unexplained == 0;
  }

  bool addAllocation(ApiCall Call) {
    const api::Function &Allocator = *Call.Is;
    return Allocator.Does == api::Action::Acquire &&
           !Allocator.ReleasedBy.empty() &&
           At.isInEveryBuild(Call.Written->getCallee()->getExprLoc()) &&
           add({Allocator.Kind, Allocator.ReleasedBy.front()});
  }

  /// An array or a vector here is one in every build and instantiation.
  bool hasFixedType(const Expr &Object) const {
    const Expr *Written = At.inPattern(Object);
    return Written && At.isInEveryBuild(Object.getType()) &&
           (!Written->isTypeDependent() || Written->getType()->isArrayType());
  }

  bool addAddressOf(const Expr &Lvalue) {
    const Expr *Bare = Lvalue.IgnoreParens();
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare))
      return addOffsetFrom(Element->getBase());
    if (const Expr *Container = containerOf(*Bare))
      return addElementsOf(*Container);
    const auto *Variable = dyn_cast_if_present<VarDecl>(namedBy(Bare));
    // An attribute may put a variable on the device.
    return Variable && !Variable->getType()->isReferenceType() &&
           !Variable->hasAttrs() && At.isInEveryBuild(*Variable) &&
           (Variable->isLocalVarDeclOrParm() || At.fixedDeclaration(*Bare)) &&
           add(HostMemory);
  }

  bool addElementsOf(const Expr &Container) {
    const ValueDecl *Declared = namedBy(&Container);
    if (!Declared || !hasFixedType(Container) || !At.isInEveryBuild(*Declared))
      return false;
    if (isStandard(Container.getType(), "array"))
      return addAddressOf(Container);
    const auto *Vector = cast<ClassTemplateSpecializationDecl>(
        Container.getType()->getAsCXXRecordDecl());
    return isStandard(Vector->getTemplateArgs()[1].getAsType(), "allocator") &&
           add(HostMemory);
  }

  bool addResultOf(const CallExpr &Call) {
    if (const ApiCall Known = asApiCall(&Call))
      return addAllocation(Known);
    if (const Expr *Container = containerOf(Call))
      return isa<CXXMemberCallExpr>(Call) && addElementsOf(*Container);
    const FunctionDecl *Callee = Call.getDirectCallee();
    const FunctionDecl *Defined = Callee ? Callee->getDefinition() : nullptr;
    if (!isFixed(Defined))
      return false;
    bool Agree = true;
    if (Visited.insert(Defined).second)
      forEachStmt(Defined->getBody(), [&](const Stmt &Part) {
        if (const auto *Return = dyn_cast<ReturnStmt>(&Part))
          Agree = Agree && addValue(Return->getRetValue());
      });
    return Agree;
  }

  bool addContentOf(const Expr &Lvalue) {
    const ValueDecl *Storage = namedBy(storageName(Lvalue));
    if (!Storage)
      return false;
    if (!Visited.insert(Storage).second)
      return true;
    const std::optional<Stores> All = storesInto(*Storage, At);
    return All &&
           llvm::all_of(All->Values, [&](auto *E) { return addValue(E); }) &&
           llvm::all_of(All->Addresses,
                        [&](auto *P) { return addAllocationsInto(*P); }) &&
           llvm::all_of(All->Allocations,
                        [&](ApiCall Call) { return addAllocation(Call); });
  }

  const Site &At;
  llvm::DenseSet<const Decl *> Visited;
};

} // namespace

std::optional<Origin> originOf(const Expr &Pointer, const Site &At) {
  OriginSearch Search(At);
  if (!Search.addValue(&Pointer))
    return std::nullopt;
  if (Search.Found && Search.HasOffset)
    Search.Found->ReleasedBy = "";
  return Search.Found;
}

} // namespace cudalint::fixes
