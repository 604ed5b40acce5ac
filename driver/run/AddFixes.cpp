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
        if (Found.FixAt.Length && Unit != Units.end()) {
          const Fault Own = fixes::faultOf(*Rule, Found.FixAt);
          Wanted[Unit->second].insert(Own);
          Holders[Own].insert(Unit->second);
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
    for (FileResult &File : Files)
      for (Record &Found : File.Findings) {
        const RuleInfo *Rule = findRule(Found.Rule);
        const fixes::Alternatives *Agreed =
            Rule ? agreedRepairs(fixes::faultOf(*Rule, Found.FixAt)) : nullptr;
        if (const fixes::Repair *Mend =
                Agreed ? fixes::choose(*Agreed, Found.Counterpart) : nullptr;
            Mend && !hasOtherCause(*Rule, Mend->Statement))
          for (const fixes::Replacement &Change : Mend->Edits)
            Found.Fix.push_back(Converter.edit(Change));
      }
  }

private:
  struct Mention {
    const RuleInfo *Rule;
    bool IsNote;
  };

  /// A fix must be right for every unit that has the fault.
  const fixes::Alternatives *agreedRepairs(const Fault &Each) {
    const fixes::Alternatives *Agreed = nullptr;
    for (const size_t Unit : Holders[Each]) {
      const RepairTable &Table =
          Code.Jobs.empty() ? Linked.units()[Unit].Repairs : Parsed[Unit];
      const auto Found = Table.find(Each);
      if (Found == Table.end() || (Agreed && *Agreed != Found->second))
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
