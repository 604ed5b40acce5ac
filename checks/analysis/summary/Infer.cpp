// A function is run on arguments of its own, to see what becomes of them.

#include "checks/analysis/summary/Certainty.h"
#include "checks/analysis/summary/Names.h"
#include "checks/analysis/summary/Summaries.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include <map>

using namespace clang;

namespace cudalint::host {
namespace {

constexpr uint64_t SummarySteps = 20'000;

/// Notes the first certain use of each argument by either side.
class UseWatcher : public Observer {
public:
  explicit UseWatcher(const SourceManager &Sources) : Sources(Sources) {}

  void onAccess(const Access &Use) override {
    const bool ByKernel = Use.By == Agent::Kernel && Use.Under && Use.Certain;
    // Where a scalar has to lie depends on the caller's pointer mode.
    const bool ByHost = Use.By == Agent::Host && Use.Written &&
                        Use.As != api::Role::ScalarIn &&
                        Use.As != api::Role::ScalarOut;
    const Value *Given = llvm::find_if(Arguments, [&](const Value &Each) {
      return Each.Target && Each.Target == Use.Address.Target;
    });
    if ((!ByKernel && !ByHost) || Given == Arguments.end())
      return;
    const std::pair Key(static_cast<int>(Given - Arguments.begin()),
                        ByHost ? Effect::HostUse : Effect::KernelUse);
    const Place At =
        ByHost ? memory().here(Use.Written->getBeginLoc()) : Use.Under->At;
    if (!Uses.contains(Key) && Always.isAlwaysReached(At))
      Uses[Key] = {Key.second, Key.first, spotOf(At.Loc, Sources), "",
                   Use.Writes};
  }

  SmallVector<Value> Arguments;
  std::map<std::pair<int, Effect::Kind>, Effect> Uses;

private:
  const SourceManager &Sources;
  Certainty Always;
};

} // namespace

static bool refersToData(QualType Type) {
  return Type->isReferenceType()
             ? Type.getNonReferenceType()->isPointerType()
             : Type->isPointerType() && !Type->isFunctionPointerType();
}

static bool keepsItsSpace(const Object &Block) {
  return !Block.Inspected && !Block.Registered;
}

static bool isInTable(const api::Function *Described) {
  return Described && Described->From != api::Library::User;
}

void Summaries::inferAllocation(const Value &Held, int Argument,
                                std::vector<Effect> &Into) {
  const Object *Block = Held.Target;
  if (!Block || !Block->Made || !(Held.Amount == 0) || Held.Mapped ||
      !keepsItsSpace(*Block) || World.status(*Block).Is != Status::Live)
    return;
  Effect Made{Effect::Allocates, Argument, spotOf(Block->Made.Loc, Sources)};
  if (isInTable(Block->Allocator) && isMemory(Block->resource())) {
    Made.By = Block->Allocator->Name;
    Made.Number = static_cast<int64_t>(Block->Allocator->Roles.size());
  } else if (Block->Is != Object::New && Block->Is != Object::NewArray) {
    return;
  }
  Into.push_back(std::move(Made));
}

void Summaries::inferOutcome(const Value &Given, int Argument,
                             std::vector<Effect> &Into) {
  const Status &Now = World.status(*Given.Target);
  if (Now.Is == Status::Released && isInTable(Now.EndedBy) &&
      !Now.EndedBy->position(api::Role::Stream))
    Into.push_back({Effect::Releases, Argument, spotOf(Now.Ended.Loc, Sources),
                    Now.EndedBy->Name,
                    static_cast<int64_t>(Now.EndedBy->Roles.size())});
  if (Now.Is == Status::Live)
    inferAllocation(World.read(Given, PointerSize).Is, Argument, Into);
}

/// A handle is a pointer to a struct that no header defines.
static bool isHandle(QualType Type) {
  return Type->isPointerType() && Type->getPointeeType()->isRecordType() &&
         Type->getPointeeType()->isIncompleteType();
}

std::vector<Effect> Summaries::infer(const FunctionDecl &Root,
                                     SmallVectorImpl<Value> &Arguments) {
  Machine.StepLimit = Machine.Budget = SummarySteps;
  World.Now.Reachable = true;
  World.Now.Device = {DeviceChoice::Unknown, World.newInteger(Integer::Lost)};
  Interpreter::Frame Outside{&Root};
  Machine.Top = &Outside;
  Invocation Start{nullptr, &Root, Machine.unknown(Machine.AST.VoidPtrTy)};
  Start.Into = Machine.unknown(Machine.AST.VoidPtrTy);
  for (const ParmVarDecl *Each : Root.parameters()) {
    // Observers hear of every access to managed memory, from either side.
    Arguments.push_back(
        refersToData(Each->getType())
            ? Value::pointer(World.create(Object::New, Space::Managed, {}))
            : Value());
    Start.Arguments.push_back(
        {nullptr, Arguments.back().Target ? Arguments.back()
                                          : Machine.unknown(Each->getType())});
  }
  const Value Result = Machine.enter(Root, Start);
  Machine.Top = nullptr;

  std::vector<Effect> Found;
  if (!World.Now.Reachable || Machine.Steps > Machine.StepLimit) {
    Arguments.assign(Arguments.size(), Value());
    return Found;
  }
  if (Root.getReturnType()->isPointerType())
    inferAllocation(Result, Effect::NoArgument, Found);
  const DeviceChoice &Device = World.Now.Device;
  const bool Selects = Device.By == DeviceChoice::Selected;
  if (Selects && Device.Ordinal.constant())
    Found.push_back({Effect::SetsDevice, Effect::NoArgument,
                     spotOf(Device.At.Loc, Sources), "",
                     *Device.Ordinal.constant()});
  for (const auto [Position, Given] : llvm::enumerate(Start.Arguments)) {
    const int Index = static_cast<int>(Position);
    if (Selects && Given.Is.isNumber() && Given.Is.Amount == Device.Ordinal)
      Found.push_back(
          {Effect::SetsDevice, Index, spotOf(Device.At.Loc, Sources)});
    if (!Arguments[Index].Target)
      continue;
    inferOutcome(Given.Is, Index, Found);
    if (const Value Mode = World.slot(Given.Is, PointerModeSlot);
        Mode.constant() && isHandle(Root.getParamDecl(Index)->getType()) &&
        Machine.Shared.Graph.mentions(api::Action::SetPointerMode))
      Found.push_back({Effect::SetsPointerMode, Index,
                       spotOf(Mode.Origin, Sources), "", *Mode.constant()});
  }
  return Found;
}

static bool isWorthASummary(const FunctionDecl &Function, CallGraph &Graph) {
  return !Function.hasAttr<CUDADeviceAttr>() && !Function.isWeak() &&
         (Graph.leadsToCuda(Function) ||
          Function.getReturnType()->isPointerType() ||
          llvm::any_of(Function.parameters(), [](const ParmVarDecl *Each) {
            return refersToData(Each->getType());
          }));
}

/// Whether an argument is made of nothing but the caller's own parameters.
static bool isPassedOn(const Expr &Given, Origins &Sourced) {
  bool Passed = true;
  forEachPart(Given, [&](const Stmt &Part) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Part);
    const auto *Member = dyn_cast<MemberExpr>(&Part);
    if (isa<CallExpr, CXXNewExpr>(Part) || (Member && Sourced.of(*Member)) ||
        (Name && !isa<ParmVarDecl>(Name->getDecl()) &&
         !Name->getType()->isArithmeticType()))
      Passed = false;
    if (const auto *Address = dyn_cast<UnaryOperator>(&Part))
      Passed &= Address->getOpcode() != UO_AddrOf;
  });
  return Passed;
}

