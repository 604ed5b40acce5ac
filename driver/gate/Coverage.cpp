#include "driver/gate/Coverage.h"
#include "driver/commands/FileKinds.h"
#include "driver/support/Files.h"

using namespace llvm;

namespace cudalint {

Coverage::Coverage(const Survey &All, bool IsShard) : All(All) {
  if (IsShard || All.Unfinished)
    return;
  FileStatus Worst = FileStatus::Analysed;
  bool SupportIsWhole = true;
  for (const FileResult &Result : All.Files)
    if (Result.IsSupporting)
      SupportIsWhole &= Result.Outcome.Status < FileStatus::Partial;
    else
      Worst = std::max(Worst, Result.Outcome.Status);
  Complete = All.WholeProject && All.Known.Root == All.Root &&
             Worst < FileStatus::Partial;
  SawEverything = Complete && !All.Narrowed && SupportIsWhole;

  for (const FileResult &Result : All.Files) {
    Whole.insert(Result.File);
    if (All.WholeProject && Worst != FileStatus::Failed)
      Whole.insert_range(Result.UserFiles);
    for (const std::string &File : Result.UserFiles) {
      const bool HasOtherReaders = File != Result.File || !languageOfName(File);
      if (Result.WasCutShort || !Result.OverBudget.empty() ||
          (!SawEverything && (!Result.StandsAlone || HasOtherReaders)))
        Unsettled.insert(File);
    }
  }
  for (const FileResult &Result : All.Files)
    if (Result.Outcome.Status != FileStatus::Analysed) {
      Whole.erase(Result.File);
      for (const std::string &File : Result.UserFiles)
        if (!Result.IsSupporting)
          Whole.erase(File);
    }
}

std::vector<std::string> Coverage::rulesRunOn(const std::string &File) const {
  std::vector<std::string> On;
  if (const auto Own = All.Settings.find(File); Own != All.Settings.end())
    std::ranges::set_difference(All.Rules, Own->second.RulesOff,
                                std::back_inserter(On));
  return On;
}

bool Coverage::isRepaired(const BaselineEntry &Entry) const {
  const KnownFaults &Known = All.Known;
  const bool IsComment = Entry.Rule == UnusedNolintRule;
  // Its code may have moved, to a file that was not read or with the rule off.
  if (Known.isGone(Entry.File))
    return Complete && Known.HasCheckout &&
           (IsComment ? All.ReportUnused : is_contained(All.Rules, Entry.Rule));
  const std::string File = inFolder(Known.Root, Entry.File);
  const bool RuleRan = IsComment
                           ? All.ReportUnused && All.Settings.contains(File)
                           : is_contained(rulesRunOn(File), Entry.Rule);
  return RuleRan && sawWhole(File) &&
         (binary_search(Known.Rewritten, Entry) ||
          (binary_search(Known.Unconditional, Entry) &&
           !Unsettled.contains(File) && sawCause(Entry) &&
           (All.TriedEdges || !Entry.AtEdge)));
}

bool Coverage::sawCause(const BaselineEntry &Entry) const {
  if (!Entry.hasCause() || Entry.CauseFile == Entry.File)
    return true;
  const std::string File = inFolder(All.Known.Root, Entry.CauseFile);
  return SawEverything &&
         (All.Known.isGone(Entry.CauseFile) ? All.Known.HasCheckout
                                            : isSettled(File));
}

} // namespace cudalint
