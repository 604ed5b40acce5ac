#include "driver/run/Lower.h"
#include "checks/syntax/IsSyntaxRule.h"
#include "checks/syntax/fixes/Repair.h"
#include "driver/cache/Dependencies.h"
#include "driver/commands/Paths.h"
#include "driver/commands/SourceTree.h"
#include "driver/run/LowerUnit.h"
#include "driver/run/UnitKey.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {
namespace {

/// One job's place in the cache. The IR has an entry of its own, so that a run
/// which needs none reads none.
class UnitEntry {
public:
  UnitEntry(const Store &Cache, const Job &Work)
      : Cache(Cache), Paths{projectRoot(Work.Source.File)},
        IsOfThePast(Work.IsOfThePast) {
    std::string Description = describe(Work.Source, Paths);
    for (const RuleInfo *Rule : Work.Rules)
      if (syntax::isSyntaxRule(*Rule) ||
          (Work.NeedsAllRepairs && fixes::hasRepairs(*Rule)))
        Description += Rule->Name;
    Description += pack(Work.Options.UserFunctions) + pack(Work.IsSupporting) +
                   pack(Work.NeedsAllRepairs);
    Key = Cache.key(Description);
    PastKey = Cache.key(Description + "past");
  }

  static std::string codeKey(const Store &Cache, const LoweredUnit &Unit) {
    return Cache.key("IR " + Unit.Hash);
  }
  const std::string &key() const { return Key; }

  /// Empty unless every file that the result came from is as it was.
  std::optional<LoweredUnit> load() const {
    std::optional<LoweredUnit> Known = load(Key);
    return Known ? Known : load(PastKey);
  }

  void save(const LoweredUnit &Unit, std::vector<Dependency> Inputs) const {
    if (!Unit.Hash.empty())
      Cache.save(codeKey(Cache, Unit), Unit.Code);
    Saved Entry{LoweredUnit{Unit.Result, Unit.Hash}, std::move(Inputs)};
    Entry.first.Result.Seconds.clear();
    forEachPath(Entry.first.Result, Paths.shortener());
    StringSet<> Names;
    for (const std::string &File : Unit.Result.UserFiles)
      Names.insert(sys::path::filename(File));
    for (Dependency &Input : Entry.second) {
      if (!Input.Hash.empty() &&
          (Names.contains(sys::path::filename(Input.Path)) ||
           sys::fs::is_symlink_file(Input.Path)))
        if (const std::string Real = realPath(Input.Path);
            is_contained(Unit.Result.UserFiles, Real))
          Input.RealPath = Paths.withoutRoot(Real);
      Input.Path = Paths.withoutRoot(Input.Path);
    }
    Cache.save(IsOfThePast ? PastKey : Key, pack(Entry));
  }

private:
  using Saved = std::pair<LoweredUnit, std::vector<Dependency>>;

  std::optional<LoweredUnit> load(StringRef From) const {
    std::optional<Saved> Entry = unpack<Saved>(Cache.load(From).value_or(""));
    if (!Entry)
      return std::nullopt;
    for (Dependency &Input : Entry->second) {
      Input.Path = Paths.withRoot(Input.Path);
      if (!isUnchanged(Input) ||
          (!Input.RealPath.empty() &&
           Paths.withRoot(Input.RealPath) != realPath(Input.Path)))
        return std::nullopt;
    }
    LoweredUnit &Unit = Entry->first;
    // So that the IR is not evicted while its unit is in use.
    if (!Unit.Hash.empty())
      Cache.touch(codeKey(Cache, Unit));
    forEachPath(Unit.Result, Paths.restorer());
    Unit.Root = Paths.Root;
    Unit.Result.FromCache = true;
    return std::move(Unit);
  }