static void describeCalls(const Unit &Whole, Interface &Into) {
  llvm::MapVector<const FunctionDecl *, unsigned> KnownArguments;
  for (const FunctionDecl *Caller : Whole.Code.functions()) {
    if (isDeviceOnly(*Caller))
      continue;
    forEachPart(*Caller->getBody(), [&](const Stmt &Part) {
      const auto *Call = dyn_cast<CallExpr>(&Part);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      if (!Callee || Callee->isDefined() || Callee->getBuiltinID() ||
          !Whole.Code.isUserCode(Callee->getLocation()))
        return;
      unsigned &Mask = KnownArguments[Callee->getCanonicalDecl()];
      for (const auto [Index, Given] : llvm::enumerate(Call->arguments()))
        if (Index < std::numeric_limits<unsigned>::digits &&
            (Whole.Graph.isCalled(*Caller) ||
             !isPassedOn(*Given, Whole.Known.origins())))
          Mask |= 1U << Index;
    });
  }
  for (const auto &[Callee, Mask] : KnownArguments)
    Into.Calls.emplace_back(wanted(*Callee)).KnownArguments = Mask;
}

void Summaries::describe(const Unit &Whole, Interface &Into) {
  describeCalls(Whole, Into);
  Whole.Known.origins().describe(Into);

  const SourceManager &Sources = Whole.Code.ast().getSourceManager();
  // The functions beside main are seldom called from another file.
  const bool IsProgram =
      llvm::any_of(Whole.Code.functions(), std::mem_fn(&FunctionDecl::isMain));
  Unit Apart{Whole.Code, Whole.Known, Whole.Graph, {}, Whole.PerThreadStreams};
  for (const FunctionDecl *Function : Whole.Code.functions()) {
    // A shard finds the file that defines a function by the name in its text.
    if (!Function->isExternallyVisible() || Function->isInlined() ||
        Function->isTemplateInstantiation() || isDeviceOnly(*Function) ||
        !Sources.isWrittenInMainFile(Function->getLocation()))
      continue;
    Into.Functions.push_back(
        {keyOf(*Function), spotOf(Function->getLocation(), Sources)});
    if (IsProgram || !isWorthASummary(*Function, Whole.Graph))
      continue;
    UseWatcher Watcher(Sources);
    Observer *const Only = &Watcher;
    Apart.Observers = Only;
    Interpreter Machine(Apart);
    Watcher.watch(&Machine.World);
    std::vector<Effect> Outcomes =
        Summaries(Machine).infer(*Function, Watcher.Arguments);
    std::vector<Effect> &Effects = Into.Functions.back().Effects;
    for (const Effect &Use : llvm::make_second_range(Watcher.Uses))
      if (const Object *Used = Watcher.Arguments[Use.Argument].Target;
          Used && keepsItsSpace(*Used))
        Effects.push_back(Use);
    llvm::append_range(Effects, Outcomes);
  }
}

} // namespace cudalint::host
