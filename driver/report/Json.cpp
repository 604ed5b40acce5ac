#include "driver/report/Report.h"
#include "driver/report/Wording.h"
#include "driver/support/Text.h"
#include <set>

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
  Entry["group"] = Found.Group;
  if (!Found.Calls.empty()) {
    json::Object Cause = located(Result, Found.Calls.back().At);
    Cause["function"] = utf8(Found.Calls.back().Function);
    Entry["cause"] = std::move(Cause);
  }
  if (!Found.Inputs.empty())
    Entry["inputs"] = inputsOf(Found);
  Entry["notes"] = std::move(Notes);
  Entry["fixes"] = std::move(Fixes);
  if (!Found.Fix.empty())
    Entry["fixApplicability"] =
        fixes::hasUnsafeFix(Found.Rule) ? "unsafe" : "safe";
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
  std::set<Place> Functions;
  for (const Remark &Function : File.OverBudget)
    Functions.insert(Function.At);
  if (!Functions.empty())
    Entry["functionsOverBudget"] = Functions.size();
  if (!File.Outcome.Guesses.empty())
    Entry["guesses"] = json::Array(map_range(File.Outcome.Guesses, utf8));
  return Entry;
}

static json::Object describe(const SiteCounts &Counts) {
  return json::Object{{"all", Counts.All},
                      {"reached", Counts.Reached},
                      {"buffersKnown", Counts.WithKnownBuffers}};
}

json::Object jsonReport(const Verdict &Result) {
  json::Array Files, Skipped, Supporting, OverBudget, Findings, Stale;
  for (const FileResult &File : Result.Supporting)
    Supporting.push_back(describe(Result, File));
  for (const FileResult &File : Result.Skipped)
    Skipped.push_back(describe(Result, File));
  for (const Remark &Function : Result.OverBudget) {
    json::Object Entry = located(Result, Function.At);
    Entry["function"] = utf8(Function.Text);
    OverBudget.push_back(std::move(Entry));
  }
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
                      {"skipped", std::move(Skipped)},
                      {"overBudget", std::move(OverBudget)},
                      {"unfinished", Result.Unfinished},
                      {"findings", std::move(Findings)},
                      {"staleBaseline", std::move(Stale)},
                      {"supporting", std::move(Supporting)},
                      {"launches", describe(Result.Reach.Launches)},
                      {"calls", describe(Result.Reach.Calls)}};
}

} // namespace cudalint
