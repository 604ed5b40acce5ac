#include "driver/run/Codebase.h"
#include "driver/support/Files.h"
#include <set>

using namespace llvm;

namespace cudalint {

RootSettings RootSettings::of(const Job &Work) {
  // An option that is added must be added here, or this does not compile.
  const auto &[Pageable, EdgeInputs, UserFunctions, TimeRules, Why] =
      Work.Options;
  RootSettings Settings{{}, UserFunctions, Pageable, EdgeInputs};
  for (const RuleInfo *Rule : Work.Rules)
    Settings.Rules.push_back(Rule->Name.str());
  return Settings;
}

std::vector<const RuleInfo *> RootSettings::rules() const {
  std::vector<const RuleInfo *> Known;
  for (const std::string &Name : Rules)
    if (const RuleInfo *Info = findRule(Name))
      Known.push_back(Info);
  return Known;
}

void RootSettings::applyTo(AnalysisOptions &Options) const {
  Options.PageableMemoryAccess = PageableMemoryAccess;
  Options.EdgeInputs = EdgeInputs;
  Options.UserFunctions = UserFunctions;
}

std::string moved(StringRef Path, StringRef From, StringRef To) {
  const StringRef Inside = relativeTo(From, Path);
  return Path == From     ? To.str()
         : Inside == Path ? Path.str()
                          : inFolder(To, Inside);
}

std::vector<FileResult> resultsOf(const Codebase &Code) {
  std::vector<FileResult> Results;
  Results.reserve(Code.Units.size());
  for (const LoweredUnit &Unit : Code.Units)
    Results.push_back(Unit.Result);
  return Results;
}

std::vector<std::string> filesRead(const Codebase &Code) {
  std::set<std::string> Files;
  for (const LoweredUnit &Unit : Code.Units) {
    Files.insert(Unit.Result.File);
    Files.insert(Unit.Result.UserFiles.begin(), Unit.Result.UserFiles.end());
  }
  return {Files.begin(), Files.end()};
}

void Codebase::detach() {
  for (LoweredUnit &Each : Units) {
    for (const std::string &File : Each.Result.UserFiles)
      Sources.text(File);
    Each.Result.Seconds.clear();
    Each.Result.FromCache = false;
  }
  Sources.HasCheckout = false;
  Jobs.clear();
}

void Codebase::move(StringRef From, StringRef To) {
  if (From == To)
    return;
  const auto Move = [&](std::string &Path) { Path = moved(Path, From, To); };
  for (LoweredUnit &Each : Units) {
    forEachPath(Each.Result, Move);
    Each.Moves.emplace_back(From, To);
  }
  forEachPath(Sources.Texts, Move);
  Root = moved(Root, From, To);
}

void Codebase::add(Codebase Part) {
  append_range(Units, make_range(std::make_move_iterator(Part.Units.begin()),
                                 std::make_move_iterator(Part.Units.end())));
  stable_sort(Units, [](const LoweredUnit &A, const LoweredUnit &B) {
    return std::tie(A.Result.File, A.Result.IsSupporting) <
           std::tie(B.Result.File, B.Result.IsSupporting);
  });
  Sources.Texts.merge(Part.Sources.Texts);
}

} // namespace cudalint
