#include "driver/report/Report.h"
#include "driver/report/RulePages.h"
#include "driver/report/Wording.h"
#include "driver/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;
using json::Array;
using json::Object;

namespace cudalint {

static StringRef level(Severity Level) {
  return Level == Severity::Advice ? "note" : severityName(Level);
}

/// A single brace would begin a placeholder, and "](" a link.
static Object message(StringRef Plain) {
  std::string Text;
  for (const char Next : utf8(Plain)) {
    if (Next == '(' && StringRef(Text).ends_with("]"))
      Text.insert(Text.size() - 1, "\\");
    Text.append(Next == '{' || Next == '}' ? 2 : 1, Next);
  }
  return Object{{"text", Text}};
}

static Object artifact(const Verdict &Result, StringRef File) {
  const StringRef Path = Result.inProject(File);
  std::string Uri;
  for (const char Next : Path)
    if (isAlnum(Next) || StringRef("/-._~").contains(Next))
      Uri += Next;
    else
      Uri += "%" + toHex(StringRef(&Next, 1));
  if (Path.starts_with("/"))
    return Object{{"uri", "file://" + Uri}};
  return Object{{"uri", Uri}, {"uriBaseId", "%SRCROOT%"}};
}

static int64_t characterColumn(const Place &At, unsigned ByteColumn) {
  const auto StartsCharacter = [](char Byte) { return (Byte & 0xC0) != 0x80; };
  return 1 + At.SkippedCharacters +
         count_if(utf8(StringRef(At.Source).take_front(ByteColumn - 1 -
                                                       At.SkippedBytes)),
                  StartsCharacter);
}

static Object region(const Place &From, const Place &To, unsigned EndColumn) {
  return Object{{"startLine", From.Line},
                {"startColumn", characterColumn(From, From.Column)},
                {"endLine", To.Line},
                {"endColumn", characterColumn(To, EndColumn)}};
}

static Object location(const Verdict &Result, const Place &At) {
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifact(Result, At.File)},
                        {"region", region(At, At, At.EndColumn)}}}};
}

static Object location(const Verdict &Result, const Place &At, StringRef Text) {
  Object Where = location(Result, At);
  Where["message"] = message(Text);
  return Where;
}

static Object codeFlow(const Verdict &Result, ArrayRef<FlowStep> Flow) {
  Array Steps;
  for (const FlowStep &Each : Flow) {
    const bool IsOnTheWay =
        Each.Is == FlowStep::Call || Each.Is == FlowStep::Branch;
    Object Step{{"location", location(Result, Each.At, Each.Text)},
                {"nestingLevel", Each.Depth},
                {"executionOrder", Steps.size() + 1},
                {"importance", IsOnTheWay ? "important" : "essential"}};
    if (Each.Is != FlowStep::Event)
      Step["kinds"] = Array{Each.Is == FlowStep::Call     ? "call"
                            : Each.Is == FlowStep::Branch ? "branch"
                                                          : "danger"};
    Steps.push_back(std::move(Step));
  }
  return Object{
      {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}};
}

static Object fix(const Verdict &Result, const Record &Found) {
  std::map<StringRef, Array> ByFile;
  for (const Edit &Each : Found.Fix)
    ByFile[Each.From.File].push_back(
        Object{{"deletedRegion", region(Each.From, Each.To, Each.To.Column)},
               {"insertedContent", Object{{"text", utf8(Each.NewText)}}}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(Result, File)},
                             {"replacements", std::move(Replacements)}});
  const StringRef Kind = fixes::hasUnsafeFix(Found.Rule) ? "unsafe" : "safe";
  return Object{{"artifactChanges", std::move(Changes)},
                {"properties", Object{{"applicability", Kind}}}};
}

static Object result(const Verdict &Result, const Record &Found,
                     int64_t RuleIndex) {
  Object Entry{{"ruleId", Found.Rule},
               {"ruleIndex", RuleIndex},
               {"level", level(Found.Level)},
               {"message", message(Found.Message)},
               {"locations", Array{location(Result, Found.At)}}};
  // GitHub reads the line's hash alone. The other outlasts changes nearby.
  Object Fingerprints{{"cudaLintFingerprint/v1", Found.Fingerprint}};
  if (!Found.LineHash.empty())
    Fingerprints["primaryLocationLineHash"] = Found.LineHash;
  Entry["partialFingerprints"] = std::move(Fingerprints);
  Array Related;
  for (const Remark &Each : remarks(Found)) {
    Object Numbered = location(Result, Each.At, Each.Text);
    Numbered["id"] = Related.size() + 1;
    Related.push_back(std::move(Numbered));
  }
  if (!Related.empty())
    Entry["relatedLocations"] = std::move(Related);
  if (!Found.Flow.empty())
    Entry["codeFlows"] = Array{codeFlow(Result, Found.Flow)};
  Object Properties{{"group", Found.Group}};
  if (!Found.Inputs.empty())
    Properties["inputs"] = inputsOf(Found);
  Entry["properties"] = std::move(Properties);
  if (!Found.Fix.empty())
    Entry["fixes"] = Array{fix(Result, Found)};
  return Entry;
}

static Object rule(StringRef Name) {
  const RuleInfo Info = describeRule(Name);
  const std::string Page = withoutRelativeLinks(
      utf8(expectedToOptional(rulePage(Name)).value_or(Info.Summary.str())));
  return Object{
      {"id", Name},
      {"name", Name},
      {"shortDescription", message(Info.Summary)},
      {"fullDescription", message(leadOfPage(Page))},
      {"help", Object{{"text", Page}, {"markdown", Page}}},
      {"defaultConfiguration", Object{{"level", level(Info.Level)}}},
      {"properties", Object{{"tags", Array{"correctness", Info.Family}}}}};
}

static Object invocation(const Verdict &Result) {
  Array Notifications;
  for (const Gap &Each : gaps(Result)) {
    Object Said{{"level", Each.Fails ? "error" : "warning"},
                {"message", message(Each.Text)}};
    Object Where{{"artifactLocation", artifact(Result, Each.File)}};
    if (Each.Line)
      Where["region"] = Object{{"startLine", Each.Line}};
    if (!Each.File.empty())
      Said["locations"] = Array{Object{{"physicalLocation", std::move(Where)}}};
    Notifications.push_back(std::move(Said));
  }
  return Object{{"executionSuccessful", Result.Status != Trouble},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

Object sarifReport(const Verdict &Result) {
  std::set<StringRef> Names(Result.Rules.begin(), Result.Rules.end());
  for (const Record &Found : Result.Findings)
    Names.insert(Found.Rule);
  Array Rules, Results, Artifacts;
  for (const StringRef Name : Names)
    Rules.push_back(rule(Name));
  for (const Record &Found : Result.Findings)
    Results.push_back(result(
        Result, Found, std::distance(Names.begin(), Names.find(Found.Rule))));
  for (const FileResult &File : Result.Files)
    Artifacts.push_back(Object{{"location", artifact(Result, File.File)},
                               {"roles", Array{"analysisTarget"}}});
  Object Driver{{"name", "cuda-lint"},
                {"semanticVersion", CUDA_LINT_VERSION},
                {"rules", std::move(Rules)}};
  return Object{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", Array{Object{{"tool", Object{{"driver", std::move(Driver)}}},
                            {"columnKind", "unicodeCodePoints"},
                            {"invocations", Array{invocation(Result)}},
                            {"artifacts", std::move(Artifacts)},
                            {"results", std::move(Results)}}}}};
}

} // namespace cudalint
