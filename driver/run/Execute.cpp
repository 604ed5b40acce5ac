#include "driver/run/Execute.h"
#include "checks/Analysis.h"
#include "driver/result/Recorder.h"
#include "driver/run/RootCache.h"
#include "driver/support/CpuTimer.h"
#include "driver/support/Hash.h"
#include "llvm/Support/FormatVariadic.h"
#include <list>

using namespace llvm;

namespace cudalint {
namespace {

/// A program whose roots are being run.
struct Execution {
  const link::Program *Code;
  /// By the descriptions of wrappers, which differ with a root's configuration.
  std::map<std::vector<std::string>, Analysis> Engines;
  /// The one that gives the roots.
  Analysis *First = nullptr;
  /// By identity.
  DenseSet<uint64_t> Called;

  Analysis &engine(const RootSettings &Settings) {
    return Engines
        .try_emplace(Settings.UserFunctions, *Code, Settings.UserFunctions)
        .first->second;
  }
};

struct Task {
  Analysis *Engine;
  Root From;
  size_t Unit;
  std::vector<const ir::Module *> Dependencies;
  std::string Key;
  std::optional<RootRecord> Result;
};

std::pair<const std::string &, unsigned> fileAndOffset(ir::Location At) {
  const ir::Span &Range = (*At.In)[At.Span];
  return {(*At.In)[Range.File].Path, Range.Offset};
}

class Executor {
public:
  Executor(Codebase &Code, const LinkedCode &Linked,
           const AnalysisOptions &Asked, Workspace &Shared, Analysed &Result)
      : Code(Code), Linked(Linked), Asked(Asked), Shared(Shared),
        Result(Result), Cache(Code, Shared), Converter(Code.Sources) {
    const PortablePaths Paths{Code.Root};
    for (const auto [Unit, Own] : zip(Code.Units, Linked.units()))
      for (const auto [Index, M] : enumerate(Own.Modules)) {
        Converter.introduce(M, Own.Functions);
        ModuleHashes[&M] =
            stableHash(Unit.Hash + pack(Index) + Paths.withoutRoot(M.Path) +
                       Paths.withoutRoot(Unit.Root));
      }
  }

  bool run() {
    start();
    for (bool IsFirst = true; !Executions.empty() && !mustStop(Shared.Limits);
         IsFirst = false)
      runWave(IsFirst);
    for (const Execution &Each : Executions)
      for (const link::ObjectFile *File : Each.Code->files())
        if (const size_t Unit = unitOf(*File); !Result.Files[Unit].IsSupporting)
          fail(Unit, {FileStatus::Failed, InterruptedCause.str()});
    countSites();
    Cache.save();
    return IsWhole;
  }

private:
  struct SiteState {
    bool IsLaunch = false, IsReached = false, KnowsBuffers = false;
  };

  size_t unitOf(const link::ObjectFile &File) const {
    return Linked.unitOf(*File.Modules.front());
  }

  /// Many tests and examples without CUDA may each link one large library.
  bool isOneTooMany(const link::Program &Next) {
    constexpr size_t Repeats = 2, LeastBudget = 2'000'000;
    size_t Again = 0;
    bool AddsCuda = false;
    for (const link::ObjectFile *File : Next.files()) {
      size_t Size = 0;
      for (const ir::Module *M : File->Modules)
        for (const ir::Function &F : M->Functions)
          Size += F.Instructions.size();
      const bool IsNew = Surveyed.insert(File).second;
      (IsNew ? DistinctSize : Again) += Size;
      AddsCuda |= IsNew && !Result.Files[unitOf(*File)].IsSupporting;
    }
    if (!AddsCuda &&
        RepeatedSize + Again > std::max(Repeats * DistinctSize, LeastBudget))
      return true;
    RepeatedSize += Again;
    return false;
  }

  void start() {
    const CpuTimer Timer(Result.Spent.Seconds["link"]);
    for (const link::Program &Each : Linked.programs()) {
      if (all_of(Each.files(), [&](const link::ObjectFile *File) {
            return Result.Files[unitOf(*File)].IsSupporting;
          }))
        continue;
      if (isOneTooMany(Each))
        continue;
      Execution &Added = Executions.emplace_back(Execution{&Each});
      if (mustStop(Shared.Limits))
        continue;
      Added.First =
          &Added.engine(Code.Units[unitOf(*Each.files().front())].Settings);
      for (const link::FunctionRef Callee : Added.First->called())
        Added.Called.insert(Analysis::identityOf(Callee));
      Called.insert_range(Added.Called);
      for (const Site &Found : Added.First->sites())
        if (Found.At) {
          const auto [File, Offset] = fileAndOffset(Found.At);
          AllSites[File][Offset].IsLaunch |= Found.IsLaunch;
        }
    }
  }

