#include "driver/cli/Lint.h"
#include "driver/cli/Destinations.h"
#include "driver/fix/Fix.h"
#include "driver/gate/Past.h"
#include "driver/gate/Shards.h"
#include "driver/report/Summary.h"
#include "driver/run/Lower.h"
#include "driver/run/Project.h"
#include "driver/support/Files.h"
#include "driver/support/Interrupts.h"
#include "driver/support/Text.h"

using namespace llvm;

namespace cudalint {
namespace {

class Session {
public:
  Session(const Options &Given, const Project &Code)
      : Given(Given), Code(Code), Shared(Given, Code.jobs().size()),
        Jobs(Code.jobsWithSupport()) {
    Shared.ShowsProgress = showsProgress(Given);
    if (Given.ShardCount)
      Share = takeShard(Jobs, Given.ShardIndex, Given.ShardCount);
    if (!Given.feedsMerge())
      return;
    Jobs = Share;
    for (Job &Work : Jobs)
      Work.NeedsAllRepairs = true;
  }

  Expected<ExitStatus> run() {
    if (Error Problem = prepare())
      return Problem;
    json::Value ForMerge = nullptr;
    Expected<Survey> Seen =
        Given.feedsMerge() ? lowerShare(ForMerge) : analyseAll();
    if (!Seen)
      return Seen.takeError();
    Verdict Result = judge(*Seen, Given.ShardCount);

    std::string Report;
    if (Given.FixDiff)
      Report = patchOfFixes(Result, Parsed);
    else if (Given.WriteBaseline.empty() || Given.Style != Format::Text ||
             !Given.Output.empty())
      Report = render(Given, Result, std::move(ForMerge));
    if (Error Problem = emit(Given, Report))
      return Problem;
    if (Error Problem = writeDepfile(Result))
      return Problem;
    Expected<ExitStatus> Status = conclude(Given, *Seen, Result);
    if (Status && Given.Fix && !Result.Unfinished)
      if (Error Problem = fix(std::move(Result)))
        return Problem;
    return Status;
  }

private:
  /// Whatever can be refused is refused before the long work.
  Error prepare() {
    const ArrayRef<Job> All = Code.jobs();
    if (All.empty() && !Given.AllowEmpty && !interrupted() &&
        none_of(Code.inputs().Others, std::mem_fn(&PassedOver::Fails)))
      return createStringError("no CUDA file to analyse; check the paths and "
                               "the excludes, or give --allow-empty");
    if (!All.empty() &&
        all_of(All, [](const Job &Work) { return Work.Rules.empty(); }))
      return createStringError("no rule is on; check --checks and Checks");
    if (Error Problem = checkDestinations(Given, settingsFiles()))
      return Problem;
    if (!Given.Baseline.empty())
      if (Error Problem = readBaseline(Given.Baseline).moveInto(Known))
        return Problem;
    return findMergeBase();
  }

  std::vector<std::string> settingsFiles() const {
    std::vector<std::string> Files = Code.inputs().Databases;
    append_range(Files, make_first_range(Code.configs().files()));
    return Files;
  }

  Error findMergeBase() {
    if (Given.DiffBase.empty())
      return Error::success();
    return MergeBase::find(Given.DiffBase, Code.root()).moveInto(Base);
  }

  Expected<Snapshot> lower() {
    Snapshot Today{.Code = lowerJobs(Jobs, Code.root(), Shared)};
    if (Error Problem = checkDestinations(Given, filesRead(Today.Code)))
      return Problem;
    if (Error Problem =
            survey(Code, Given, Today.Code.Units).moveInto(Today.Seen))
      return Problem;
    Today.Seen.useBaseline(Known);
    if (Given.Fix || Given.FixDiff) {
      Parsed.Jobs = Today.Code.Jobs;
      Parsed.Results = resultsOf(Today.Code);
    }
    return Today;
  }

