#include "checks/analysis/summary/Origins.h"
#include "checks/analysis/summary/Names.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;
using cudalint::api::Resource;

namespace cudalint {

bool isMemory(Resource Kind) {
  return llvm::is_contained({Resource::DeviceMemory, Resource::ManagedMemory,
                             Resource::PinnedMemory, Resource::HeapMemory},
                            Kind);
}

using Methods = SmallVector<const FunctionDecl *>;

/// The methods that may store to a field and that this unit does not show.
/// Empty if there is no telling who may.
static std::optional<Methods> unseenWriters(const FieldDecl &Field,
                                            const Program &Code) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  if (!Class || Class->isUnion() || Class->isAnonymousStructOrUnion() ||
      Class->isDependentContext() || !Code.isUserCode(Field.getLocation()))
    return std::nullopt;
  const bool IsShared =
      !Code.ast().getSourceManager().isInMainFile(Field.getLocation());
  if (IsShared &&
      (Field.getAccess() != AS_private || Class->hasFriends() ||
       llvm::any_of(Class->decls(), llvm::IsaPred<FunctionTemplateDecl>)))
    return std::nullopt;
  Methods Unseen;
  for (const CXXMethodDecl *Each : Class->methods()) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Each);
    const bool ForbidsCopies =
        Each->getAccess() == AS_private &&
        (Each->isCopyAssignmentOperator() ||
         (Constructor && Constructor->isCopyConstructor()));
    if (Code.definition(Each) || !Each->isUserProvided() || ForbidsCopies ||
        Each->isDefaulted() || Each->isPureVirtual() ||
        isa<CXXDestructorDecl>(Each) ||
        (Each->isTemplateInstantiation() && (!IsShared || Each->isConst())))
      continue;
    Unseen.push_back(Each);
  }
  return Unseen;
}

/// Gathers the allocations that can flow into a holder. Each step is false if
/// something else can.
class Origins::Search {
public:
  explicit Search(Origins &Owner)
      : Code(Owner.Code), Known(Owner.Known), Table(Owner.Table) {}

  bool addHolder(const ValueDecl &Holder) {
    if (Seen.contains(&Holder))
      return true;
    if (const auto *Field = dyn_cast<FieldDecl>(&Holder)) {
      const std::optional<Methods> Unseen = unseenWriters(*Field, Code);
      if (!Unseen || !Unseen->empty())
        return addSummary(Holder);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&Holder)) {
      if (isa<ParmVarDecl>(Variable) || Variable->isExceptionVariable() ||
          isSymbol(*Variable) || isShared(*Variable) ||
          (Variable->isExternallyVisible() && !Variable->isStaticLocal() &&
           Variable->hasGlobalStorage()))
        return false;
    }
    return addOwnStores(Holder);
  }

  bool addOwnStores(const ValueDecl &Holder) {
    Seen.insert(&Holder);
    const auto Entry = Table.Holders.find(&Holder);
    return Entry != Table.Holders.end() && !Entry->second.Spoiled &&
           llvm::all_of(Entry->second.Sources,
                        [&](const Expr *Each) { return addSource(*Each); });
  }

  std::optional<Origin> Found;

