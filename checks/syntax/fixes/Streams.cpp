// Waits for streams and events, and a launch's missing stream.

#include "checks/lower/Cuda.h"
#include "checks/syntax/Functions.h"
#include "checks/syntax/fixes/Insertion.h"
#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace clang;

namespace cudalint::fixes {

static bool queuesWork(const Stmt &Code) {
  const ApiCall Call = asApiCall(&Code);
  return isa<CUDAKernelCallExpr>(Code) ||
         (Call && Call.Is->From == api::Library::Runtime &&
          (Call.Is->Does == api::Action::Copy ||
           Call.Is->Does == api::Action::Fill));
}

bool isQueuedWork(const Site &At) {
  return !syntax::isDeviceOnly(At.Function) && queuesWork(At.Reported);
}

/// Null for the default stream.
static const Expr *streamOf(const Stmt &Work, const Site &At) {
  ASTContext &AST = At.Function.getASTContext();
  const Expr *Stream = nullptr;
  if (const ApiCall Call = asApiCall(&Work))
    Stream = Call[api::Role::Stream];
  else if (const auto Shape =
               lower::launchConfiguration(cast<CallExpr>(Work), AST);
           !Shape.empty())
    Stream = Shape.back();
  if (!Stream || Stream->isDefaultArgument())
    return nullptr;
  Stream = Stream->IgnoreImpCasts();
  return Stream->isNullPointerConstant(AST, Expr::NPC_NeverValueDependent)
             ? nullptr
             : Stream;
}

/// Whether a statement does more with a variable or field than to read it for
/// the runtime or a launch. It may then change a stream, or destroy it.
static bool mayChange(const Stmt &Statement, const ValueDecl &Named,
                      const Site &At) {
  bool Found = false;
  forEachStmt(&Statement, [&](const Stmt &Part) {
    if (namedBy(&Part) != &Named)
      return;
    const Stmt *User = At.parent(&Part);
    while (isa_and_present<ParenExpr, MemberExpr, ArraySubscriptExpr,
                           ImplicitCastExpr>(User))
      User = At.parent(User);
    const auto *Binary = dyn_cast_if_present<BinaryOperator>(User);
    const ApiCall Call = asApiCall(User);
    const auto *Launch =
        dyn_cast_if_present<CUDAKernelCallExpr>(User ? At.parent(User) : User);
    Found |= !(Call && Call.Is->Does != api::Action::Release) &&
             !(Launch && Launch->getConfig() == User) &&
             !isa_and_present<CUDAKernelCallExpr>(User) &&
             !(Binary && !Binary->isAssignmentOp());
  });
  return Found;
}

/// Whether a part runs each time that its statement does. A macro may write
/// the branch.
static bool alwaysRuns(const Stmt &Part, const Stmt &Statement,
                       const Site &At) {
  for (const Stmt *Inner = &Part; Inner && Inner != &Statement;
       Inner = At.parent(Inner)) {
    const Stmt *Outer = At.parent(Inner);
    const auto *If = dyn_cast_if_present<IfStmt>(Outer);
    const auto *Choice =
        dyn_cast_if_present<AbstractConditionalOperator>(Outer);
    const auto *Binary = dyn_cast_if_present<BinaryOperator>(Outer);
    if ((If && (Inner == If->getThen() || Inner == If->getElse())) ||
        (Choice && Inner != Choice->getCond()) ||
        (Binary && Binary->isLogicalOp() && Inner == Binary->getRHS()) ||
        isa_and_present<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt,
                        SwitchCase, LabelStmt>(Outer))
      return false;
  }
  return true;
}

/// Whether the stream of one statement is the same after a later one.
static bool lasts(const Expr &Stream, InBlock From, size_t To, const Site &At) {
  // Under a branch or a loop, the name may mean a stream only there.
  bool IsSame = alwaysRuns(At.Reported, From.statement(), At) &&
                !Stream.HasSideEffects(At.AST) &&
                At.textRange(Stream).isValid();
  forEachStmt(&Stream, [&](const Stmt &Part) {
    if (const ValueDecl *Named = namedBy(&Part))
      for (size_t Each = From.Index + 1; Each <= To; ++Each)
        IsSame &= !mayChange(*From[Each], *Named, At);
  });
  return IsSame;
}

static bool leavesFunction(const Stmt &Statement) {
  const auto *Call = dyn_cast<CallExpr>(&Statement);
  return isa<ReturnStmt, CXXThrowExpr>(Statement) ||
         (Call && Call->getDirectCallee() &&
          Call->getDirectCallee()->isNoReturn());
}

/// The macro or function with which the statements around check the runtime's
/// calls. Empty unless there is just one.
static StringRef statusCheck(const Site &At) {
  static const llvm::Regex Wrapped(
      R"(^([A-Za-z_][A-Za-z0-9_:]*) ?\([[:space:]]*(cuda[A-Za-z0-9]+\(.*\))[[:space:]]*\)$)");
  const SourceManager &Sources = At.Texts.sources();
  std::set<StringRef> Found;
  for (const InBlock Each : blocksAround(At))
    for (const Stmt *Statement : Each.Block->body()) {
      const StringRef Text =
          At.text(Sources.getExpansionRange(Statement->getSourceRange()));
      SmallVector<StringRef, 3> Parts;
      if (leavesFunction(*Statement) || !Text.contains("cuda") ||
          !Wrapped.match(Text, &Parts))
        continue;
      forEachStmt(Statement, [&](const Stmt &Part) {
        const auto *Call = dyn_cast<CallExpr>(&Part);
        if (Call && At.text(At.textRange(*Call)) == Parts[2] &&
            Call->getType().getAsString() == "cudaError_t")
          Found.insert(Parts[1]);
      });
    }
  return Found.size() == 1 ? *Found.begin() : "";
}

static std::string checked(const Twine &Call, StringRef Check) {
  return Check.empty() ? (Call + ";").str() : (Check + "(" + Call + ");").str();
}

Edits awaitEvent(const Site &At) {
  const SmallVector<InBlock> Blocks = blocksAround(At);
  if (Blocks.empty() || At.Reported.HasSideEffects(At.AST) ||
      At.textRange(At.Reported).isInvalid() || At.hides("cudaEventSynchronize"))
    return {};
  const ApiCall Call = At.callTaking(api::Role::Event)
                           ? At.callTaking(api::Role::Event)
                           : At.callTaking(api::Role::EndEvent);
  // Under a condition the event may be another, or never be recorded.
  if (!Call || Call.Is->From != api::Library::Runtime ||
      !alwaysRuns(*Call.Written, Blocks.front().statement(), At))
    return {};
  return insertStatement(checked("cudaEventSynchronize(" +
                                     At.text(At.textRange(At.Reported)) + ")",
                                 statusCheck(At)),
                         *Blocks.front().Block, Blocks.front().previous(),
                         At.AST);
}

static bool callsCuda(const Stmt &Statement) {
  bool Found = false;
  syntax::forEachPart(Statement, [&](const Stmt &Part) {
    const ApiCall Call = asApiCall(&Part);
    Found |= isa<CUDAKernelCallExpr>(Part) ||
             (Call && Call.Is->From != api::Library::C &&
              Call.Is->From != api::Library::Mpi);
  });
  return Found;
}

// The counterpart is the host's access. The wait goes after the last CUDA call
// before it, so that one wait serves all buffers and leaves the queueing whole.
Choices awaitWork(const Site &At) {
  constexpr size_t MostChoices = 16;
  if (At.hides("cudaStreamSynchronize") || At.hides("cudaDeviceSynchronize"))
    return {};
  const Expr *Stream = streamOf(At.Reported, At);
  const StringRef Check = statusCheck(At);
  Choices All;
  const SmallVector<InBlock> Blocks = blocksAround(At);
  const auto Offer = [&](SourceRange Counterpart, InBlock In, size_t After) {
    const std::string Wait =
        Stream && In.Block == Blocks.front().Block &&
                lasts(*Stream, In, After, At)
            ? checked("cudaStreamSynchronize(" +
                          At.text(At.textRange(*Stream)) + ")",
                      Check)
            : checked("cudaDeviceSynchronize()", Check);
    All.push_back(
        {Counterpart, insertStatement(Wait, *In.Block, In[After], At.AST)});
  };
  for (const InBlock Each : Blocks) {
    const CompoundStmt &Block = *Each.Block;
    size_t Last = Each.Index;
    for (size_t Next = Last + 1; Next < Block.size(); ++Next) {
      if (All.size() >= MostChoices)
        return All;
      const bool Calls = callsCuda(*Each[Next]);
      if (Calls || Next + 1 == Block.size())
        Offer({Each[Last + 1]->getBeginLoc(), Each[Next]->getEndLoc()}, Each,
              Last);
      if (Calls)
        Last = Next;
    }
    // What comes earlier in a loop is the later access of its next round.
    if (isLoopBody(Block, At))
      Offer({Block.getLBracLoc(), At.Reported.getBeginLoc()}, Each, Last);
  }
  return All;
}

// The counterpart is the other work. The launch must be the only work in its
// function that is not on that stream, or it would lose its order with more.
Choices useSameStream(const Site &At) {
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&At.Reported);
  const SmallVector<InBlock> Blocks = blocksAround(At);
  if (!Launch || Blocks.empty() || At.textRange(*Launch).isInvalid())
    return {};
  const auto Shape =
      lower::launchConfiguration(*Launch, At.Function.getASTContext());
  if (Shape.empty() || !Shape.back()->isDefaultArgument())
    return {};
  std::set<const ValueDecl *> Streams;
  const Expr *Named = nullptr;
  bool IsBefore = true;
  syntax::forEachPart(*At.Function.getBody(), [&](const Stmt &Part) {
    IsBefore &= &Part != Launch;
    if (const ApiCall Call = asApiCall(&Part);
        IsBefore && Call && Call.Is->Does == api::Action::Release &&
        Call.Is->Kind == api::Resource::Stream)
      Streams.insert(nullptr);
    if (&Part == Launch || !queuesWork(Part))
      return;
    const Expr *Stream = streamOf(Part, At);
    Streams.insert(isa_and_present<DeclRefExpr>(Stream) ? namedBy(Stream)
                                                        : nullptr);
    if (IsBefore)
      Named = Stream;
  });
  // It must be declared before the launch, where the launch can see it.
  const auto *Stream = dyn_cast_if_present<VarDecl>(
      Streams.size() == 1 ? *Streams.begin() : nullptr);
  const auto Declares = [&](const Stmt *Each) {
    const auto *Declarations = dyn_cast<DeclStmt>(Each);
    return Declarations && llvm::is_contained(Declarations->decls(), Stream);
  };
  if (!Stream || !Named || At.textRange(*Named).isInvalid() ||
      (Stream->isLocalVarDecl() && llvm::none_of(Blocks, [&](InBlock Each) {
         return llvm::any_of(Each.Block->body(), Declares);
       })))
    return {};
  const StringRef Bytes = Shape[2]->isDefaultArgument() ? ", 0, " : ", ";
  return {
      {At.Function.getBody()->getSourceRange(),
       {FixItHint::CreateInsertion(
           At.Texts.sources().getFileLoc(Launch->getConfig()->getRParenLoc()),
           (Bytes + At.text(At.textRange(*Named))).str())}}};
}

} // namespace cudalint::fixes
