#include "driver/gate/Survey.h"
#include "driver/commands/Paths.h"
#include "driver/gate/IdleSettings.h"
#include "driver/run/Project.h"
#include "driver/support/Interrupts.h"
#include <set>

using namespace llvm;

namespace cudalint {
namespace {

/// Notes the settings of each file that was read.
class Surveyor {
public:
  Surveyor(const Project &Code, const Options &Given, Survey &All)
      : Code(Code), Given(Given), All(All) {}

  Error add(const FileResult &Result) {
    const std::string &Unit = Result.File;
    Expected<const Config &> Own = Code.configs().governing(Unit);
    if (!Own)
      return Own.takeError();
    UnitFacts &Facts = All.Units[Unit] = {realPath(Unit), "", settingsOf(*Own)};
    if (const auto Sign = Code.inputs().Unbuilt.find(Unit);
        Sign != Code.inputs().Unbuilt.end())
      Facts.Unbuilt = Sign->second;
    for (const std::string &File : Result.UserFiles)
      if (Error Problem = noteRead(File, Unit))
        return Problem;
    return Error::success();
  }

  void finish() {
    for (const std::string &File : Code.inputs().Includable)
      if (!All.Settings.contains(File) && !Code.excludes(File) &&
          holdsCuda(File))
        All.Unread.push_back(File);
  }

private:
  const FileSettings &settingsOf(const Config &Own) {
    const auto [Known, IsNew] = ByConfig.try_emplace(&Own);
    FileSettings &Settings = Known->second;
    if (!IsNew)
      return Settings;
    Settings.FailOn = Given.FailOn.value_or(Own.FailOn.value_or(0));
    const std::vector<const RuleInfo *> On = Own.rules(Given.Checks);
    for (const std::string &Rule : All.Rules)
      if (!is_contained(On, findRule(Rule)))
        Settings.RulesOff.push_back(Rule);
      else if (const std::optional<Severity> Chosen = Own.severity(Rule))
        Settings.Severities[Rule] = *Chosen;
    return Settings;
  }

  Error noteRead(const std::string &File, StringRef Unit) {
    if (All.Settings.contains(File) || All.Excluded.contains(File))
      return Error::success();
    if (Code.excludes(File)) {
      All.Excluded.insert(File);
      return Error::success();
    }
    Expected<const Config &> Own = Code.configs().governing(File, Unit);
    if (!Own)
      return Own.takeError();
    (All.Settings[File] = settingsOf(*Own)).FollowsUnit =
        Code.configs().followsUnit(File);
    return Error::success();
  }