  Expected<Survey> analyseAll() {
    Expected<Snapshot> Today = lower();
    if (!Today)
      return Today.takeError();
    Request Asked;
    Asked.Options.TimeRules = Given.Stats;
    Analysed Results = analyse(Today->Code, Asked, Shared);
    if (Given.ShardCount)
      keepShare(Today->Code.Jobs, Results.Files);
    Survey &Seen = Today->Seen;
    Seen.admit(std::move(Results), Today->Code.Sources);
    if (Base && (!Seen.Findings.empty() || !Seen.Comments.empty())) {
      Past Before(*Base, Code, Given);
      Expected<FileChanges> Changes = Before.open(Seen);
      if (!Changes)
        return Changes.takeError();
      markChanges(Seen, *Changes, [&] { return Before.analyse(Shared); });
    }
    return std::move(Seen);
  }

  /// With no merge to come, a shard reports what the roots in its files find.
  void keepShare(ArrayRef<Job> All, std::vector<FileResult> &Files) const {
    std::set<std::pair<StringRef, bool>> Own;
    for (const Job &Work : Share)
      Own.emplace(Work.Source.File, Work.IsSupporting);
    for (auto [Work, File] : zip(All, std::exchange(Files, {})))
      if (Own.contains({Work.Source.File, Work.IsSupporting}))
        Files.push_back(std::move(File));
  }

  /// The survey that it gives tells only which files could be read.
  Expected<Survey> lowerShare(json::Value &ForMerge) {
    Shard Part{Given.ShardIndex, Given.ShardCount,
               identifyRun(Code, Given, Known, Base ? Base->Commit : "")};
    if (Error Problem = lower().moveInto(Part.Today))
      return Problem;
    Codebase &Lowered = Part.Today.Code;
    fetchCode(Lowered, Shared);
    if (Base) {
      Part.HasDiff = true;
      Past Before(*Base, Code, Given);
      if (Error Problem = Before.open(Part.Today.Seen).moveInto(Part.Changes))
        return Problem;
      if (Error Problem =
              Before.lowerShare(Share, Shared).moveInto(Part.Before))
        Part.ProblemBefore = toString(std::move(Problem));
    }
    Part.Today.Seen.Unfinished = interrupted();
    Survey Seen = Part.Today.Seen;
    Analysed Results{resultsOf(Lowered)};
    for (FileResult &File : Results.Files)
      File.Findings.clear();
    Seen.ReportUnused = false;
    if (!Given.Quiet)
      Seen.Warnings.emplace_back(
          "this shard only parses; --merge reports the findings");
    Seen.admit(std::move(Results), Lowered.Sources);
    Lowered.detach();
    ForMerge = describeShard(Part);
    return Seen;
  }

  Error fix(Verdict Result) {
    const auto Again = [&]() -> Expected<Verdict> {
      if (Error Problem = findMergeBase())
        return Problem;
      Expected<Survey> Seen = analyseAll();
      if (!Seen)
        return Seen.takeError();
      return judge(std::move(*Seen), Given.ShardCount);
    };
    Expected<size_t> Left = applyFixes(std::move(Result), Parsed, Again);
    if (Left && !Given.Quiet)
      errs() << "cuda-lint: after --fix, " << counted(*Left, "finding")
             << " left\n";
    return Left.takeError();
  }

  Error writeDepfile(const Verdict &Result) const {
    if (Given.Depfile.empty())
      return Error::success();
    std::vector<std::string> Settings = settingsFiles();
    if (!Given.Baseline.empty())
      Settings.push_back(realPath(Given.Baseline));
    return writeFile(Given.Depfile,
                     dependencyRule(Result,
                                    StringRef(Given.Depfile).drop_back(2),
                                    Settings));
  }

  const Options &Given;
  const Project &Code;
  Workspace Shared;
  /// Those to lower, and those of this shard.
  std::vector<Job> Jobs, Share;
  FixContext Parsed{.Shared = Shared, .TakesUnsafe = Given.UnsafeFixes};
  Baseline Known;
  std::optional<MergeBase> Base;
};

} // namespace

Expected<ExitStatus> lintProject(const Options &Given, const Project &Code) {
  return Session(Given, Code).run();
}

} // namespace cudalint
