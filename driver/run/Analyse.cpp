#include "driver/run/Analyse.h"
#include "driver/run/AddFixes.h"
#include "driver/run/Execute.h"
#include "driver/run/UnitKey.h"
#include "driver/support/Interrupts.h"

using namespace llvm;

namespace cudalint {
namespace {

/// After an interrupt, so long is spent on the files that were parsed by then.
constexpr std::chrono::seconds Grace(3);

/// The place in the cache of all that the analysis adds to the units.
class RunEntry {
public:
  RunEntry(const Codebase &Code, const Request &Asked, const Store &Cache)
      : Cache(Cache), Paths{Code.Root} {
    std::string Description = "run" + pack(Asked.NeedsFixes);
    for (const LoweredUnit &Unit : Code.Units)
      Description += pack(Unit.Hash) + pack(Paths.withoutRoot(Unit.Root)) +
                     pack(Unit.Targets) + pack(Unit.Settings);
    Key = Cache.key(Description);
  }

  /// Result has the units' own results.
  bool load(Analysed &Result) const {
    std::optional<Saved> Entry = unpack<Saved>(Cache.load(Key).value_or(""));
    if (!Entry || Entry->Files.size() != Result.Files.size())
      return false;
    for (auto [File, Known] : zip(Result.Files, Entry->Files)) {
      forEachPath(Known, Paths.restorer());
      File.Findings = std::move(Known.Findings);
      File.OverBudget = std::move(Known.OverBudget);
      File.WasCutShort = Known.WasCutShort;
    }
    Result.SitesByFile = std::move(Entry->SitesByFile);
    forEachPath(Result.SitesByFile, Paths.restorer());
    Result.Spent.Roots = Entry->Roots;
    Result.Programs = std::move(Entry->Programs);
    return true;
  }

  void save(const Analysed &Result) const {
    Saved Entry{{}, Result.SitesByFile, Result.Spent.Roots, Result.Programs};
    for (const FileResult &File : Result.Files) {
      Entry.Files.push_back({.Findings = File.Findings,
                             .OverBudget = File.OverBudget,
                             .WasCutShort = File.WasCutShort});
      forEachPath(Entry.Files.back(), Paths.shortener());
    }
    forEachPath(Entry.SitesByFile, Paths.shortener());
    Cache.save(Key, pack(Entry));
  }

private:
  struct Saved {
    std::vector<FileResult> Files;
    std::map<std::string, Sites> SitesByFile;
    size_t Roots = 0;
    std::vector<std::vector<size_t>> Programs;

    friend auto fields(Saved &S) {
      return std::tie(S.Files, S.SitesByFile, S.Roots, S.Programs);
    }
  };

  const Store &Cache;
  PortablePaths Paths;
  std::string Key;
};

bool holdsCode(const ir::Module &M, StringRef File, unsigned Line) {
  const auto IsThere = [&](ir::SpanId Span) {
    return Span && M[M[Span].File].Path == File &&
           ir::placeOf(M, Span).Line == Line;
  };
  return is_contained(map_range(M.Files, std::mem_fn(&ir::File::Path)), File) &&
         any_of(M.Functions, [&](const ir::Function &F) {
           return any_of(F.Instructions, [&](const ir::Instruction &I) {
             return IsThere(I.Span) ||
                    any_of(I.Operands, [&](const ir::Operand &Each) {
                      return IsThere(Each.Span);
                    });
           });
         });
}

} // namespace

Analysed analyse(Codebase &Code, const Request &Asked, Workspace &Shared) {
  const auto &[WhyFile, WhyLine, PointerEnd] = Asked.Options.Why;
  const Store *Cache = WhyFile.empty() ? Shared.results() : nullptr;
  Analysed Result{resultsOf(Code)};
  if (Cache && RunEntry(Code, Asked, *Cache).load(Result))
    return Result;

  if (interrupted() && Shared.Limits.GraceEnd == WorkerLimits().GraceEnd)
    Shared.Limits.GraceEnd = std::chrono::steady_clock::now() + Grace;
  const LinkedCode Linked(Code, Shared, Result.Spent);
  // Linking may have lowered a unit again, or failed one.
  Result.Files = resultsOf(Code);
  for (const link::Program &Each : Linked.programs())
    for (auto &Units = Result.Programs.emplace_back();
         const link::ObjectFile *File : Each.files())
      Units.push_back(Linked.unitOf(*File->Modules.front()));
  bool IsWhole = all_of(zip(Code.Units, Linked.units()), [](const auto &Each) {
    return std::get<0>(Each).Hash.empty() == std::get<1>(Each).Modules.empty();
  });
  IsWhole &= execute(Code, Linked, Asked.Options, Shared, Result);
  if (Asked.NeedsFixes)
    IsWhole &= addFixes(Code, Linked, Shared, Result.Files);
  if (Cache && IsWhole) {
    RunEntry(Code, Asked, *Cache).save(Result);
    Shared.CacheHasGrown = true;
  }
  if (!WhyFile.empty())
    for (const UnitCode &Unit : Linked.units())
      for (const ir::Module &M : Unit.Modules)
        Result.LineHoldsCode =
            Result.LineHoldsCode || holdsCode(M, WhyFile, WhyLine);
  return Result;
}

} // namespace cudalint
