// A sizeof that is missing, doubled or of the wrong thing.

#include "checks/lower/Cuda.h"
#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"

using namespace clang;

namespace cudalint::fixes {

static const UnaryExprOrTypeTraitExpr *asSizeof(const Expr &Code) {
  const auto *Size =
      dyn_cast<UnaryExprOrTypeTraitExpr>(Code.IgnoreParenImpCasts());
  return Size && Size->getKind() == UETT_SizeOf ? Size : nullptr;
}

static const BinaryOperator *asProduct(const Stmt &Code) {
  const auto *Value = dyn_cast<Expr>(&Code);
  const auto *Product =
      Value ? dyn_cast<BinaryOperator>(Value->IgnoreParenImpCasts()) : nullptr;
  return Product && Product->getOpcode() == BO_Mul ? Product : nullptr;
}

static SmallVector<const Expr *> factorsOf(const Expr &Code) {
  const BinaryOperator *Product = asProduct(Code);
  if (!Product)
    return {Code.IgnoreParenImpCasts()};
  SmallVector<const Expr *> All = factorsOf(*Product->getLHS());
  All.append(factorsOf(*Product->getRHS()));
  return All;
}

/// Whether the variable is the expression, or a term of a sum.
static bool isTermOf(const Expr &Code, const ValueDecl &Named) {
  const auto *Sum = dyn_cast<BinaryOperator>(Code.IgnoreParenCasts());
  return Sum && Sum->isAdditiveOp()
             ? isTermOf(*Sum->getLHS(), Named) ||
                   isTermOf(*Sum->getRHS(), Named)
             : namedBy(Code.IgnoreParenCasts()) == &Named;
}

/// Whether the function multiplies the variable by a sizeof elsewhere.
static bool isScaledElsewhere(const ValueDecl &Named, const Site &At) {
  bool Found = false;
  forEachStmt(At.Function.getBody(), [&](const Stmt &Part) {
    if (!asProduct(Part))
      return;
    const SmallVector<const Expr *> Factors = factorsOf(cast<Expr>(Part));
    Found |=
        llvm::any_of(Factors, [](auto *E) { return asSizeof(*E); }) &&
        llvm::any_of(Factors, [&](auto *E) { return isTermOf(*E, Named); });
  });
  return Found;
}

/// Whether an amount counts elements for every caller and on every path.
static bool isCount(const Expr &Amount, const Site &At, unsigned Depth = 0) {
  constexpr unsigned Deepest = 4;
  const Expr *Bare = Amount.IgnoreParenCasts();
  const auto IsCount = [&](const Stmt *Part) {
    return Depth < Deepest && isCount(*cast<Expr>(Part), At, Depth + 1);
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(Bare))
    return !Binary->isAssignmentOp() && isCount(*Binary->getLHS(), At, Depth) &&
           isCount(*Binary->getRHS(), At, Depth);
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Bare))
    return Call->getMethodDecl() && Call->getRecordDecl()->isInStdNamespace() &&
           Call->getMethodDecl()->getNameAsString() == "size";
  const ValueDecl *Named = namedBy(Bare);
  if (!Named)
    return isa<IntegerLiteral>(Bare);
  if (isa<EnumConstantDecl>(Named) || isScaledElsewhere(*Named, At))
    return true;
  if (const auto *Variable = dyn_cast<VarDecl>(Named);
      Variable && !isa<ParmVarDecl>(Variable) &&
      Variable->getType().isConstQualified() && Variable->getAnyInitializer())
    return IsCount(Variable->getAnyInitializer());
  const std::optional<Stores> All = storesInto(*Named, At);
  return All && All->Addresses.empty() && llvm::all_of(All->Values, IsCount);
}

/// `sizeof(*p)` for the call's buffers, which holds for every instantiation.
/// Empty unless they have elements of one size, and one is simply named.
static std::string elementSize(const ApiCall &Call, const Site &At) {
  std::string Found;
  std::set<int64_t> Sizes;
  for (const api::Role Each : {api::Role::Destination, api::Role::Source,
                               api::Role::Symbol, api::Role::Result}) {
    const Expr *Buffer = Call[Each] ? Call[Each]->IgnoreParenCasts() : nullptr;
    if (Buffer && Each == api::Role::Symbol &&
        !Buffer->getType()->isArrayType())
      return "";
    if (Buffer && Each == api::Role::Result) {
      const auto *Address = dyn_cast<UnaryOperator>(Buffer);
      Buffer = Address && Address->getOpcode() == UO_AddrOf
                   ? Address->getSubExpr()->IgnoreParens()
                   : nullptr;
    }
    if (!Buffer || !(Buffer->getType()->isPointerType() ||
                     Buffer->getType()->isArrayType()))
      continue;
    const QualType Held(Buffer->getType()->getPointeeOrArrayElementType(), 0);
    if (Held->isIncompleteType() || Held->isFunctionType())
      continue;
    Sizes.insert(At.AST.getTypeSize(At.AST.getBaseElementType(Held)));
    const ArrayType *Array = At.AST.getAsArrayType(Buffer->getType());
    const StringRef Name = At.text(At.textRange(*Buffer));
    if (Found.empty() && storageName(*Buffer) && !Name.empty() &&
        !(Array ? Array->getElementType() : Held)->isArrayType())
      Found = ("sizeof(*" + Name + ")").str();
  }
  return Sizes.size() == 1 ? Found : "";
}

