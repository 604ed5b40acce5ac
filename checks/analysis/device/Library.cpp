// What the toolkit's device functions do. Their bodies may have been skipped,
// so they are known by name and by signature.

#include "checks/analysis/device/Executor.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudalint::device {
namespace {

StringRef nameOf(const NamedDecl *Named) {
  return Named && Named->getIdentifier() ? Named->getName() : "";
}

bool isIn(const Decl &Declared, StringRef Namespace) {
  for (const DeclContext *Each = Declared.getDeclContext(); Each;
       Each = Each->getParent())
    if (nameOf(dyn_cast<NamespaceDecl>(Each)) == Namespace)
      return true;
  return false;
}

bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

/// Whether threads may wait for one another inside a library function.
bool maySynchronise(const FunctionDecl &Function) {
  const std::string Name = Function.getQualifiedNameAsString();
  for (const StringRef Sign : {"atomic", "barrier", "latch", "semaphore",
                               "pipeline", "sync", "Sync", "nvshmem"})
    if (StringRef(Name).contains(Sign))
      return true;
  return !Function.getDeclContext()
              ->getEnclosingNamespaceContext()
              ->isTranslationUnit() &&
         !isIn(Function, "std") && !isIn(Function, "thrust");
}

/// The size of a thread_block_tile, which its base classes carry too.
std::optional<int64_t> tileSize(const CXXRecordDecl &Group) {
  const auto *Tile = dyn_cast<ClassTemplateSpecializationDecl>(&Group);
  if (!Tile || !nameOf(Tile).contains("thread_block_tile") ||
      Tile->getTemplateArgs()[0].getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Tile->getTemplateArgs()[0].getAsIntegral().getExtValue();
}

bool isTileOfBlock(const CXXRecordDecl &Group) {
  const auto &Arguments =
      cast<ClassTemplateSpecializationDecl>(Group).getTemplateArgs();
  return Arguments.size() > 1 &&
         Arguments[1].getKind() == TemplateArgument::Type &&
         nameOf(Arguments[1].getAsType()->getAsCXXRecordDecl()) ==
             "thread_block";
}

} // namespace

/// Op::Symbol stands for gridDim.
const Term *Executor::builtin(Op Kind, unsigned Axis) {
  const Number Threads = Run.Shape.Block[Axis];
  const Term *Blocks = Run.Shape.Grid[Axis];
  switch (Kind) {
  case Op::Thread:
    Run.UsesThreadAxis[Axis] = true;
    return Make.leaf(Kind, Axis, {0, Threads - 1}, OnThread | OnIndex);
  case Op::Block:
    Run.UsesBlockAxis[Axis] = true;
    // Never a constant, so that an index shows its stride in a grid of one too.
    return Make.leaf(
        Kind, Axis,
        {0, std::clamp<Number>(Blocks->Bounds.High, 2, MaxGrid[Axis]) - 1},
        OnBlock);
  case Op::Extent:
    return Make.leaf(Kind, Axis, {Threads, Threads}, 0);
  default:
    Run.UsesGridSize = true;
    return Blocks;
  }
}

const Term *Executor::triple(Op Kind) {
  Region &Added = Run.addRegion(Space::Local, nullptr);
  Added.Size = 3 * sizeof(uint32_t);
  const auto Used = std::pair(Run.UsesThreadAxis, Run.UsesBlockAxis);
  for (unsigned Axis = 0; Axis < 3 && Here; ++Axis)
    Memory.store({&Added, int64_t(Axis * sizeof(uint32_t)), sizeof(uint32_t)},
                 builtin(Kind, Axis), Here);
  std::tie(Run.UsesThreadAxis, Run.UsesBlockAxis) = Used;
  builtin(Kind, 0);
  return Make.base(Added);
}

const Term *Executor::threadRank() {
  const Dim &Block = Run.Shape.Block;
  const Term *Rank = builtin(Op::Thread, 0);
  for (unsigned Axis = 1; Axis < 3; ++Axis)
    if (Block[Axis] > 1)
      Rank = Make.add(Rank,
                      Make.multiply(builtin(Op::Thread, Axis),
                                    Make.constant(Number(Block[0]) *
                                                  (Axis > 1 ? Block[1] : 1))));
  return Rank;
}

const Term *Executor::library(const Operands &Given) {
  const FunctionDecl &Callee = *Given.Callee;
  StringRef Name = nameOf(&Callee);
  if (isIn(Callee, "cooperative_groups")) {
    const Term *Known = group(Given, Name);
    return Known ? Known : unseen(Given, /*MayLock=*/false);
  }
  if (isa<CXXConversionDecl>(Callee) && Given.ObjectWritten)
    if (nameOf(cast<CXXMethodDecl>(Callee).getParent())
            .starts_with("__cuda_builtin_"))
      return Given.Object;
  if (!isa<CXXMethodDecl>(Callee)) {
    Name.consume_front("__builtin_");
    if (const Term *Known = intrinsic(Given, Name))
      return Known;
    if (const Term *Known = warpOperation(Given, Name))
      return Known;
  }
  if (const Term *Known = integerFunction(Given, Name))
    return Known;
  const bool RunsLambda = llvm::any_of(Given.Written, [](const Expr *Each) {
    const CXXRecordDecl *Record = Each->getType()->getAsCXXRecordDecl();
    return Record && Record->isLambda();
  });
  if (RunsLambda || maySynchronise(Callee))
    return unseen(Given, /*MayLock=*/isIn(Callee, "cuda"));
  return pureFunction(Given);
}

const Term *Executor::intrinsic(const Operands &Given, StringRef Name) {
  const ArrayRef<const Term *> Values = Given.Values;
  if (Name.starts_with("__syncthreads")) {
    emit(Event::BlockBarrier, Given.At);
    return resultOf(Given, Make.symbol({}, OnSharedData | OnBlock));
  }
  if (Name.starts_with("__threadfence") || Name == "printf")
    return Make.unknown();
  if (isOneOf(Name, {"__assert_fail", "__assertfail", "__trap", "trap"})) {
    emit(Event::Trap, Given.At);
    return Make.unknown();
  }
  if (Values.empty())
    return nullptr;
  if (isOneOf(Name, {"expect", "assume_aligned", "addressof", "launder"}) ||
      (Values.size() == 1 && isOneOf(Name, {"move", "forward"})))
    return Values[0];

  // A draw updates its generator. Only a Mersenne twister is made to be shared.
  const Expr *Generator = Given.Written[0];
  if (const StringRef State =
          nameOf(Generator->getType()->getPointeeCXXRecordDecl());
      Name.starts_with("curand") && State.starts_with("curandState") &&
      !State.contains("Mtgp32")) {
    const QualType Type = Generator->getType()->getPointeeType();
    store(Values[0], Type, Make.apply(0, load(Values[0], Type, Generator)),
          Generator);
    return resultOf(Given, Make.unknown());
  }

  const QualType Pointee = Given.Written[0]->getType()->getPointeeType();
  if (Pointee.isNull())
    return nullptr;
  if (Name.starts_with("atomic") && !isIn(*Given.Callee, "std")) {
    if (Region *In = Values[0]->Target; In && In->Where != Space::Local) {
      ++In->Version;
      Event &Added = emit(Event::Atomic, Given.At, Values[0], Values.back());
      Added.Size = Added.Alignment = sizeOf(Pointee);
      Added.Replaces = Name.starts_with("atomicExch");
    }
    return resultOf(Given, Make.unknown(nullptr, OnHandshake));
  }
  if (isOneOf(Name, {"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu"}))
    return resultOf(Given, load(Values[0], Pointee, Given.At));
  if (isOneOf(Name, {"memcpy", "memset"}) && Values.size() == 3 &&
      Values[2]->isConstant() && Values[2]->Bounds.within({1, 1 << 20})) {
    const int64_t Size = Values[2]->Bounds.Low;
    const Term *Bytes =
        Name == "memcpy" ? loadBytes(Values[1], Size, false, Given.Written[1])
                         : Make.part(Values[1], 0, Size);
    storeBytes(Values[0], Size, Bytes, Given.Written[0]);
    return Values[0];
  }
  return nullptr;
}

const Term *Executor::warpOperation(const Operands &Given, StringRef Name) {
  const ArrayRef<const Term *> Values = Given.Values;
  const bool Shuffles = Name.starts_with("__shfl");
  const bool Masked =
      Name == "__syncwarp" || (Name.ends_with("_sync") &&
                               (Shuffles || Name.starts_with("__match") ||
                                Name.starts_with("__reduce") ||
                                isOneOf(Name, {"__ballot_sync", "__all_sync",
                                               "__any_sync", "__uni_sync"})));
  if (!Masked && !Shuffles && !isOneOf(Name, {"__ballot", "__all", "__any"}))
    return nullptr;

  const Term *Mask = Masked && !Values.empty() ? Values[0] : nullptr;
  const Term *Operand = Values.size() > 1 ? Values[Masked] : nullptr;
  if (Operand && Given.Written[Masked]->getType()->isRecordType())
    Operand = load(Operand, Given.Written[Masked]->getType(), nullptr);
  if (Operand)
    clobber(Operand, /*ForGood=*/true);
  const Term *Result = Make.unknown(Operand, OnExchange);
  if (Name == "__ballot_sync" && Operand && Here)
    Result =
        Make.binary(Op::And, Mask,
                    Make.ballot(Make.both(Here->Whole, Make.truth(Operand))));

  const Term *Source = nullptr;
  if (Masked && Shuffles && Values.size() == 4) {
    const Term *Lane =
        Make.binary(Op::Rem, threadRank(), Make.constant(WarpSize));
    const Term *Within = Make.binary(Op::Rem, Lane, Values[3]);
    const Term *Wanted =
        Name == "__shfl_down_sync" ? Make.add(Within, Values[2])
        : Name == "__shfl_up_sync" ? Make.subtract(Within, Values[2])
        : Name == "__shfl_xor_sync"
            ? Make.binary(Op::Xor, Within, Values[2])
            : Make.binary(Op::Rem, Values[2], Values[3]);
    const Term *Inside =
        Make.both(Make.binary(Op::Less, Make.constant(-1), Wanted),
                  Make.binary(Op::Less, Wanted, Values[3]));
    Source = Make.select(Inside, Make.add(Make.subtract(Lane, Within), Wanted),
                         Lane);
  }
  Event &Added = emit(Event::WarpSync, Given.At, nullptr, Mask);
  Added.Result = Result;
  Added.SourceLane = Source;
  return resultOf(Given, Result);
}

const Term *Executor::integerFunction(const Operands &Given, StringRef Name) {
  const QualType Type = Given.At->getType();
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  const bool IsDim =
      isa<CXXConstructorDecl>(Given.Callee) && nameOf(Record) == "dim3";
  if (IsDim && Given.Values.size() == 1) {
    copy(Given.Object, Given.Values[0], Type, nullptr, Given.Written[0]);
    return Given.Object;
  }
  if (Record && (IsDim || Name == ("make_" + nameOf(Record)).str()) &&
      llvm::range_size(Record->fields()) == Given.Values.size() &&
      llvm::all_of(Given.Written, [](const Expr *Each) {
        return Each->isPRValue() && Each->getType()->isArithmeticType();
      })) {
    const Term *Object = IsDim ? Given.Object : allocate(Type);
    for (const auto [Field, Value] : llvm::zip(Record->fields(), Given.Values))
      store(fieldOf(Object, *Field), Field->getType(), Value, nullptr);
    return Object;
  }

  const bool Least = isOneOf(Name, {"min", "umin", "llmin", "ullmin"});
  const bool Most = isOneOf(Name, {"max", "umax", "llmax", "ullmax"});
  if (Given.Values.size() != 2 || !Type->isArithmeticType() ||
      !(Least || Most || isOneOf(Name, {"__mul24", "__umul24"})))
    return nullptr;
  SmallVector<const Term *, 2> Two;
  for (const auto [Written, Value] : llvm::zip(Given.Written, Given.Values))
    Two.push_back(
        fit(Written->isGLValue() ? load(Value, Type, Written) : Value, Type));
  const Term *Result =
      !Type->isIntegerType() ? Make.apply(Least, Two[0], Two[1])
      : Least                ? Make.minimum(Two[0], Two[1])
      : Most ? Make.maximum(Two[0], Two[1])
             : arithmetic(BO_Mul, Type, Two[0], Two[1], Given.At);
  return Given.At->isGLValue() ? hold(Result, Type) : Result;
}

/// Cooperative groups, told apart by their static types.
const Term *Executor::group(const Operands &Given, StringRef Name) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Given.Callee);
  const Expr *Written = Given.ObjectWritten     ? Given.ObjectWritten
                        : Given.Written.empty() ? nullptr
                                                : Given.Written[0];
  const CXXRecordDecl *Group = Method ? Method->getParent() : nullptr;
  if (Written)
    Group = Written->IgnoreParenImpCasts()
                ->getType()
                ->getPointeeOrArrayElementType()
                ->getAsCXXRecordDecl();
  if (Name.starts_with("this_") || isa<CXXConstructorDecl>(Given.Callee) ||
      isa<CXXConversionDecl>(Given.Callee))
    return resultOf(Given, Make.unknown());
  if (!Group)
    return nullptr;
  if (Name == "tiled_partition") {
    TilesSplitBlock =
        TilesSplitBlock.value_or(true) && nameOf(Group) == "thread_block";
    return resultOf(Given, Make.unknown());
  }

  const bool Syncs = Name == "sync" || Name == "synchronize";
  const bool Counts = Name == "size" || Name == "num_threads";
  const Term *Threads = Make.constant(Run.Shape.threads());
  if (nameOf(Group) == "thread_block" || nameOf(Group) == "grid_group") {
    const bool IsGrid = nameOf(Group) == "grid_group";
    if (Syncs) {
      emit(IsGrid ? Event::GridBarrier : Event::BlockBarrier, Given.At);
      return Make.constant(0);
    }
    if (Name == "thread_index" && !IsGrid)
      return triple(Op::Thread);
    if (Name == "group_index" || Name == "block_index")
      return triple(Op::Block);
    if (isOneOf(Name, {"group_dim", "dim_threads"}) && !IsGrid)
      return triple(Op::Extent);
    if (!Counts && Name != "thread_rank")
      return nullptr;
    const Term *Count = Threads, *Rank = Counts ? Threads : threadRank();
    for (unsigned Axis = 0; IsGrid && Axis < 3; ++Axis) {
      // A rank in the grid is no sign that the grid has more than one axis.
      if (Axis > 0 && !Run.Shape.Grid[Axis]->isConstant())
        continue;
      Rank = Make.add(Rank, Make.multiply(builtin(Op::Block, Axis), Count));
      Count = Make.multiply(Count, builtin(Op::Symbol, Axis));
    }
    return Counts ? Count : Rank;
  }

  const std::optional<int64_t> Size = tileSize(*Group);
  if (!Size)
    return nullptr;
  if (Counts)
    return Make.constant(*Size);
  if (Name == "thread_rank")
    return Make.binary(Op::Rem, threadRank(), Make.constant(*Size));
  Run.KnowsOfWarps |= Name.starts_with("meta_group_");
  // The usual spelling, thread_block_tile<32>, leaves the parent out.
  const bool OfBlock = TilesSplitBlock == true || isTileOfBlock(*Group);
  if (Name == "meta_group_rank" && OfBlock)
    return Make.binary(Op::Div, threadRank(), Make.constant(*Size));
  if (Name == "meta_group_size" && OfBlock)
    return Make.constant((Run.Shape.threads() + *Size - 1) / *Size);
  if (Name.starts_with("meta_group_"))
    return resultOf(Given, Make.unknown());
  if (*Size > WarpSize || !(Syncs || Name.starts_with("shfl") ||
                            isOneOf(Name, {"any", "all", "ballot", "reduce"})))
    return nullptr;
  const Term *FirstLane =
      Make.binary(Op::And, threadRank(), Make.constant(WarpSize - *Size));
  const Term *Lanes = Make.constant((Number(1) << *Size) - 1);
  emit(Event::WarpSync, Given.At, nullptr,
       *Size == WarpSize ? Lanes : Make.binary(Op::Shl, Lanes, FirstLane));
  return resultOf(Given, Make.unknown(nullptr, OnExchange));
}

