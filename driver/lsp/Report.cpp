#include "driver/lsp/Report.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/FindUnits.h"
#include "driver/commands/Paths.h"
#include "driver/gate/Verdict.h"
#include "driver/lsp/Index.h"
#include "driver/report/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::editor {

constexpr StringLiteral Incomplete = "not fully analysed";

Notice Notice::of(StringRef Lead, const ParseOutcome &Outcome, StringRef File,
                  StringRef Root) {
  Notice Result{Lead.str() + ": "};
  const auto [PathAndLine, Column] = StringRef(Outcome.Place).rsplit(':');
  const auto [Path, Line] = PathAndLine.rsplit(':');
  if (!Path.empty() && realPath(Path) == File) {
    to_integer(Line, Result.Line);
    to_integer(Column, Result.Column);
  } else if (!Outcome.Place.empty()) {
    Result.Text += (relativeTo(Root, Outcome.Place) + ": ").str();
  }
  Result.Text += Outcome.Cause;
  if (!Outcome.Remedy.empty())
    Result.Text += "; " + Outcome.Remedy;
  return Result;
}

static Verdict verdictOn(const Index &Known) {
  Survey Seen = Known.Seen;
  Seen.Unfinished = !Known.isWhole();
  Analysed All;
  append_range(All.Files, make_second_range(Known.Results));
  SourceFiles Sources;
  Seen.admit(std::move(All), Sources);
  return judge(std::move(Seen));
}

/// None if some unit has read the file whole, or it is nothing to analyse.
static std::optional<Notice> whyUnread(const std::string &File,
                                       const Verdict &Result) {
  const FileResult *Failed = nullptr;
  for (const FileResult &Unit : concat<const FileResult>(
           Result.Files, Result.Skipped, Result.Supporting))
    if (Unit.File == File || is_contained(Unit.UserFiles, File)) {
      if (Unit.Outcome.Status == FileStatus::Analysed)
        return std::nullopt;
      if (!Failed || Unit.File == File)
        Failed = &Unit;
    }
  if (Failed)
    return Notice::of(Incomplete, Failed->Outcome, File, Result.Root);
  const bool IsOwn = languageOfName(File) ||
                     (isHeaderName(File) && isWithin(Result.Root, File));
  if (!IsOwn || !holdsCuda(File))
    return std::nullopt;
  return Notice{exists(File) ? "not analysed: the file is excluded, ignored by "
                               "Git, or outside the project"
                             : "not analysed: the file has never been saved"};
}

Report reportOn(const Index &Known, ArrayRef<std::string> OpenFiles) {
  const Verdict Result = verdictOn(Known);
  Report All;
  for (const Record &Found : Result.Groups)
    All[Found.At.File].Findings.push_back({Found, Found.Level});
  for (const FileResult *Unit : Result.incomplete())
    All[Unit->File]
        .Notices
        .emplace_back(
            Notice::of(Incomplete, Unit->Outcome, Unit->File, Result.Root))
        .Fails = !Known.Seen.AllowPartial;
  for (const std::string &File : OpenFiles)
    // A unit that has yet to be analysed may still read it.
    if (std::vector<Notice> &Notices = All[File].Notices;
        Notices.empty() && (Known.isWhole() || Known.readersOf(File).empty()))
      if (std::optional<Notice> Unread = whyUnread(File, Result))
        Notices.push_back(std::move(*Unread));
  for (const Remark &Function : Result.OverBudget)
    All[Function.At.File].Notices.push_back(
        {overBudgetText(Function), Function.At.Line, Function.At.Column});
  return All;
}

} // namespace cudalint::editor
