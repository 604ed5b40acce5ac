#include "driver/report/Report.h"
#include "driver/report/Wording.h"
#include "driver/support/Hash.h"
#include "driver/support/Text.h"

using namespace llvm;

namespace cudalint {

json::Array gitLabReport(const Verdict &Result) {
  json::Array Issues;
  const auto Add = [&](StringRef Rule, StringRef Text, Severity Level,
                       StringRef File, unsigned Line, StringRef Fingerprint) {
    Issues.push_back(json::Object{
        {"check_name", Rule},
        {"description", utf8(Text)},
        {"fingerprint", Fingerprint.str()},
        {"severity", Level == Severity::Advice    ? "info"
                     : Level == Severity::Warning ? "major"
                                                  : "critical"},
        {"location", json::Object{{"path", utf8(Result.inProject(File))},
                                  {"lines", json::Object{{"begin", Line}}}}}});
  };
  for (const Record &Found : Result.Findings)
    Add(Found.Rule, Found.Message, Found.Level, Found.At.File, Found.At.Line,
        Found.Fingerprint);
  for (const FileResult *File : Result.incomplete())
    Add(NotAnalysedRule, whyIncomplete(Result, *File),
        Result.Status == Trouble ? Severity::Error : Severity::Advice,
        File->File, 1, stableHash(Result.inProject(File->File)));
  return Issues;
}

} // namespace cudalint
