#include "checks/syntax/fixes/Origins.h"
#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"

using namespace clang;

namespace cudalint::fixes {
namespace {

/// What an expression may do to the data behind a name.
struct DataUse {
  bool Reads = false, Writes = false;
};

} // namespace

/// The variable or field that an argument such as `&v[1]` or `p + n` starts at.
static const ValueDecl *bufferOf(const Expr &Pointer) {
  const Expr *Bare = Pointer.IgnoreParenCasts();
  if (const Expr *Container = containerOf(*Bare))
    return namedBy(Container);
  if (isa<UnaryOperator, BinaryOperator, ArraySubscriptExpr>(Bare))
    return bufferOf(*cast<Expr>(*Bare->child_begin()));
  return namedBy(Bare);
}

static DataUse useAsArgument(const ApiCall &Call, const Stmt *Argument) {
  if (Call.Is->Does == api::Action::Acquire ||
      Call.Is->Does == api::Action::Release)
    return {};
  return {Argument != Call[api::Role::Destination],
          Argument != Call[api::Role::Source]};
}

static DataUse useOf(const Stmt &Name, const Site &At) {
  bool IsElement = cast<Expr>(Name).getType()->isArithmeticType();
  for (const Stmt *Inner = &Name, *Outer = At.parent(Inner); Outer;
       Inner = std::exchange(Outer, At.parent(Outer))) {
    const auto *Cast = dyn_cast<CastExpr>(Outer);
    const auto *Unary = dyn_cast<UnaryOperator>(Outer);
    const auto *Binary = dyn_cast<BinaryOperator>(Outer);
    const auto *Call = dyn_cast<CallExpr>(Outer);
    if (isa<UnaryExprOrTypeTraitExpr, CXXDeleteExpr>(Outer) ||
        (Cast && Cast->getCastKind() == CK_PointerToBoolean) ||
        (Binary && Binary->isComparisonOp()))
      return {};
    if (IsElement && Cast && Cast->getCastKind() == CK_LValueToRValue)
      return {.Reads = true};
    if (Binary && Binary->getOpcode() == BO_Assign && Binary->getLHS() == Inner)
      return {.Writes = IsElement};
    if (const ApiCall Known = asApiCall(Outer))
      return useAsArgument(Known, Inner);
    if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Outer);
        Method && Method->getCallee() == Inner && Method->isPRValue() &&
        Method->getType()->isIntegerType())
      return {}; // As size() does.

    if (isa<ArraySubscriptExpr>(Outer) || (Call && containerOf(*Call)))
      IsElement = cast<Expr>(Outer)->isLValue();
    else if (Unary && Unary->getOpcode() == UO_AddrOf)
      IsElement = false;
    else if (Unary && Unary->getOpcode() == UO_Deref)
      IsElement = true;
    else if (!isa<ParenExpr, CastExpr, MemberExpr>(Outer) &&
             !(Binary && Binary->isAdditiveOp()))
      break;
  }
  return {true, true};
}

/// Whether an initialiser gives a buffer data, and more than a size or zeros.
static bool holdsData(const Expr *Init, const ASTContext &AST) {
  Init = Init ? Init->IgnoreImplicit() : nullptr;
  if (!Init || isa<ImplicitValueInitExpr, CXXDefaultArgExpr>(Init))
    return false;
  const auto Holds = [&](const Expr *Part) { return holdsData(Part, AST); };
  if (const auto *New = dyn_cast<CXXNewExpr>(Init))
    return Holds(New->getInitializer());
  if (const auto *List = dyn_cast<InitListExpr>(Init))
    return llvm::any_of(List->inits(), Holds);
  if (const auto *Made = dyn_cast<CXXConstructExpr>(Init)) {
    const bool HasSize =
        Made->getNumArgs() > 0 && Made->getArg(0)->getType()->isIntegerType();
    return llvm::any_of(llvm::drop_begin(Made->arguments(), HasSize), Holds);
  }
  bool IsNonzero = true;
  return !Init->getType()->isPointerType() &&
         (!Init->getType()->isArithmeticType() || Init->isValueDependent() ||
          !Init->EvaluateAsBooleanCondition(IsNonzero, AST) || IsNonzero);
}

/// Whether the data may be meant to go the other way, with the pointers
/// swapped. Goes by which buffer has the newer data, and which is read next.
static bool mayBeSwapped(const ApiCall &Copy, const Site &At) {
  const ValueDecl *To = bufferOf(*Copy[api::Role::Destination]),
                  *From = bufferOf(*Copy[api::Role::Source]);
  if (!To || !From || To == From)
    return true;
  // Whatever outlives the call may come with data in it.
  const ValueDecl *LastWritten = nullptr, *NextRead = nullptr;
  for (const ValueDecl *Each : {From, To})
    if (isa<ParmVarDecl>(Each) || Each->getDeclContext() != &At.Function)
      LastWritten = Each;

  bool IsAfter = false, DiscardsData = false;
  llvm::DenseSet<const Stmt *> InCopy;
  forEachStmt(Copy.Written, [&](const Stmt &Part) { InCopy.insert(&Part); });
  const auto Meet = [&](const ValueDecl *Buffer, DataUse Use) {
    if (IsAfter && Use.Reads && !NextRead)
      NextRead = Buffer;
    if (!IsAfter && Use.Writes)
      LastWritten = Buffer;
    if (!IsAfter && Buffer == To && (Use.Reads || Use.Writes))
      DiscardsData = Use.Writes;
  };
  forEachStmt(At.Function.getBody(), [&](const Stmt &Part) {
    if (InCopy.contains(&Part)) {
      IsAfter = true;
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&Part)) {
      for (const ValueDecl *Each : {From, To})
        if (llvm::is_contained(Declarations->decls(), Each))
          Meet(Each,
               {.Writes = holdsData(cast<VarDecl>(Each)->getInit(), At.AST)});
    } else if (llvm::is_contained({From, To}, namedBy(&Part))) {
      Meet(namedBy(&Part), useOf(Part, At));
    }
  });
  return LastWritten == To || NextRead == From ||
         (DiscardsData && NextRead != To);
}

static StringRef sideOf(const Expr *Pointer, const Site &At) {
  const std::optional<Origin> Held =
      Pointer ? originOf(*Pointer, At) : std::nullopt;
  switch (Held.value_or(Origin()).Kind) {
  case api::Resource::HeapMemory:
    return "Host";
  case api::Resource::DeviceMemory:
  case api::Resource::PoolMemory:
    return "Device";
  default:
    return "";
  }
}

Edits correctDirection(const Site &At) {
  const ApiCall Copy = At.callTaking(api::Role::Direction);
  const auto *Given =
      dyn_cast_if_present<EnumConstantDecl>(At.fixedDeclaration(At.Reported));
  const CharSourceRange Range = At.textRange(At.Reported);
  if (!Copy || !Given || Range.isInvalid())
    return {};
  const StringRef To = sideOf(Copy[api::Role::Destination], At),
                  From = sideOf(Copy[api::Role::Source], At);
  const std::string Right = ("cudaMemcpy" + From + "To" + To).str();
  if (To.empty() || From.empty() || Given->getName() == Right ||
      (To != From && mayBeSwapped(Copy, At)))
    return {};
  return {FixItHint::CreateReplacement(Range, Right)};
}

} // namespace cudalint::fixes
