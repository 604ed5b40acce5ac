#include "driver/run/AddFixes.h"
#include "checks/syntax/fixes/Fixes.h"
#include "driver/cache/Dependencies.h"
#include "driver/result/Recorder.h"
#include "driver/run/UnitKey.h"
#include "driver/support/CpuTimer.h"

using namespace llvm;

namespace cudalint {
namespace {

using fixes::Fault;

Fault faultOf(const Record &Found) {
  return {Found.Rule, {Found.At.File, Found.At.Offset, Found.Length}};
}

/// Runs in a worker process.
RepairTable obtainRepairs(const Job &Work, const LoweredUnit &Unit,
                          const std::set<Fault> &Wanted, const PrefixPlan &Plan,
                          const Workspace &Shared) {
  const Store *Cache = Shared.results();
  const PortablePaths Paths{Unit.Root};
  std::string Key = "repairs " + Unit.Hash;
  for (Fault Each : Wanted) {
    Each.second.File = Paths.withoutRoot(Each.second.File);
    Key += pack(Each);
  }
  if (auto Known = unpack<RepairTable>(
          Cache ? Cache->load(Cache->key(Key)).value_or("") : "")) {
    forEachPath(*Known, Paths.restorer());
    return std::move(*Known);
  }
  RepairTable Found;
  const auto Disk = makeIntrusiveRefCnt<WatchedDisk>();
  const ParseOutcome Outcome =
      parseUnit(Work.Source, Shared.parsing(Plan, *Disk),
                [&](clang::ASTContext &AST, ir::Side) {
                  fixes::findRepairs(syntax::userFunctions(AST), Wanted, Found);
                });
  if (Cache && Outcome.Status != FileStatus::Failed) {
    RepairTable Saved = Found;
    forEachPath(Saved, Paths.shortener());
    Cache->save(Cache->key(Key), pack(Saved));
  }
  return Found;
}

class Fixer {
public:
  Fixer(Codebase &Code, const LinkedCode &Linked,
        MutableArrayRef<FileResult> Files)
      : Code(Code), Linked(Linked), Files(Files) {
    std::map<StringRef, size_t> Units;
    for (const auto [Index, Unit] : enumerate(Linked.units()))
      if (!Unit.Modules.empty())
        Units[Unit.Modules.front().Path] = Index;
    for (FileResult &File : Files)
      for (Record &Found : File.Findings) {
        const RuleInfo *Rule = findRule(Found.Rule);
        if (!Rule)
          continue;
        ByFile[Found.At.File].emplace(Found.At.Offset,
                                      Mention{Rule, /*IsNote=*/false});
        for (const Remark &Each : Found.Notes)
          ByFile[Each.At.File].emplace(Each.At.Offset,
                                       Mention{Rule, /*IsNote=*/true});
        const auto Unit = Units.find(Found.Unit);
        if (fixes::hasRepairs(*Rule) && Found.Length && Unit != Units.end()) {
          Wanted[Unit->second].insert(faultOf(Found));
          Holders[faultOf(Found)].insert(Unit->second);
        }
      }
  }

  bool parseAgain(Workspace &Shared) {
    if (Code.Jobs.empty() || Wanted.empty())
      return true;
    const auto Units = to_vector(make_first_range(Wanted));
    const PrefixPlan Plan = Shared.planFor(Code.Jobs);
    bool IsWhole = true;
    runWorkers(
        Units.size(), Shared.Limits,
        [&](size_t Turn) {
          const size_t Unit = Units[Turn];
          std::pair<RepairTable, double> Sent;
          {
            const CpuTimer Timer(Sent.second);
            Sent.first = obtainRepairs(Code.Jobs[Unit], Code.Units[Unit],
                                       Wanted[Unit], Plan, Shared);
          }
          return pack(Sent);
        },
        [&](size_t Turn, const WorkerOutcome &Ended) {
          auto Sent = unpack<std::pair<RepairTable, double>>(Ended.Output);
          IsWhole &= Sent.has_value();
          if (Sent) {
            Parsed[Units[Turn]] = std::move(Sent->first);
            Files[Units[Turn]].Seconds["fixes"] += Sent->second;
          }
        });
    Shared.CacheHasGrown = true;
    return IsWhole;
  }

  void attach() {
    Recorder Converter(Code.Sources);
    std::map<Fault, std::vector<Edit>> Fixes;
    for (const auto &[Each, Units] : Holders)
      if (const fixes::Repair *Agreed = agreedRepair(Each, Units);
          Agreed && !hasOtherCause(*findRule(Each.first), Agreed->Statement))
        for (const fixes::Replacement &Change : Agreed->Edits)
          Fixes[Each].push_back(Converter.edit(Change));
    for (FileResult &File : Files)
      for (Record &Found : File.Findings)
        if (const auto Fix = Fixes.find(faultOf(Found)); Fix != Fixes.end())
          Found.Fix = Fix->second;
  }

private:
  struct Mention {
    const RuleInfo *Rule;
    bool IsNote;
  };

  /// A fix must be right for every unit that has the fault.
  const fixes::Repair *agreedRepair(const Fault &Each,
                                    const std::set<size_t> &Units) {
    const fixes::Repair *Agreed = nullptr;
    for (const size_t Unit : Units) {
      const RepairTable &Table =
          Code.Jobs.empty() ? Linked.units()[Unit].Repairs : Parsed[Unit];
      const auto Found = Table.find(Each);
      if (Found == Table.end() ||
          (Agreed && Agreed->Edits != Found->second.Edits))
        return nullptr;
      Agreed = &Found->second;
    }
    return Agreed;
  }

  bool hasOtherCause(const RuleInfo &Rule, const fixes::FileRange &Statement) {
    const auto &Mentions = ByFile[Statement.File];
    return std::any_of(
        Mentions.lower_bound(Statement.Offset),
        Mentions.lower_bound(size_t{Statement.Offset} + Statement.Length),
        [&](const auto &Each) {
          const Mention &Other = Each.second;
          return fixes::suggestsOtherCause(Rule, *Other.Rule, Other.IsNote);
        });
  }

  Codebase &Code;
  const LinkedCode &Linked;
  MutableArrayRef<FileResult> Files;
  /// The faults of each unit, and the units of each fault.
  std::map<size_t, std::set<Fault>> Wanted;
  std::map<Fault, std::set<size_t>> Holders;
  std::map<size_t, RepairTable> Parsed;
  /// The places and notes of all findings, by file and offset.
  std::map<std::string, std::multimap<size_t, Mention>> ByFile;
};

} // namespace

bool addFixes(Codebase &Code, const LinkedCode &Linked, Workspace &Shared,
              MutableArrayRef<FileResult> Files) {
  Fixer Work(Code, Linked, Files);
  const bool IsWhole = Work.parseAgain(Shared);
  Work.attach();
  return IsWhole;
}

} // namespace cudalint