  const Project &Code;
  const Options &Given;
  Survey &All;
  std::map<const Config *, FileSettings> ByConfig;
};

void excuseIfUnbuilt(ParseOutcome &Outcome, const std::string &Sign) {
  if (Sign.empty() || Outcome.Status != FileStatus::Partial)
    return;
  Outcome.Status = FileStatus::Skipped;
  Outcome.Cause = Sign + ", and it does not compile: " + Outcome.Cause;
}

/// False if the finding's rule is off.
bool rate(Record &Found, const FileSettings &Settings) {
  const RuleInfo *Rule = findRule(Found.Rule);
  if (!Rule || is_contained(Settings.RulesOff, Found.Rule))
    return false;
  const auto Chosen = Settings.Severities.find(Found.Rule);
  const bool IsChosen = Chosen != Settings.Severities.end();
  Found.Level = IsChosen ? Chosen->second : Rule->Level;
  Found.Promoted = IsChosen && Found.Level == Severity::Error;
  Found.FailOn = Settings.FailOn;
  return true;
}

void add(SiteCounts &To, const SiteCounts &More) {
  To.All += More.All;
  To.Reached += More.Reached;
  To.WithKnownBuffers += More.WithKnownBuffers;
}

} // namespace

void Survey::admit(Analysed Results, SourceFiles &Sources) {
  Suppressions Silencers(Sources);
  for (FileResult &Result : Results.Files) {
    const UnitFacts &Unit = Units[Result.File];
    excuseIfUnbuilt(Result.Outcome, Unit.Unbuilt);
    Result.File = Unit.RealPath;
    for (Record &Found : std::exchange(Result.Findings, {})) {
      const auto Own = Settings.find(Found.At.File);
      const bool HasOwn = Own != Settings.end() && !Own->second.FollowsUnit;
      if (!Excluded.contains(Found.At.File) &&
          rate(Found, HasOwn ? Own->second : Unit.Settings) &&
          !Silencers.silence(Found))
        Findings.push_back(std::move(Found));
    }
    erase_if(Result.OverBudget, [&](const Remark &Function) {
      return Excluded.contains(Function.At.File);
    });
    Files.push_back(std::move(Result));
  }

  for (const Record &Found : Findings)
    for (const FlowStep &Step : Found.Flow)
      Texts.try_emplace(Step.At.File, Sources.text(Step.At.File));
  for (const std::string &File : make_first_range(Settings))
    if (ReportUnused && isWithin(Root, File))
      Silencers.of(File);
  Comments = Silencers.all();
  for (Suppression &Comment : Comments)
    if (const auto Own = Settings.find(Comment.At.File); Own != Settings.end())
      Comment.FailOn = Own->second.FailOn;
  for (const auto &[File, InFile] : Results.SitesByFile)
    if (!Excluded.contains(File)) {
      add(Reach.Launches, InFile.Launches);
      add(Reach.Calls, InFile.Calls);
    }
  Spent = std::move(Results.Spent);
  Unfinished |= interrupted();
}

void Survey::move(StringRef From, StringRef To) {
  const auto Move = [&](std::string &Path) { Path = moved(Path, From, To); };
  for (FileResult &File : Files)
    forEachPath(File, Move);
  for (Record &Found : Findings)
    forEachPath(Found, Move);
  for (Suppression &Comment : Comments)
    Move(Comment.At.File);
  forEachPath(Settings, Move);
  forEachPath(Units, Move);
  forEachPath(Texts, Move);
  for (UnitFacts &Unit : make_second_range(Units))
    Move(Unit.RealPath);
  for (const std::string &File : std::exchange(Excluded, {}))
    Excluded.insert(moved(File, From, To));
  Root = moved(Root, From, To);
}

Survey Snapshot::complete(const Request &Asked, Workspace &Shared) && {
  Seen.admit(analyse(Code, Asked, Shared), Code.Sources);
  return std::move(Seen);
}

void Snapshot::move(StringRef From, StringRef To) {
  Seen.move(From, To);
  Code.move(From, To);
}

void Survey::useBaseline(Baseline Entries) {
  // Shards have inspected theirs, and where they are merged there may be no
  // checkout.
  sort(Entries);
  if (Entries == Known.Entries)
    return;
  if (Units.empty() || any_of(make_first_range(Units), exists)) {
    Known = KnownFaults::inspect(std::move(Entries), Root);
    return;
  }
  Known = {.Entries = std::move(Entries), .Root = Root, .HasCheckout = false};
  for (const BaselineEntry &Entry : Known.Entries)
    if (!Settings.contains(inFolder(Root, Entry.File)))
      Known.GoneFiles.push_back(Entry.File);
}

Expected<Survey> survey(const Project &Code, const Options &Given,
                        ArrayRef<LoweredUnit> Units) {
  Survey All{Code.root().str(), currentDirectory()};
  All.Known.Root = All.Root;
  All.Warnings = idleSettings(Code, Given);
  All.AllowPartial = Given.AllowPartial;
  All.ReportUnused = Given.UnusedNolint;
  All.TriedEdges = Given.EdgeInputs;
  All.Narrowed = !Given.Excludes.empty();
  All.Unfinished = interrupted();
  All.SupportLeftOut = Code.supportLeftOut();
  const auto IsWhole = [&](StringRef Path) {
    return isWithin(realPath(Path), All.Root);
  };
  All.WholeProject = Given.Asked.Paths.empty()
                         ? !Given.Asked.Database.empty() || IsWhole(".")
                         : any_of(Given.Asked.Paths, IsWhole);
  std::set<StringRef> Rules;
  for (const Job &Work : Code.jobs())
    for (const RuleInfo *Info : Work.Rules)
      Rules.insert(Info->Name);
  All.Rules = {Rules.begin(), Rules.end()};

  Surveyor Filter(Code, Given, All);
  for (const LoweredUnit &Unit : Units)
    if (Error Problem = Filter.add(Unit.Result))
      return Problem;
  Filter.finish();
  if (Given.ShardIndex <= 1)
    for (const PassedOver &Each : Code.inputs().Others)
      All.Files.push_back(
          {Each.Path,
           {Each.Fails ? FileStatus::Failed : FileStatus::Skipped, Each.Cause,
            "", Each.Remedy}});
  return All;
}

} // namespace cudalint