private:
  bool add(const Origin &Next) {
    if (!isMemory(Next.kind()) ||
        (Next.kind() == Resource::HeapMemory && Table.RegistersHostMemory))
      return false;
    Found = Found.value_or(Next);
    return Found->Allocator == Next.Allocator;
  }

  bool addSummary(const ValueDecl &Holder) {
    if (const Summary *Told = Known.summary(Holder))
      for (const Effect &Each : Told->Effects)
        if (Each.Does == Effect::Allocates &&
            Each.Argument == Effect::NoArgument)
          return add({api::lookup(Each.By, Each.Number),
                      locate(Each.At, Code.ast().getSourceManager())});
    return false;
  }

  bool addCall(const CallExpr &Call) {
    if (const api::Function *Described = Known.description(Call))
      return Described->Does == api::Action::Acquire &&
             add({Described, Call.getBeginLoc()});
    const FunctionDecl *Callee = Call.getDirectCallee();
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
    if (!Callee || (Method && Method->isVirtual()))
      return false;
    const FunctionDecl *Body = Known.body(Callee);
    return Body ? addHolder(*Body) : addSummary(*Callee);
  }

  bool addSource(const Expr &Written) {
    const Expr *Source = Written.IgnoreParenCasts();
    if (Source->isInstantiationDependent() || Source->containsErrors())
      return false;
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Source))
      return addSource(*Default->getExpr());
    if (const auto *List = dyn_cast<InitListExpr>(Source))
      return llvm::all_of(List->inits(),
                          [&](const Expr *Each) { return addSource(*Each); });
    if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Source) ||
        Source->isNullPointerConstant(Code.ast(),
                                      Expr::NPC_ValueDependentIsNotNull))
      return true;
    if (const auto *Chained = dyn_cast<BinaryOperator>(Source))
      return Chained->getOpcode() == BO_Assign && addSource(*Chained->getRHS());
    if (const auto *Call = dyn_cast<CallExpr>(Source))
      return addCall(*Call);
    if (const auto *New = dyn_cast<CXXNewExpr>(Source)) {
      const FunctionDecl *Operator = New->getOperatorNew();
      return Operator && Operator->isReplaceableGlobalAllocationFunction() &&
             !Known.body(Operator) && add({nullptr, New->getBeginLoc()});
    }
    const ValueDecl *Holder = holderOf(*Source);
    return Holder && addHolder(*Holder);
  }

  const Program &Code;
  Callees &Known;
  const Stores &Table;
  llvm::SmallPtrSet<const ValueDecl *, 8> Seen;
};

Origins::Origins(const Program &Code, Callees &Known)
    : Code(Code), Known(Known), Table(findStores(Code, Known)) {}

std::optional<Origin> Origins::of(const Expr &Lvalue) {
  const ValueDecl *Holder = holderOf(Lvalue);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Holder);
  if (!Holder || (Variable && Variable->hasLocalStorage()))
    return std::nullopt;
  const auto [Entry, IsNew] = Answers.try_emplace(Holder);
  if (IsNew)
    if (Search Flow(*this); Flow.addHolder(*Holder))
      Entry->second = Flow.Found;
  return Entry->second;
}

void Origins::describe(Interface &Into) {
  const SourceManager &Sources = Code.ast().getSourceManager();
  for (const auto &[Holder, Uses] : Table.Holders) {
    const auto *Field = dyn_cast<FieldDecl>(Holder);
    const std::optional<Methods> Unseen =
        Field && !Sources.isInMainFile(Field->getLocation())
            ? unseenWriters(*Field, Code)
            : std::nullopt;
    if (!Unseen)
      continue;
    Summary Stored{keyOf(*Field), spotOf(Field->getLocation(), Sources)};
    Search Flow(*this);
    const bool Whole = Flow.addOwnStores(*Field);
    if (Whole && Flow.Found) {
      Effect &Made = Stored.Effects.emplace_back();
      Made.At = spotOf(Flow.Found->At, Sources);
      if (const api::Function *Allocator = Flow.Found->Allocator) {
        Made.By = Allocator->Name;
        Made.Number = static_cast<int64_t>(Allocator->Roles.size());
        if (Allocator->From == api::Library::User)
          Stored.Effects.clear();
      }
    }
    if (!Whole || Flow.Found)
      Into.Fields.push_back(Stored);
    if (Whole && Uses.Loaded && !Unseen->empty()) {
      Into.Loads.push_back({Stored.Key});
      for (const FunctionDecl *Each : *Unseen)
        Into.Loads.back().Methods.push_back(wanted(*Each));
    }
  }
}

} // namespace cudalint
