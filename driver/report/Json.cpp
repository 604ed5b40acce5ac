#include "driver/report/Report.h"
#include "driver/report/Wording.h"
#include "driver/support/Text.h"

using namespace llvm;

namespace cudalint {

constexpr int FormatVersion = 1;

static json::Object located(const Verdict &Result, const Place &At) {
  return json::Object{{"file", utf8(Result.shown(At.File))},
                      {"line", At.Line},
                      {"column", At.Column}};
}

static json::Object describe(const Verdict &Result, const Record &Found) {
  json::Array Notes, Fixes;
  for (const Remark &Each : remarks(Found)) {
    json::Object Note = located(Result, Each.At);
    Note["message"] = utf8(Each.Text);
    Notes.push_back(std::move(Note));
  }
  for (const Edit &Each : Found.Fix) {
    json::Object Fix = located(Result, Each.From);
    Fix["offset"] = Each.Offset;
    Fix["length"] = Each.OldText.size();
    Fix["replacement"] = utf8(Each.NewText);
    Fixes.push_back(std::move(Fix));
  }
  json::Object Entry = located(Result, Found.At);
  Entry["rule"] = Found.Rule;
  Entry["severity"] = severityName(Found.Level);
  Entry["message"] = utf8(Found.Message);
  Entry["function"] = utf8(Found.Function);
  Entry["fingerprint"] = Found.Fingerprint;
  Entry["notes"] = std::move(Notes);
  Entry["fixes"] = std::move(Fixes);
  return Entry;
}

static json::Object describe(const Verdict &Result, const FileResult &File) {
  json::Object Entry{{"path", utf8(Result.shown(File.File))},
                     {"status", statusName(File.Outcome.Status)}};
  if (File.Outcome.Status != FileStatus::Analysed) {
    Entry["cause"] = utf8(File.Outcome.Cause);
    Entry["place"] = utf8(Result.shown(File.Outcome.Place));
    Entry["remedy"] = utf8(File.Outcome.Remedy);
  }
  if (File.ExhaustedFunctions)
    Entry["functionsOverBudget"] = File.ExhaustedFunctions;
  return Entry;
}

json::Object jsonReport(const Verdict &Result) {
  json::Array Files, Findings, Stale;
  for (const FileResult &File : Result.Files)
    Files.push_back(describe(Result, File));
  for (const Record &Found : Result.Findings)
    Findings.push_back(describe(Result, Found));
  for (const BaselineEntry &Entry : Result.Stale)
    Stale.push_back(json::Object{{"file", Entry.File},
                                 {"rule", Entry.Rule},
                                 {"function", Entry.Function},
                                 {"code", Entry.Code}});
  return json::Object{{"version", FormatVersion},
                      {"files", std::move(Files)},
                      {"findings", std::move(Findings)},
                      {"staleBaseline", std::move(Stale)}};
}

} // namespace cudalint
