// A shard's report, through the merge to every format.

#include "driver/gate/Shards.h"
#include "driver/gate/Verdict.h"
#include "driver/report/Report.h"
#include "driver/report/Summary.h"
#include "driver/support/Hash.h"
#include "unit-tests/fuzz/Fuzz.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"

using namespace cudalint;
using namespace llvm;

static void merge(StringRef Report) {
  const std::optional<Shard> Part =
      expectedToOptional(parseShard("in", Report));
  if (!Part)
    return;
  Shard Second = *Part;
  ++Second.Index;
  std::optional<Shard> Whole = expectedToOptional(joinShards({*Part, Second}));
  if (!Whole)
    return;
  // Their pages would be read from the disk.
  std::vector<std::string> &Rules = Whole->Today.Seen.Rules;
  Rules.resize(std::min<size_t>(Rules.size(), 2));
  Workspace Shared(WorkerLimits{.Jobs = 1});
  const Verdict Result = judge(surveyShards(std::move(*Whole), {}, Shared));
  std::string Output;
  raw_string_ostream Out(Output);
  writeText(Result, Out);
  writeGitHub(Result, Out);
  writeJUnit(Result, Out);
  writeHtml(Result, Out);
  printIncomplete(Result, /*Verbose=*/true, Out);
  printSummary(Result, Out);
  Out << json::Value(jsonReport(Result)) << json::Value(sarifReport(Result))
      << json::Value(gitLabReport(Result));
  require(json::isUTF8(Output), "every report is UTF-8");
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Text(Data, Data + Size);
  merge(Text);
  // Mutations would seldom survive the checksum.
  const json::Value Wrapped =
      json::Object{{"shard", json::Object{{"index", 1},
                                          {"count", 2},
                                          {"survey", encodeBase64(Text)},
                                          {"checksum", stableHash(Text)}}}};
  merge(formatv("{0}", Wrapped).str());
  return 0;
}
