#include "driver/cli/OptionTable.h"
#include "checks/config/Config.h"
#include "checks/config/Text.h"

using namespace llvm;

namespace cudalint {

template <auto Member> static Error set(Options &Into, StringRef Value) {
  if constexpr (std::is_same_v<decltype(Member), bool Options::*>)
    Into.*Member = true;
  else
    Into.*Member = Value;
  return Error::success();
}

template <auto Member> static Error setInput(Options &Into, StringRef Value) {
  if constexpr (std::is_same_v<decltype(Member), bool Inputs::*>)
    Into.Asked.*Member = true;
  else
    Into.Asked.*Member = Value;
  return Error::success();
}

template <auto Member> static Error setLimit(Options &Into, StringRef Value) {
  if (Value.getAsInteger(10, Into.Limits.*Member))
    return createStringError("'" + Value + "' is not a whole number");
  return Error::success();
}

template <typename T>
static Error setChoice(T &Into, StringRef Value, ArrayRef<StringRef> Known) {
  Expected<unsigned> Index = choose("value", Value, Known);
  if (Index)
    Into = static_cast<T>(*Index);
  return Index.takeError();
}

static Error addChecks(Options &Into, StringRef Globs) {
  Into.Checks += ("," + Globs).str();
  return checkRuleGlobs(Globs);
}

static Error addExclude(Options &Into, StringRef Glob) {
  Into.Excludes.emplace_back(Glob);
  return Error::success();
}

static Error setShard(Options &Into, StringRef Value) {
  const auto [Index, Count] = Value.split('/');
  if (Index.getAsInteger(10, Into.ShardIndex) ||
      Count.getAsInteger(10, Into.ShardCount) || Into.ShardIndex < 1 ||
      Into.ShardIndex > Into.ShardCount)
    return createStringError("'" + Value + "' is not I/N with I from 1 to N");
  return Error::success();
}

static Error setWhy(Options &Into, StringRef Value) {
  const auto [File, Line] = Value.rsplit(':');
  Into.WhyFile = File;
  if (File.empty() || Line.getAsInteger(10, Into.WhyLine) || Into.WhyLine == 0)
    return createStringError("'" + Value + "' is not FILE:LINE");
  return Error::success();
}

ArrayRef<OptionGroup> optionTable() {
  // clang-format off
  static const std::vector<OptionGroup> Table = {
    {"What to read", {
      {"database", 'p', "DIR", "compile_commands.json, or its folder",
       setInput<&Inputs::Database>},
      {"exclude", 0, "GLOB", "leave out these paths; may be repeated", addExclude},
      {"cuda-path", 0, "DIR", "the CUDA toolkit, or its headers alone",
       setInput<&Inputs::CudaPath>},
      {"python", 0, "PATH", "the interpreter or environment that has PyTorch",
       setInput<&Inputs::Python>},
      {"config", 0, "FILE", "use this in place of each .cuda-lint.yaml",
       set<&Options::ConfigFile>},
      {"export-compile-commands", 0, "DIR", "write a database for clang-tidy, and stop",
       set<&Options::ExportFolder>}}},
    {"Rules", {
      {"checks", 0, "GLOBS", "add rules, or drop those after '-'", addChecks},
      {"edge-inputs", 0, "", "also try empty and huge inputs", set<&Options::EdgeInputs>},
 {"pageable-memory-access", 0, "", "the target has HMM or ATS",
       set<&Options::PageableMemoryAccess>},
      {"report-unused-nolint", 0, "", "report comments that silence nothing",
       set<&Options::UnusedNolint>},
      {"list-rules", 0, "", "print one line for each rule", set<&Options::ListRules>},
      {"explain", 0, "RULE", "print a rule's page, with its GPU proof",
       set<&Options::Explain>}}},
    {"Output", {
      {"format", 0, "NAME", "text json sarif github gitlab junit html",
       [](Options &Into, StringRef Value) { return setChoice(Into.Style, Value, FormatNames); }},
      {"output", 'o', "FILE", "write the report here", set<&Options::Output>},
      {"color", 0, "WHEN", "auto, always or never",
       [](Options &Into, StringRef Value) {
         return setChoice(Into.Color, Value, {"auto", "always", "never"}); }},
      {"root", 0, "DIR", "what paths in CI reports are relative to", set<&Options::Root>},
      {"fix", 0, "", "apply the safe fixes", set<&Options::Fix>},
      {"fix-diff", 0, "", "print the fixes as a patch", set<&Options::FixDiff>},
      {"unsafe-fixes", 0, "", "also take the fixes that need judgement", set<&Options::UnsafeFixes>},
      {"depfile", 0, "NAME.d", "list the files read, as a Make rule for NAME",
       set<&Options::Depfile>},
      {"why", 0, "FILE:LINE", "say what was seen at a line, in place of the report", setWhy},
      {"lsp", 0, "", "serve an editor over standard input and output", set<&Options::Lsp>},
      {"dump-ir", 0, "", "print the IR in place of the report", set<&Options::DumpIr>},
      {"stats", 0, "", "show where the time went", set<&Options::Stats>},
      {"verbose", 'v', "", "show the flags used and dropped", setInput<&Inputs::Verbose>},
      {"quiet", 'q', "", "print no progress and no summary", set<&Options::Quiet>}}},
    {"Gate", {
      {"baseline", 0, "FILE", "hide the findings recorded here", set<&Options::Baseline>},
      {"write-baseline", 0, "FILE", "record today's findings", set<&Options::WriteBaseline>},
      {"prune-baseline", 0, "", "drop stale entries from the baseline",
       set<&Options::PruneBaseline>},
      {"diff", 0, "REF", "only what the changes since REF cause or touch", set<&Options::DiffBase>},
      {"fail-on", 0, "LEVEL", "advice (default), warning, error or never",
       [](Options &Into, StringRef Value) { return setChoice(Into.FailOn, Value, SeverityNames); }},
      {"allow-partial", 0, "", "let findings alone decide the exit status",
       set<&Options::AllowPartial>},
      {"allow-empty", 0, "", "succeed if there is no CUDA file", set<&Options::AllowEmpty>},
      {"shard", 0, "I/N", "take part I of N, from 1", setShard},
      {"merge", 0, "", "analyse the shards' JSON reports, given as FILEs", set<&Options::Merge>}}},
    {"Resources", {
      {"jobs", 'j', "N", "workers at once (default: one a core)",
       setLimit<&WorkerLimits::Jobs>},
      {"timeout", 0, "SECONDS", "for one file or root (default 300; 0 for none)",
       setLimit<&WorkerLimits::Seconds>},
      {"memory-limit", 0, "MIB", "for one file or root (default 8192; 0 for none)",
       setLimit<&WorkerLimits::Mebibytes>},
      {"cache-dir", 0, "DIR", "keep results and parsed headers here", set<&Options::CacheDir>},
      {"no-cache", 0, "", "neither read nor write the cache", set<&Options::NoCache>},
      {"no-shortcuts", 0, "", "also precompile nothing, and parse system headers whole",
       set<&Options::NoShortcuts>}}},
    {"About", {
      {"help", 'h', "", "print this list", set<&Options::Help>},
      {"man-page", 0, "", "print it as a manual page", set<&Options::ManPage>},
      {"version", 0, "", "print the version", set<&Options::Version>}}}};
  // clang-format on
  return Table;
}

} // namespace cudalint
