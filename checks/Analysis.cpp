#include "checks/Analysis.h"
#include "checks/execute/Explainer.h"
#include "checks/execute/Root.h"
#include "checks/execute/Waves.h"
#include "checks/link/Roots.h"
#include "checks/rules/Rule.h"
#include "llvm/ADT/StableHashing.h"

namespace cudalint {

using link::FunctionRef;

#define CUDA_RULE(Id, ...) std::unique_ptr<Rule> make##Id(const RuleContext &);
#define CUDA_SYNTAX_RULE(...)
#include "checks/Rules.def"

/// Null for a rule that needs only syntax.
static std::unique_ptr<Rule> makeRule(const RuleContext &Context) {
#define CUDA_RULE(Id, RuleName, ...)                                           \
  if (Context.Info.Name == (RuleName))                                         \
    return make##Id(Context);
#define CUDA_SYNTAX_RULE(...)
#include "checks/Rules.def"
  return nullptr;
}

struct Analysis::Parts {
  Parts(const link::Program &Code, llvm::ArrayRef<std::string> UserFunctions)
      : Known(Code, UserFunctions) {}

  /// Nothing if a caller in sight has given the function its state.
  const execute::Setup &setupOf(const Root &From) {
    static const execute::Setup None;
    return From.Unreached.empty() ? Plans.of(From.Function) : None;
  }

  execute::Survey Known;
  execute::Effects Does{Known};
  std::vector<FunctionRef> Entries = link::findRoots(Known.Graph);
  execute::Setups Plans{Known, Does, Entries};
  execute::Waves Roots{Known, Plans, Entries};
};

namespace {

/// A finding's rule and place, whichever module shows it.
auto placeOf(const Finding &Found) {
  const auto Position = [](ir::Location At) {
    const ir::Span &Range = (*At.In)[At.Span];
    return std::pair(llvm::StringRef((*At.In)[Range.File].Path), Range.Offset);
  };
  return std::tuple(Found.Rule->Name, Position(Found.At),
                    Found.Calls.empty() ? decltype(Position({}))()
                                        : Position(Found.Calls.back()));
}

/// Runs the rules over executions of one root.
class Judge : public execute::Journal {
public:
  Judge(execute::Survey &Known, execute::Effects &Does,
        llvm::ArrayRef<const RuleInfo *> Enabled,
        const AnalysisOptions &Options, RootResult &Result)
      : Known(Known), Does(Does), Enabled(Enabled), Options(Options),
        Result(Result) {}

  size_t size() const override { return Found.size(); }
  void truncate(size_t Size) override { Found.resize(Size); }

  /// The findings, each once.
  std::vector<Finding> run(const execute::Start &From, bool Explains);
  /// Drops the findings whose code runs well from another start. It proves
  /// nothing if that code is skipped, or gets defaults or lost values.
  void confirm(std::vector<Finding> &Suspects, const execute::Start &From);

private:
  void collect(const execute::Session &Ended);

