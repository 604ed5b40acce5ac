#include "driver/report/Listing.h"
#include "driver/report/Wording.h"
#include "driver/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

void writeSourceLine(const Place &At, raw_ostream &Out) {
  const Excerpt Line(At);
  Out << formatv("<pre><span>{0}</span><code>{1}", At.Line,
                 markupEscaped(Line.Before));
  if (!Line.Marked.empty())
    Out << "<mark>" << markupEscaped(Line.Marked) << "</mark>";
  Out << markupEscaped(Line.After) << "</code></pre>\n";
}

namespace {

/// Writes the lines of one file, so that steps near each other share them.
class Listing {
public:
  Listing(const Verdict &Result, raw_ostream &Out) : Result(Result), Out(Out) {}

  void add(const FlowStep &Step, size_t Number) {
    const Place &At = Step.At;
    const bool GoesOn = Last && Last->File == At.File &&
                        Last->Line <= At.Line &&
                        At.Line <= Last->Line + 2 * Margin + 1;
    if (GoesOn) {
      writeLines(*Last, Last->Line + 1, At.Line);
    } else {
      finish();
      Out << formatv("<p class=\"where\">{0}</p>\n",
                     markupEscaped(position(Result.inProject(At.File), At)));
      writeLines(At, At.Line > Margin ? At.Line - Margin : 1, At.Line);
    }
    Out << formatv("<div class=\"{0}\">",
                   Step.Is == FlowStep::Fault ? "step fault" : "step");
    writeSourceLine(At, Out);
    Out << formatv("<p><b>{0}</b> {1}</p></div>\n", Number,
                   Step.Is == FlowStep::Fault ? "the fault is here"
                                              : markupEscaped(Step.Text));
    Last = &At;
  }

  void finish() {
    if (Last)
      writeLines(*Last, Last->Line + 1, Last->Line + 1 + Margin);
  }

private:
  /// The lines that are shown before and after a step.
  static constexpr unsigned Margin = 1;

  /// From First up to End, both close to Near.
  void writeLines(const Place &Near, unsigned First, unsigned End) {
    const auto Known = Result.Texts.find(Near.File);
    const StringRef Text =
        Known == Result.Texts.end() ? StringRef() : Known->second;
    // npos + 1 is the start of the file.
    const auto LineAround = [&](size_t Offset) {
      return Text.take_front(Offset).rfind('\n') + 1;
    };
    size_t Start = LineAround(Near.Offset);
    unsigned Line = Near.Line;
    for (; Line > First && Start > 0; --Line)
      Start = LineAround(Start - 1);
    for (StringRef Rest = Text.substr(Start); Line < End && !Rest.empty();
         ++Line, Rest = Rest.split('\n').second)
      if (Line >= First) {
        Place Plain{.Line = Line, .Column = 1, .EndColumn = 1};
        Plain.quote(Rest, /*IsAscii=*/false);
        Out << "<div>";
        writeSourceLine(Plain, Out);
        Out << "</div>\n";
      }
  }

  const Verdict &Result;
  raw_ostream &Out;
  const Place *Last = nullptr;
};

} // namespace

void writeFlow(const Verdict &Result, ArrayRef<FlowStep> Flow,
               raw_ostream &Out) {
  Out << "<section class=\"flow\" aria-label=\"The path to the fault\">\n";
  Listing Source(Result, Out);
  for (const auto [Index, Step] : enumerate(Flow))
    Source.add(Step, Index + 1);
  Source.finish();
  Out << "</section>\n";
}

} // namespace cudalint
