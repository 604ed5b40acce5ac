#include "driver/support/Text.h"
#include "driver/report/Report.h"
#include "driver/report/Wording.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudalint {

static void painted(raw_ostream &Out, raw_ostream::Colors Color, bool Bold,
                    const Twine &Text) {
  Out.changeColor(Color, Bold) << Text;
  Out.resetColor();
}

static void writeExcerpt(raw_ostream &Out, const Place &At,
                         ArrayRef<Edit> Fix) {
  using sys::unicode::columnWidthUTF8;
  const std::string Number = formatv("{0,5}", At.Line);
  const std::string Margin = std::string(Number.size(), ' ') + " | ";
  const Excerpt Line(At);
  Out << Number << " | " << Line.Before << Line.Marked << Line.After << '\n';
  (Out << Margin).indent(columnWidthUTF8(Line.Before));
  painted(Out, raw_ostream::GREEN, true,
          "^" +
              std::string(std::max(columnWidthUTF8(Line.Marked), 1) - 1, '~'));
  Out << '\n';

  std::string Hints;
  for (const Edit &Each : Fix) {
    if (Each.From.File != At.File || Each.From.Line != At.Line ||
        StringRef(Each.OldText).contains(Each.NewText) ||
        StringRef(Each.NewText).contains('\n'))
      continue;
    const int Gap =
        columnWidthUTF8(Excerpt(Each.From).Before) - columnWidthUTF8(Hints);
    Hints.append(std::max<int>(Gap, !Hints.empty()), ' ');
    Hints += printable(Each.NewText);
  }
  if (!Hints.empty()) {
    painted(Out << Margin, raw_ostream::GREEN, false, Hints);
    Out << '\n';
  }
}

static void locate(const Verdict &Result, const Place &At, raw_ostream &Out) {
  painted(Out, raw_ostream::SAVEDCOLOR, true,
          position(Result.shown(At.File), At) + ": ");
}

/// A note at a place that has been shown gets no excerpt.
static void writeNote(const Verdict &Result, const Remark &Note,
                      const Place &Shown, raw_ostream &Out) {
  locate(Result, Note.At, Out);
  painted(Out, raw_ostream::CYAN, true, "note: ");
  Out << printable(Note.Text) << '\n';
  if (!sameStart(Note.At, Shown))
    writeExcerpt(Out, Note.At, {});
}

void writeNotes(const Verdict &Result, ArrayRef<Remark> Notes,
                raw_ostream &Out) {
  for (const auto [Index, Note] : enumerate(Notes))
    writeNote(Result, Note, Index ? Notes[Index - 1].At : Place(), Out);
}

void writeText(const Verdict &Result, raw_ostream &Out) {
  for (const Record &Found : Result.Groups) {
    locate(Result, Found.At, Out);
    if (Found.Promoted)
      painted(Out, raw_ostream::RED, true, "error: ");
    else
      painted(Out, raw_ostream::MAGENTA, true, "warning: ");
    painted(Out, raw_ostream::SAVEDCOLOR, true,
            printable(Found.Message) + " [" + Found.Rule + "]");
    writeExcerpt(Out << '\n', Found.At, Found.Fix);
    for (const Remark &Each : remarks(Found))
      writeNote(Result, Each, Found.At, Out);
  }
  if (Result.Unfinished)
    Out << "cuda-lint: " << UnfinishedText << '\n';
}

} // namespace cudalint
