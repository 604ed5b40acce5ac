#include "driver/report/Wording.h"
#include "checks/config/Config.h"
#include "driver/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudalint {

Excerpt::Excerpt(const Place &At) {
  constexpr size_t Longest = Place::Context, TabStop = 8;
  size_t Width = 0;
  const auto Show = [&](StringRef Bytes) {
    std::string Text;
    for (const auto [Index, Piece] : enumerate(to_vector(split(Bytes, '\t')))) {
      const std::string Shown =
          std::string(Index ? TabStop - Width % TabStop : 0, ' ') +
          printable(Piece);
      Width += sys::unicode::columnWidthUTF8(Shown);
      Text += Shown;
    }
    return Text;
  };
  const StringRef Line = At.Source;
  const StringRef Head = Line.take_front(At.Column - 1 - At.SkippedBytes);
  const StringRef Middle =
      Line.slice(Head.size(), At.EndColumn - 1 - At.SkippedBytes)
          .take_front(Longest);
  const StringRef Tail = Line.drop_front(Head.size() + Middle.size());
  Before = (Head.size() > Longest ? "..." : "") + Show(Head.take_back(Longest));
  Marked = Show(Middle);
  After = Show(Tail.take_front(Longest)) + (Tail.size() > Longest ? "..." : "");
}

std::string position(StringRef Path, const Place &At) {
  return formatv("{0}:{1}:{2}", printable(Path), At.Line, At.Column);
}

bool sameStart(const Place &A, const Place &B) {
  return A.File == B.File && A.Line == B.Line && A.Column == B.Column;
}

std::vector<Remark> remarks(const Record &Found) {
  std::vector<Remark> All = Found.Expansions;
  append_range(All, Found.Notes);
  append_range(All, Found.Others);
  return All;
}

std::string countedFindings(const Verdict &Result) {
  const size_t Groups = Result.Groups.size(), Places = Result.Findings.size();
  return counted(Groups, "finding") +
         (Places > Groups ? " at " + counted(Places, "place") : "");
}

std::set<StringRef> groupsWithFix(const Verdict &Result) {
  std::set<StringRef> Groups;
  for (const Record &Found : Result.Findings)
    if (!Found.Fix.empty())
      Groups.insert(Found.Group);
  return Groups;
}

std::string messageWithNotes(const Verdict &Result, const Record &Found) {
  std::string Text = printable(Found.Message);
  for (const Remark &Each : remarks(Found))
    Text += "\n" + position(Result.inProject(Each.At.File), Each.At) +
            ": note: " + printable(Each.Text);
  return Text;
}

static std::string whyIncomplete(const Verdict &Result,
                                 const FileResult &File) {
  const ParseOutcome &Outcome = File.Outcome;
  std::string Text = Outcome.Status == FileStatus::Partial ? "partly analysed: "
                                                           : "not analysed: ";
  if (!Outcome.Place.empty())
    Text += (Result.inProject(Outcome.Place) + ": ").str();
  Text += Outcome.Cause;
  return printable(Outcome.Remedy.empty() ? Text
                                          : Text + "; " + Outcome.Remedy);
}

std::string overBudgetText(const Remark &Function) {
  return "'" + printable(Function.Text) +
         "' ran out of its step budget, and was only partly analysed";
}

std::string Gap::where(const Verdict &Result) const {
  return printable(Result.inProject(File)) + (Line ? ":" + utostr(Line) : "");
}

std::vector<Gap> gaps(const Verdict &Result) {
  constexpr StringLiteral NotAnalysed = "cuda-lint-not-analysed";
  std::vector<Gap> All;
  if (Result.Unfinished)
    All.push_back({"cuda-lint-unfinished", "", 0, UnfinishedText.str(), true});
  for (const FileResult *File : Result.incomplete())
    All.push_back({NotAnalysed, File->File, 0, whyIncomplete(Result, *File),
                   Result.Status == Trouble});
  for (const FileResult &File : Result.Skipped)
    All.push_back({NotAnalysed, File.File, 0, whyIncomplete(Result, File)});
  for (const Remark &Function : Result.OverBudget)
    All.push_back({"cuda-lint-over-budget", Function.At.File, Function.At.Line,
                   overBudgetText(Function)});
  return All;
}

StringRef statusName(FileStatus Status) {
  return Status == FileStatus::Analysed  ? "analysed"
         : Status == FileStatus::Skipped ? "skipped"
         : Status == FileStatus::Partial ? "partial"
                                         : "failed";
}

StringRef severityName(Severity Level) {
  return SeverityNames[std::min(static_cast<unsigned>(Level), 2U)];
}

std::string markupEscaped(StringRef Text) {
  std::string Escaped;
  raw_string_ostream Out(Escaped);
  ListSeparator LineEnd("\n");
  for (const StringRef Line : split(Text, '\n'))
    printHTMLEscaped(printable(Line), Out << LineEnd);
  return Escaped;
}

llvm::json::Array inputsOf(const Record &Found) {
  llvm::json::Array All;
  for (const auto &[Name, Value] : Found.Inputs)
    All.push_back(llvm::json::Object{{"name", utf8(Name)}, {"value", Value}});
  return All;
}

} // namespace cudalint