  execute::Survey &Known;
  execute::Effects &Does;
  llvm::ArrayRef<const RuleInfo *> Enabled;
  const AnalysisOptions &Options;
  RootResult &Result;
  std::deque<Finding> Found;
  /// Those of the run with no set-up.
  llvm::DenseSet<uint64_t> Launches;
  std::map<const void *, bool> Watched;
};

void Judge::collect(const execute::Session &Ended) {
  for (const auto &[Function, Blocks] : llvm::make_second_range(Ended.Blocks))
    if (Blocks.any() &&
        (Known.leadsToCuda(Function) || execute::isDeviceOnly(Function))) {
      std::set<uint32_t> &Into = Result.Blocks[execute::identityOf(Function)];
      // A device function is done once it has been entered.
      for (const unsigned Each : Blocks.set_bits())
        if (Into.empty() || !execute::isDeviceOnly(Function))
          Into.insert(Each);
      if (Ended.OnKnownObjects.contains(Function.Is) &&
          !execute::isDeviceOnly(Function))
        Into.insert(execute::Waves::OnKnownObject);
    }
  for (const auto &[Where, KnowsBuffers] : Ended.Sites)
    if (Where.first)
      Result.Sites.push_back({Where.first, Where.second, KnowsBuffers});
  for (const FunctionRef Each : Ended.OverBudget)
    if (const Note Named{{Each.In, Each->Is.Span}, Each->Is.qualifiedName()};
        Named.At && llvm::none_of(Result.OverBudget, [&](const Note &Other) {
          return Other.Text == Named.Text;
        }))
      Result.OverBudget.push_back(Named);
}

std::vector<Finding> Judge::run(const execute::Start &From, bool Explains) {
  std::vector<std::unique_ptr<Rule>> Rules;
  std::vector<host::Observer *> OfHost;
  std::vector<device::Observer *> OfKernels;
  const bool ReachesPageable =
      Options.PageableMemoryAccess || Known.asksForPageableAccess();
  for (const RuleInfo *Info : Enabled)
    if (std::unique_ptr<Rule> Made =
            makeRule({*Info, ReachesPageable, Options.EdgeInputs, Found})) {
      OfHost.push_back(Made.get());
      OfKernels.push_back(Made.get());
      if (Options.TimeRules)
        OfHost.back()->Seconds = OfKernels.back()->Seconds =
            &Result.RuleSeconds[Info->Name];
      Rules.push_back(std::move(Made));
    }
  execute::Explainer Why(Options.Why.File, Options.Why.Line,
                         Options.Why.PointerEnd, Result.Explanation);
  execute::Session Shared{Known, Does, OfHost, *this,
                          Explains && Options.Why.Line ? &Why : nullptr};
  Shared.Watched = std::move(Watched);
  Shared.Kernels.Judged = &Launches;
  Shared.Kernels.Remembers = From.Sequence.empty();
  execute::Start Own = From;
  Own.TriesEdges = Options.EdgeInputs;
  execute::runRoot(Shared, Own, OfKernels);
  Watched = std::move(Shared.Watched);
  collect(Shared);

  std::vector<Finding> Kept;
  std::set<decltype(placeOf({}))> Seen;
  for (Finding &Each : std::exchange(Found, {}))
    if (Each.At && Seen.insert(placeOf(Each)).second)
      Kept.push_back(std::move(Each));
  return Kept;
}

bool isAmong(const Finding &Found, llvm::ArrayRef<Finding> Others) {
  return llvm::any_of(Others, [&](const Finding &Each) {
    return Each.Rule == Found.Rule &&
           std::get<1>(placeOf(Each)) == std::get<1>(placeOf(Found));
  });
}

void Judge::confirm(std::vector<Finding> &Suspects,
                    const execute::Start &From) {
  if (Suspects.empty())
    return;
  for (const Finding &Each : Suspects)
    if (Each.During)
      Watched[symbolic::keyOf(Each.During)] = false;
  const std::vector<Finding> Again = run(From, false);
  llvm::erase_if(Suspects, [&](const Finding &Each) {
    return !isAmong(Each, Again) &&
           (!Each.During || Watched[symbolic::keyOf(Each.During)]);
  });
  Watched.clear();
}

/// What is wrong with a library's own state, whichever of its writers ran.
std::vector<Finding> findAfterSetup(Judge &Rules, FunctionRef Function,
                                    const execute::Setup &Plan,
                                    llvm::ArrayRef<Finding> Known) {
  const execute::Start First{.Function = Function,
                             .Sequence = Plan.Sequence,
                             .Carrier = Plan.Carrier,
                             .Teardown = Plan.Teardown,
                             .SelectsDevice = Plan.SelectsDevice};
  std::vector<Finding> Found = Rules.run(First, true);
  llvm::erase_if(Found,
                 [&](const Finding &Each) { return isAmong(Each, Known); });
  if (Plan.MakerSuffices) {
    execute::Start Alone = First;
    Alone.Sequence.resize(1);
    Rules.confirm(Found, Alone);
  }
  for (const FunctionRef Writer : Plan.Others) {
    execute::Start Other = First;
    if (execute::makes(Writer, Plan.Carrier) &&
        execute::makes(Other.Sequence.front(), Plan.Carrier))
      Other.Sequence.front() = Writer;
    else
      Other.Sequence.push_back(Writer);
    Rules.confirm(Found, Other);
  }
  for (Finding &Each : Found)
    for (const FunctionRef Earlier : Plan.Sequence)
      if (Earlier->Kind != ir::FunctionKind::Initialiser)
        Each.note({Earlier.In, Earlier->Is.Span},
                  "if '" + Earlier->Is.qualifiedName() + "' has run before '" +
                      Function->Is.qualifiedName() + "'");
  return Found;
}

} // namespace

Analysis::Analysis(const link::Program &Code,
                   llvm::ArrayRef<std::string> UserFunctions)
    : Own(std::make_unique<Parts>(Code, UserFunctions)) {}

Analysis::~Analysis() = default;

std::vector<Root> Analysis::nextRoots(const Reached &SoFar,
                                      const llvm::DenseSet<uint64_t> &Taken) {
  std::vector<Root> Roots;
  for (execute::Waves::Next &Each : Own->Roots.next(SoFar, Taken))
    Roots.push_back({Each.Function, std::move(Each.Unreached),
                     std::move(Each.Alike), Each.OnlyAfterSetup});
  return Roots;
}

RootResult Analysis::run(const Root &From,
                         llvm::ArrayRef<const RuleInfo *> Rules,
                         const AnalysisOptions &Options) {
  RootResult Result;
  Judge All(Own->Known, Own->Does, Rules, Options, Result);
  if (!From.OnlyAfterSetup)
    Result.Findings =
        All.run({From.Function, From.Alike, From.Unreached}, true);
  if (const execute::Setup &Plan = Own->setupOf(From); !Plan.Sequence.empty())
    llvm::append_range(Result.Findings, findAfterSetup(All, From.Function, Plan,
                                                       Result.Findings));
  return Result;
}

Analysis::Dependencies Analysis::dependenciesOf(const Root &From) {
  execute::Survey &Known = Own->Known;
  const execute::Setup &Plan = Own->setupOf(From);
  std::vector<FunctionRef> Starts{From.Function};
  for (const llvm::ArrayRef<FunctionRef> More :
       {llvm::ArrayRef(From.Alike), llvm::ArrayRef(Plan.Sequence),
        llvm::ArrayRef(Plan.Others),
        From.Function->Is.Key == "main" ? Known.Graph.startup()
                                        : llvm::ArrayRef<FunctionRef>()})
    llvm::append_range(Starts, More);
  if (Plan.Teardown)
    Starts.push_back(Plan.Teardown);

  llvm::SmallVector<uint64_t> Facts{
      Known.mentions(api::Action::EnablePeerAccess),
      Known.mentions(api::Action::SetKernelAttribute),
      Known.asksForPageableAccess(),
      Known.callers(From.Function).empty(),
      Known.Graph.isBound(From.Function),
      Plan.SelectsDevice,
      Plan.Sequence.size()};
  for (const ir::Local &Each : llvm::ArrayRef(From.Function->Locals)
                                   .take_front(From.Function->ParameterCount))
    if (const ir::TypeRef Type(*From.Function.In, Each.Type);
        Type.isRecord() || Type.pointee().isRecord())
      Facts.push_back(
          Known.setsFieldsOf(Type.isRecord() ? Type : Type.pointee()));
  llvm::DenseSet<const ir::Module *> Used;
  for (const FunctionRef Each : Starts)
    Facts.push_back(execute::identityOf(Each));
  Known.forEachReached(Starts, true,
                       [&](FunctionRef Each) { Used.insert(Each.In); });
  for (const ir::Module *Each : llvm::to_vector(Used))
    for (const ir::Global &Named : Each->Globals)
      if (!Named.Is.IsSystem && Named.Is.Links != ir::Linkage::Internal)
        Used.insert(Known.Code.definition({Each, &Named}).In);

  Dependencies Found{{}, llvm::stable_hash_combine(Facts)};
  for (const link::ObjectFile *File : Known.Code.files())
    llvm::copy_if(File->Modules, std::back_inserter(Found.Modules),
                  [&](const ir::Module *Each) { return Used.contains(Each); });
  return Found;
}

uint64_t Analysis::identityOf(const Root &From) {
  llvm::SmallVector<uint64_t> Parts{execute::identityOf(From.Function),
                                    From.OnlyAfterSetup};
  llvm::append_range(Parts, From.Unreached);
  for (const FunctionRef Each : From.Alike)
    Parts.push_back(execute::identityOf(Each));
  return llvm::stable_hash_combine(Parts);
}

uint64_t Analysis::identityOf(FunctionRef Function) {
  return execute::identityOf(Function);
}

std::vector<FunctionRef> Analysis::called() const {
  std::vector<FunctionRef> Found;
  llvm::copy_if(
      Own->Known.Graph.functions(), std::back_inserter(Found),
      [&](FunctionRef Each) { return !Own->Known.callers(Each).empty(); });
  return Found;
}

std::vector<Site> Analysis::sites() {
  std::vector<Site> All;
  for (const FunctionRef Each : Own->Known.Graph.functions())
    if (Own->Known.leadsToCuda(Each))
      for (const ir::Instruction &I : Each->Instructions) {
        const api::Function *Called = Own->Known.description(Each, I);
        const bool IsLaunch =
            I.Op == ir::Opcode::Launch ||
            (Called && (Called->position(api::Role::Grid) ||
                        Called->Does == api::Action::LaunchWithConfig));
        if (I.Span && (IsLaunch || (Called && Called->From != api::Library::C)))
          All.push_back({{Each.In, I.Span}, IsLaunch});
      }
  return All;
}

void add(Reached &To, const Reached &More) {
  for (const auto &[Function, Blocks] : More)
    To[Function].insert(Blocks.begin(), Blocks.end());
}

} // namespace cudalint