  const Store &Cache;
  PortablePaths Paths;
  bool IsOfThePast;
  std::string Key, PastKey;
};

/// Runs in a worker process. The string is the unit's key.
std::pair<LoweredUnit, std::string> obtain(const Job &Work,
                                           const PrefixPlan &Plan,
                                           const Workspace &Shared,
                                           bool MayLoad) {
  const auto Disk = makeIntrusiveRefCnt<WatchedDisk>();
  if (!Shared.results())
    return {lowerUnit(Work, Shared.parsing(Plan, *Disk)), ""};
  const UnitEntry Entry(*Shared.results(), Work);
  if (std::optional<LoweredUnit> Known = MayLoad ? Entry.load() : std::nullopt)
    return {std::move(*Known), Entry.key()};
  std::ignore = Disk->status(Work.Source.File);
  LoweredUnit Unit = lowerUnit(Work, Shared.parsing(Plan, *Disk));
  if (Unit.Result.Outcome.Status != FileStatus::Failed)
    if (auto Inputs = Disk->dependencies())
      Entry.save(Unit, std::move(*Inputs));
  return {std::move(Unit), Entry.key()};
}

LoweredUnit receive(const Job &Work, const WorkerOutcome &Ended) {
  LoweredUnit Unit;
  if (auto Sent = unpack<std::pair<LoweredUnit, std::string>>(Ended.Output)) {
    Unit = std::move(Sent->first);
    Unit.Key = std::move(Sent->second);
  } else {
    Unit.Result = {
        .File = Work.Source.File,
        .Outcome = {FileStatus::Failed, Ended.Cause, "", Ended.Remedy},
        .IsSupporting = Work.IsSupporting};
  }
  Unit.Result.PeakBytes = Ended.PeakBytes;
  Unit.Targets = {Work.Source.Targets};
  for (const auto &Variant : Work.Source.Variants)
    Unit.Targets.push_back(Variant.Targets);
  Unit.Settings = RootSettings::of(Work);
  return Unit;
}

void lowerSome(ArrayRef<size_t> Order, Codebase &Code, Workspace &Shared,
               bool MayLoad) {
  if (Order.empty())
    return;
  const PrefixPlan Plan = Shared.planFor(Code.Jobs);
  size_t Finished = 0;
  Shared.drawProgress(0, Order.size());
  runWorkers(
      Order.size(), Shared.Limits,
      [&](size_t Turn) {
        return pack(obtain(Code.Jobs[Order[Turn]], Plan, Shared, MayLoad));
      },
      [&](size_t Turn, const WorkerOutcome &Ended) {
        LoweredUnit &Unit = Code.Units[Order[Turn]];
        Unit = receive(Code.Jobs[Order[Turn]], Ended);
        Shared.CacheHasGrown |= !Unit.Result.FromCache;
        Shared.drawProgress(++Finished, Order.size());
      });
}

/// Findings and notes may lie in headers that exist only in memory.
void addGeneratedHeaders(const Unit &Source, SourceFiles &Sources) {
  for (const GeneratedHeader &Header : Source.Generated)
    if (!Sources.Texts.contains(Header.Path) && !exists(Header.Path))
      Sources.Texts[Header.Path] = Header.Text;
  for (const Unit &Other : concat<const Unit>(Source.Variants, Source.Includer))
    addGeneratedHeaders(Other, Sources);
}

} // namespace

Codebase lowerJobs(std::vector<Job> Jobs, StringRef Root, Workspace &Shared) {
  stable_sort(Jobs, [](const Job &A, const Job &B) {
    return std::tie(A.Source.File, A.IsSupporting) <
           std::tie(B.Source.File, B.IsSupporting);
  });
  Codebase Code{
      Root.str(), std::vector<LoweredUnit>(Jobs.size()), {}, std::move(Jobs)};
  lowerSome(longestFirst(Code.Jobs), Code, Shared, /*MayLoad=*/true);
  for (const Job &Work : Code.Jobs)
    addGeneratedHeaders(Work.Source, Code.Sources);
  return Code;
}

void fetchCode(Codebase &Code, Workspace &Shared) {
  const Store *Cache = Shared.results();
  std::vector<size_t> Lost;
  for (const auto [Index, Unit] : enumerate(Code.Units))
    if (Cache && !Unit.Hash.empty() && Unit.Code.empty()) {
      Unit.Code = Cache->load(UnitEntry::codeKey(*Cache, Unit)).value_or("");
      if (Unit.Code.empty())
        Lost.push_back(Index);
    }
  lowerSome(Lost, Code, Shared, /*MayLoad=*/false);
}

} // namespace cudalint