  Task taskFor(Execution &Whole, Root From) const {
    const size_t Unit = Linked.unitOf(*From.Function.In);
    const RootSettings &Settings = Code.Units[Unit].Settings;
    Analysis &Engine = Whole.engine(Settings);
    Analysis::Dependencies Needs = Engine.dependenciesOf(From);
    std::string Description =
        pack(Analysis::identityOf(From)) + pack(From.Unreached) +
        pack(Needs.Facts) + pack(Settings) + ModuleHashes.at(From.Function.In);
    for (const ir::Module *M : Needs.Modules)
      Description += ModuleHashes.at(M);
    return {&Engine, std::move(From), Unit, std::move(Needs.Modules),
            stableHash(Description)};
  }

  bool isWanted(const Task &Each) const {
    return Asked.Why.File.empty() ||
           any_of(Each.Dependencies, [&](const ir::Module *M) {
             return is_contained(
                 map_range(M->Files, std::mem_fn(&ir::File::Path)),
                 Asked.Why.File);
           });
  }

  /// Programs share libraries. A function is a root once, and in a program that
  /// calls it if any does.
  bool claims(const Execution &Whole, const Root &From) {
    const uint64_t Identity = Analysis::identityOf(From.Function);
    return From.Function->Is.Key == "main" ||
           ((Whole.Called.contains(Identity) || !Called.contains(Identity)) &&
            Claimed.insert(Identity).second);
  }

  void runWave(bool IsFirst) {
    std::vector<Task> Tasks;
    {
      const CpuTimer Timer(Result.Spent.Seconds["link"]);
      // What is claimed in this wave has yet to run, so its callees must wait.
      const DenseSet<uint64_t> Earlier = Claimed;
      bool IsDone = !IsFirst;
      for (Execution &Whole : Executions)
        for (Root &From :
             Whole.First->nextRoots(SoFar, IsFirst ? Claimed : Earlier)) {
          IsDone = false;
          if (claims(Whole, From))
            if (Task Each = taskFor(Whole, std::move(From)); isWanted(Each))
              Tasks.push_back(std::move(Each));
        }
      if (IsDone)
        Executions.clear();
    }
    runTasks(Tasks);
    for (Task &Each : Tasks)
      take(Each);
  }

  void runTasks(MutableArrayRef<Task> Tasks) {
    std::vector<Task *> Missing;
    for (Task &Each : Tasks) {
      if (Asked.Why.File.empty())
        Each.Result = Cache.find(Each.Unit, Each.Key);
      if (!Each.Result)
        Missing.push_back(&Each);
    }
    Result.Spent.Roots += Tasks.size();
    Result.Spent.RootsRun += Missing.size();
    std::vector<WorkerOutcome> Failures(Missing.size());
    size_t Finished = 0;
    runInBatches(
        Missing.size(), Shared.Limits,
        [&](size_t Index) { return pack(runRoot(*Missing[Index])); },
        [&](size_t Index, WorkerOutcome Ended) {
          Task &Each = *Missing[Index];
          uint64_t &Peak = Result.Files[Each.Unit].PeakBytes;
          Peak = std::max(Peak, Ended.PeakBytes);
          Each.Result = unpack<RootRecord>(Ended.Output);
          if (Each.Result)
            Cache.add(Each.Unit, Each.Key, *Each.Result);
          else
            Failures[Index] = std::move(Ended);
          Shared.drawProgress(++Finished, Missing.size());
        });
    // In the roots' order, whichever worker ended first.
    for (const auto [Each, Ended] : zip(Missing, Failures))
      if (!Each->Result)
        fail(Each->Unit, {FileStatus::Failed, Ended.Cause, placeOf(Each->From),
                          Ended.Remedy});
  }

  /// Runs in a worker process.
  RootRecord runRoot(const Task &Work) {
    const RootSettings &Settings = Code.Units[Work.Unit].Settings;
    AnalysisOptions Options = Asked;
    Settings.applyTo(Options);
    const std::vector<const RuleInfo *> Rules = Settings.rules();

    double Seconds = 0;
    RootRecord Saved;
    {
      const CpuTimer Timer(Seconds);
      Saved = record(Work.Engine->run(Work.From, Rules, Options));
    }
    Saved.Seconds["analysis"] = Seconds;
    return Saved;
  }