/// A function that only reads and writes its operands, as its signature says.
const Term *Executor::pureFunction(const Operands &Given) {
  const FunctionDecl &Callee = *Given.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  const bool Builds = isa<CXXConstructorDecl>(Callee);
  const OverloadedOperatorKind Operator = Callee.getOverloadedOperator();
  const bool Assigns = CXXOperatorCallExpr::isAssignmentOp(Operator);
  const bool Keeps =
      !Assigns && (Builds || Given.At->isGLValue() ||
                   Given.At->getType()->isPointerType() || isIn(Callee, "std"));

  SmallVector<std::pair<const Expr *, const Term *>> All;
  if (Given.ObjectWritten && !Method->isStatic())
    All.emplace_back(Given.ObjectWritten, Given.Object);
  for (const auto [Written, Value] : llvm::zip(Given.Written, Given.Values))
    All.emplace_back(Written, Value);

  const Term *Result =
      Make.apply(llvm::xxh3_64bits(nameOf(&Callee)) + Operator);
  for (const auto [Index, Each] : llvm::enumerate(All)) {
    auto [Written, Value] = Each;
    const QualType Type = Written->getType();
    const bool IsTarget = Assigns && Index == 0;
    if (IsTarget && Operator == OO_Equal)
      continue;
    const bool OnlyRead =
        Written->isGLValue()
            ? (IsTarget || Type.isConstQualified() || Written->isXValue()) &&
                  !Given.At->isGLValue() == !Assigns
            : Type->isRecordType();
    if (OnlyRead) {
      Value = load(Value, Type, Written);
    } else if (Written->isGLValue() || Type->isPointerType()) {
      clobber(Value, Keeps);
      Value = Make.unknown();
    }
    clobber(Value, Keeps);
    Result = Make.apply(0, Result, Value);
  }

  if (Assigns) {
    store(All[0].second, All[0].first->getType(), Result, All[0].first);
    return All[0].second;
  }
  if (Builds) {
    store(Given.Object, Given.At->getType(), Result, nullptr);
    return Given.Object;
  }
  if (!All.empty())
    return resultOf(Given, Result);
  // Without operands it is a constant, or else reads a clock or a register.
  if (!Callee.isConstexpr())
    return resultOf(Given, Make.unknown());
  return Given.At->getType()->isIntegerType() ? evaluateOther(Given.At)
                                              : resultOf(Given, Result);
}

} // namespace cudalint::device
