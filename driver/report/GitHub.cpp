#include "driver/report/Report.h"
#include "driver/report/Wording.h"
#include "driver/support/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

/// As a workflow command needs it; a property also ends at ':' and ','.
static std::string escaped(StringRef Text, bool IsProperty) {
  std::string Safe;
  for (const char Next : utf8(Text))
    if (StringRef(IsProperty ? "%\r\n:," : "%\r\n").contains(Next))
      Safe += "%" + toHex(StringRef(&Next, 1));
    else
      Safe += Next;
  return Safe;
}

void writeGitHub(const Verdict &Result, raw_ostream &Out) {
  for (const Record &Found : Result.Groups)
    Out << "::"
        << (Found.Level == Severity::Advice ? "notice"
                                            : severityName(Found.Level))
        << " file=" << escaped(Result.inProject(Found.At.File), true)
        << ",line=" << Found.At.Line << ",col=" << Found.At.Column
        << ",title=" << escaped(Found.Rule, true)
        << "::" << escaped(messageWithNotes(Result, Found), false) << '\n';
  for (const Gap &Each : gaps(Result)) {
    Out << (Each.Fails ? "::error " : "::notice ");
    if (!Each.File.empty())
      Out << "file=" << escaped(Result.inProject(Each.File), true) << ',';
    if (Each.Line)
      Out << "line=" << Each.Line << ',';
    Out << "title=" << Each.Kind << "::" << escaped(Each.Text, false) << '\n';
  }
}

} // namespace cudalint