  RootRecord record(RootResult Found) {
    RootRecord Saved{.Blocks = std::move(Found.Blocks)};
    for (const Finding &Each : Found.Findings)
      if (Each.At)
        Saved.Findings.push_back(Converter.record(Each));
    for (const Note &Each : Found.OverBudget)
      if (Each.At)
        Saved.OverBudget.push_back(Converter.remark(Each));
    for (const Note &Each : Found.Explanation)
      if (Each.At)
        Saved.Explanation.push_back(Converter.remark(Each));
    for (const Site &Each : Found.Sites)
      if (Each.At) {
        const auto [File, Offset] = fileAndOffset(Each.At);
        Saved.Sites[File][Offset] |= Each.KnowsBuffers;
      }
    for (const auto &[Rule, Elapsed] : Found.RuleSeconds)
      Saved.Seconds[Rule.str()] = Elapsed;
    return Saved;
  }

  void take(Task &Done) {
    if (!Done.Result || !Done.Result->OverBudget.empty())
      for (const ir::Module *M : Done.Dependencies)
        Result.Files[Linked.unitOf(*M)].WasCutShort = true;
    if (!Done.Result)
      return;
    RootRecord &Found = *Done.Result;
    FileResult &File = Result.Files[Done.Unit];
    std::ranges::move(Found.Findings, std::back_inserter(File.Findings));
    for (Remark &Function : Found.OverBudget)
      if (!is_contained(File.OverBudget, Function))
        File.OverBudget.push_back(std::move(Function));
    for (const auto &[Stage, Seconds] : Found.Seconds)
      File.Seconds[Stage] += Seconds;
    for (const auto &[Path, InFile] : Found.Sites)
      for (auto &States = AllSites[Path];
           const auto &[Offset, KnowsBuffers] : InFile)
        if (const auto State = States.find(Offset); State != States.end()) {
          State->second.IsReached = true;
          State->second.KnowsBuffers |= KnowsBuffers;
        }
    if (!Found.Explanation.empty() &&
        !is_contained(Result.Explanations, Found.Explanation))
      Result.Explanations.push_back(std::move(Found.Explanation));
    add(SoFar, Found.Blocks);
  }

  static std::string placeOf(const Root &From) {
    const ir::Place At = ir::placeOf(*From.Function.In, From.Function->Is.Span);
    return At.Path.empty()
               ? ""
               : formatv("{0}:{1}:{2}", At.Path, At.Line, At.Column).str();
  }

  void fail(size_t Unit, ParseOutcome Why) {
    IsWhole = false;
    FileResult &File = Result.Files[Unit];
    if (!Failed.insert(Unit).second)
      return;
    Why.Guesses = std::move(File.Outcome.Guesses);
    File.Outcome = std::move(Why);
    // What the root would have reached is not analysed, so this fails the gate.
    File.IsSupporting = false;
    File.WasCutShort = true;
  }

  void countSites() {
    for (const auto &[File, States] : AllSites)
      for (const SiteState &State : make_second_range(States)) {
        Sites &InFile = Result.SitesByFile[File];
        SiteCounts &Counts = State.IsLaunch ? InFile.Launches : InFile.Calls;
        ++Counts.All;
        Counts.Reached += State.IsReached;
        Counts.WithKnownBuffers += State.KnowsBuffers;
      }
  }

  Codebase &Code;
  const LinkedCode &Linked;
  const AnalysisOptions &Asked;
  Workspace &Shared;
  Analysed &Result;
  RootCache Cache;
  Recorder Converter;
  DenseMap<const ir::Module *, std::string> ModuleHashes;
  /// Those that may have roots left.
  std::list<Execution> Executions;
  DenseSet<const link::ObjectFile *> Surveyed;
  /// In instructions: of those files, and of their further uses in programs.
  size_t DistinctSize = 0, RepeatedSize = 0;
  Reached SoFar;
  /// By identity: what any program calls, and what has been a root.
  DenseSet<uint64_t> Called, Claimed;
  std::map<std::string, std::map<unsigned, SiteState>> AllSites;
  std::set<size_t> Failed;
  bool IsWhole = true;
};

} // namespace

bool execute(Codebase &Code, const LinkedCode &Linked,
             const AnalysisOptions &Asked, Workspace &Shared,
             Analysed &Result) {
  return Executor(Code, Linked, Asked, Shared, Result).run();
}

} // namespace cudalint