static Edits multiply(const Expr &Count, StringRef Size, const Site &At) {
  const CharSourceRange Range = At.rangeWithMacros(Count);
  if (Range.isInvalid() || Size.empty() || !isCount(Count, At))
    return {};
  // A macro's text may be a sum in another build.
  const bool IsProduct = asProduct(Count) && At.textRange(Count).isValid();
  if (IsProduct || isPrimary(Count))
    return {FixItHint::CreateInsertion(Range.getEnd(), (" * " + Size).str())};
  return {FixItHint::CreateInsertion(Range.getBegin(), "("),
          FixItHint::CreateInsertion(Range.getEnd(), (") * " + Size).str())};
}

Edits scaleToBytes(const Site &At) {
  // An allocation is reported as a whole.
  ApiCall Call = asApiCall(&At.Reported);
  if (!Call || Call.Is->Does != api::Action::Acquire)
    Call = At.callTaking(api::Role::Bytes) ? At.callTaking(api::Role::Bytes)
                                           : At.callTaking(api::Role::Width);
  if (!Call || At.textRange(*Call.Written).isInvalid())
    return {};
  const Expr *Amount =
      Call[api::Role::Bytes] ? Call[api::Role::Bytes] : Call[api::Role::Width];
  return Amount ? multiply(*Amount, elementSize(Call, At), At) : Edits();
}

/// The type in the kernel's one extern __shared__ array, as the launch can
/// spell it.
static std::string sharedElement(const CUDAKernelCallExpr &Launch,
                                 const Site &At) {
  const FunctionDecl *Kernel = Launch.getDirectCallee();
  if (!Kernel || !Kernel->hasBody(Kernel) ||
      (At.isInTemplate() && Kernel->isTemplateInstantiation()))
    return "";
  SmallVector<const VarDecl *> Arrays;
  for (const Decl *Each : Kernel->decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Each);
        Variable && Variable->getType()->isIncompleteArrayType() &&
        lower::memorySpace(*Variable) == ir::MemorySpace::Shared)
      Arrays.push_back(Variable);
  if (Arrays.size() != 1 || !At.isInEveryBuild(*Arrays.front()))
    return "";
  const QualType Held =
      At.AST.getAsArrayType(Arrays.front()->getType())->getElementType();
  if (!Held->isBuiltinType() || Held->isCharType() || !At.isInEveryBuild(Held))
    return "";
  return Held.getCanonicalType().getUnqualifiedType().getAsString(
      At.AST.getPrintingPolicy());
}

Edits scaleSharedSize(const Site &At) {
  const CUDAKernelCallExpr &Launch = *At.launchAround();
  const auto Shape =
      lower::launchConfiguration(Launch, At.Function.getASTContext());
  const std::string Type = sharedElement(Launch, At);
  // The size of the block is surely no number of bytes.
  if (Shape.empty() || Shape[2] != &At.converted() || Type.empty() ||
      At.text(At.rangeWithMacros(*Shape[1])) !=
          At.text(At.rangeWithMacros(*Shape[2])))
    return {};
  const CharSourceRange Range = At.rangeWithMacros(At.Reported);
  if (Range.isInvalid())
    return {};
  return {FixItHint::CreateReplacement(Range, At.operand(At.Reported) +
                                                  " * sizeof(" + Type + ")")};
}

/// The one factor of a call's size that is a sizeof, if it has others too.
static const UnaryExprOrTypeTraitExpr *onlySizeof(const Site &At) {
  const SmallVector<const Expr *> Factors = factorsOf(At.Reported);
  const auto Sizes = llvm::to_vector(llvm::make_filter_range(
      Factors, [](const Expr *Each) { return asSizeof(*Each); }));
  return Sizes.size() == 1 && Factors.size() > 1 &&
                 At.callTaking(api::Role::Bytes) &&
                 At.textRange(*Sizes.front()).isValid()
             ? asSizeof(*Sizes.front())
             : nullptr;
}

Edits measureElement(const Site &At) {
  const UnaryExprOrTypeTraitExpr *Wrong = onlySizeof(At);
  if (!Wrong)
    return {};
  const std::string Right = elementSize(At.callTaking(api::Role::Bytes), At);
  if (Right.empty() || Right == At.text(At.textRange(*Wrong)))
    return {};
  return {FixItHint::CreateReplacement(At.textRange(*Wrong), Right)};
}

/// Whether the amount is always a multiple of the size of this type.
static bool isInBytes(const Expr &Amount, QualType Measured, const Site &At) {
  const auto IsScaled = [&](const Expr *Value) {
    return llvm::any_of(factorsOf(*Value), [&](const Expr *Each) {
      return asSizeof(*Each) &&
             At.AST.hasSameUnqualifiedType(asSizeof(*Each)->getTypeOfArgument(),
                                           Measured);
    });
  };
  const ValueDecl *Named = namedBy(Amount.IgnoreParenImpCasts());
  const std::optional<Stores> All =
      Named ? storesInto(*Named, At) : std::nullopt;
  return All && All->Addresses.empty() && !All->Values.empty() &&
         llvm::all_of(All->Values, IsScaled);
}

Edits dropSecondSizeof(const Site &At) {
  const UnaryExprOrTypeTraitExpr *Size = onlySizeof(At);
  if (!Size)
    return {};
  const BinaryOperator &Product = *asProduct(At.Reported);
  const Expr &Rest =
      *(asSizeof(*Product.getLHS()) ? Product.getRHS() : Product.getLHS());
  const CharSourceRange Whole = At.textRange(At.Reported),
                        Kept = At.textRange(Rest);
  if (Whole.isInvalid() || Kept.isInvalid() ||
      !isInBytes(Rest, Size->getTypeOfArgument(), At))
    return {};
  return {FixItHint::CreateReplacement(Whole, At.text(Kept))};
}

} // namespace cudalint::fixes
