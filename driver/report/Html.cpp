#include "driver/report/Listing.h"
#include "driver/report/Report.h"
#include "driver/report/Wording.h"
#include "driver/support/Text.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

constexpr StringLiteral Style =
#include "Page.css.inc"
    ;
constexpr StringLiteral Script =
#include "Page.js.inc"
    ;

/// The finding's path tells such a note already, a call in its own words.
static bool isOnPath(const Remark &Note, const Record &Found) {
  return any_of(Found.Flow, [&](const FlowStep &Step) {
    return sameStart(Step.At, Note.At) &&
           (Step.Text == Note.Text ||
            (Step.Is == FlowStep::Call && Note.Text != OtherCauseText &&
             !sameStart(Step.At, Found.At)));
  });
}

static void writeFinding(const Verdict &Result, const Record &Found,
                         bool HasFix, raw_ostream &Out) {
  const auto Where = [&](const Place &At) {
    return markupEscaped(position(Result.inProject(At.File), At));
  };
  const auto WriteNote = [&](const Remark &Each) {
    Out << formatv("<div class=\"note\"><p>{0} <span class=\"where\">{1}</span>"
                   "</p>\n",
                   markupEscaped(Each.Text), Where(Each.At));
    if (!sameStart(Each.At, Found.At))
      writeSourceLine(Each.At, Out);
    Out << "</div>\n";
  };
  Out << formatv("<article class=\"{0}\" data-severity=\"{0}\" "
                 "data-rule=\"{1}\" data-file=\"{2}\">\n"
                 "<p class=\"where\"><span class=\"level\">{0}</span> · {3} · "
                 "{1}</p>\n<h3>{4}</h3>\n",
                 severityName(Found.Level), markupEscaped(Found.Rule),
                 markupEscaped(Result.inProject(Found.At.File)),
                 Where(Found.At), markupEscaped(Found.Message));
  if (Found.Flow.empty())
    writeSourceLine(Found.At, Out);
  else
    writeFlow(Result, Found.Flow, Out);
  for (const Remark &Each : concat<const Remark>(Found.Expansions, Found.Notes))
    if (!isOnPath(Each, Found))
      WriteNote(Each);
  for (const Remark &Each : Found.Others)
    WriteNote(Each);
  if (HasFix)
    Out << "<p class=\"where\"><code>--fix"
        << (fixes::hasUnsafeFix(Found.Rule) ? " --unsafe-fixes" : "")
        << "</code> repairs this.</p>\n";
  Out << "</article>\n";
}

/// One button for each value of Key, the most frequent first.
static void writeCounts(const Verdict &Result, StringRef Name,
                        function_ref<StringRef(const Record &)> Key,
                        raw_ostream &Out) {
  std::map<StringRef, unsigned> Counts;
  for (const Record &Found : Result.Groups)
    ++Counts[Key(Found)];
  std::vector<std::pair<StringRef, unsigned>> Rows(Counts.begin(),
                                                   Counts.end());
  stable_sort(Rows, [](auto &A, auto &B) { return A.second > B.second; });
  if (!Rows.empty())
    Out << "<h2>By " << Name << "</h2>\n";
  for (const auto &[Value, Count] : Rows)
    Out << formatv(
        "<button name=\"{0}\" value=\"{1}\">{1} <b>{2}</b></button>\n", Name,
        markupEscaped(Value), Count);
}

void writeHtml(const Verdict &Result, raw_ostream &Out) {
  Out << "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width\">\n"
         "<title>cuda-lint report</title>\n<style>\n"
      << Style << "</style>\n<header><h1>cuda-lint</h1><p>"
      << countedFindings(Result) << " in "
      << counted(Result.Files.size(), "file")
      << "</p></header>\n<nav>\n<input type=\"search\" placeholder=\"Search\" "
         "aria-label=\"Search the findings\">\n<p id=\"shown\" "
         "role=\"status\"></p>\n";
  writeCounts(
      Result, "severity", [](auto &F) { return severityName(F.Level); }, Out);
  writeCounts(Result, "rule", [](auto &F) { return StringRef(F.Rule); }, Out);
  writeCounts(
      Result, "file", [&](auto &F) { return Result.inProject(F.At.File); },
      Out);
  Out << "</nav>\n<main>\n";
  if (const std::vector<Gap> Unread = gaps(Result); !Unread.empty()) {
    Out << "<section class=\"unread\"><h2>Not fully analysed</h2>\n";
    for (const Gap &Each : Unread)
      Out << formatv("<p><b>{0}</b> {1}</p>\n",
                     markupEscaped(Each.where(Result)),
                     markupEscaped(Each.Text));
    Out << "</section>\n";
  }
  const std::set<StringRef> Fixable = groupsWithFix(Result);
  for (const Record &Found : Result.Groups)
    writeFinding(Result, Found, Fixable.contains(Found.Group), Out);
  Out << "</main>\n<script>\n" << Script << "</script>\n</html>\n";
}

} // namespace cudalint
