#include "driver/fix/TrialParse.h"
#include "checks/syntax/Functions.h"
#include "driver/cache/Dependencies.h"
#include "driver/support/Overlay.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Parses units with the precompiled headers that the analysis has left.
class TrialParser {
public:
  explicit TrialParser(const FixContext &Run)
      : Shared(Run.Shared), Plan(Shared.planFor(Run.Jobs)) {}

  bool parsesAsWell(const Unit &Source, const ParseOutcome &Before,
                    const FileTexts &Texts) const {
    const Quality After = parse(Source, Texts);
    if (After.Outcome.Status > Before.Status ||
        After.Outcome.Guesses.size() > Before.Guesses.size())
      return false;
    if (After.Outcome.Status == FileStatus::Analysed)
      return true;
    const Quality Old = parse(Source, {});
    return After.Errors <= Old.Errors &&
           After.IntactFunctions >= Old.IntactFunctions;
  }

private:
  /// The counts are summed over the sides and architectures.
  struct Quality {
    ParseOutcome Outcome;
    size_t Errors = 0, IntactFunctions = 0;
  };

  /// Runs in a worker process.
  Quality parse(const Unit &Source, const FileTexts &Texts) const {
    overlayFiles(Texts);
    const auto Disk = makeIntrusiveRefCnt<WatchedDisk>();
    Quality Result;
    Result.Outcome =
        parseUnit(Source, Shared.parsing(Plan, *Disk),
                  [&](clang::ASTContext &AST, ir::Side) {
                    Result.Errors += AST.getDiagnostics().getNumErrors();
                    Result.IntactFunctions += syntax::userFunctions(AST).size();
                  });
    return Result;
  }

  const Workspace &Shared;
  PrefixPlan Plan;
};

} // namespace

std::vector<std::string> filesThatParseWorse(const FileTexts &Texts,
                                             ArrayRef<std::string> Suspects,
                                             const FixContext &Run) {
  // By identity, since a unit may read a file through a hard link.
  std::multimap<sys::fs::UniqueID, std::string> Names;
  for (const std::string &Path : Suspects)
    if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
      Names.emplace(Id, Path);
  std::vector<std::pair<size_t, std::vector<std::string>>> Readers;
  for (const auto &[Index, Result] : enumerate(Run.Results)) {
    std::vector<std::string> Read;
    for (const std::string &Path : Result.UserFiles)
      if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
        append_range(Read,
                     make_second_range(make_range(Names.equal_range(Id))));
    if (!Read.empty())
      Readers.emplace_back(Index, std::move(Read));
  }

  // A worker that crashes, or never runs, vouches for nothing.
  std::vector<bool> Passed(Readers.size());
  const TrialParser Parser(Run);
  runWorkers(
      Readers.size(), Run.Shared.Limits,
      [&](size_t Turn) -> std::string {
        const size_t Index = Readers[Turn].first;
        return Parser.parsesAsWell(Run.Jobs[Index].Source,
                                   Run.Results[Index].Outcome, Texts)
                   ? "passed"
                   : "";
      },
      [&](size_t Turn, const WorkerOutcome &Ended) {
        Passed[Turn] = Ended.Output == "passed";
      });
  std::vector<std::string> Worse;
  for (const auto &[Turn, Reader] : enumerate(Readers))
    if (!Passed[Turn])
      append_range(Worse, Reader.second);
  return Worse;
}

} // namespace cudalint
