#include "driver/cli/Deliver.h"
#include "driver/report/Report.h"
#include "driver/report/Summary.h"
#include "driver/report/Wording.h"
#include "driver/support/Files.h"
#include "driver/support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cudalint {

/// Whether a stream is watched by a person, not kept in a log.
static bool isTerminal(const raw_ostream &Stream) {
  return Stream.is_displayed() && sys::Process::GetEnv("TERM") != "dumb";
}

bool showsProgress(const Options &Given) {
  return isTerminal(errs()) && !Given.Quiet && !Given.Asked.Verbose;
}

static bool wantsColor(const Options &Given) {
  if (Given.Color != Options::Auto)
    return Given.Color == Options::Always;
  return Given.Output.empty() && isTerminal(outs()) &&
         sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

Error emit(const Options &Given, StringRef Text) {
  if (!Given.Output.empty())
    return writeFile(Given.Output, Text);
  (outs() << Text).flush();
  const std::error_code Problem = outs().error();
  outs().clear_error();
  return Problem ? createStringError("cannot write to standard output: " +
                                     Problem.message())
                 : Error::success();
}

std::string render(const Options &Given, const Verdict &Result,
                   json::Value Shard) {
  std::string Text;
  raw_string_ostream Out(Text);
  const auto Pretty = [&](const json::Value &Json) {
    Out << formatv("{0:2}\n", Json);
  };
  switch (Given.Style) {
  case Format::Text:
    Out.enable_colors(wantsColor(Given));
    writeText(Result, Out);
    // A file is read without the log that would tell of these.
    if (!Given.Output.empty() && !StringRef(Given.Output).starts_with("/dev/"))
      printIncomplete(Result, /*Verbose=*/true, Out);
    break;
  case Format::Json: {
    json::Object Report = jsonReport(Result);
    if (Shard != nullptr)
      Report["shard"] = std::move(Shard);
    Pretty(std::move(Report));
    break;
  }
  case Format::Sarif:
    Pretty(sarifReport(Result));
    break;
  case Format::GitHub:
    writeGitHub(Result, Out);
    break;
  case Format::GitLab:
    Pretty(gitLabReport(Result));
    break;
  case Format::JUnit:
    writeJUnit(Result, Out);
    break;
  case Format::Html:
    writeHtml(Result, Out);
    break;
  }
  return Text;
}

static Error prune(const Options &Given, const Baseline &Known, Verdict &Result,
                   raw_ostream &Log) {
  Baseline Kept;
  std::ranges::set_difference(Known, Result.Stale, std::back_inserter(Kept));
  if (!Result.Stale.empty())
    if (Error Problem = writeFile(Given.Baseline, printBaseline(Kept)))
      return Problem;
  Log << "cuda-lint: pruned " << counted(Result.Stale.size(), "stale finding")
      << " from " << printable(Given.Baseline) << '\n';
  if (!Result.Undecided.empty())
    Log << "cuda-lint: kept " << counted(Result.Undecided.size(), "finding")
        << " that this run cannot show to be gone\n";
  Result.Stale.clear();
  return Error::success();
}

/// What the file to be written holds now.
static Expected<Baseline> earlierBaseline(StringRef Path, const Survey &Seen) {
  uint64_t Size = 0;
  if (!sys::fs::is_regular_file(Path) || sys::fs::file_size(Path, Size) ||
      !Size)
    return Baseline();
  Expected<Baseline> Earlier = readBaseline(Path);
  // Only a run that has seen everything can start afresh.
  if (!Earlier && Seen.WholeProject && !Seen.Narrowed)
    return handleExpected(
        std::move(Earlier), [] { return Baseline(); },
        [](const DamagedBaseline &) {});
  return Earlier;
}

static Error record(const Options &Given, Survey Seen, const Verdict &Result,
                    raw_ostream &Log) {
  // It would lack the faults of the files that were not read.
  if (Result.Status == Trouble)
    return createStringError("the baseline was not written, since some files "
                             "were not fully analysed");
  Expected<Baseline> Earlier = earlierBaseline(Given.WriteBaseline, Seen);
  if (!Earlier)
    return Earlier.takeError();
  Seen.useBaseline(std::move(*Earlier));
  const std::string Root = Seen.Known.Root;
  const bool TriedEdges = Seen.TriedEdges;
  Baseline Entries = judge(std::move(Seen)).Undecided;
  const size_t Kept = Entries.size();
  for (const Record &Found : Result.Causes)
    Entries.emplace_back(BaselineEntry::of(Found, Root)).AtEdge = TriedEdges;
  if (Error Problem = writeFile(Given.WriteBaseline, printBaseline(Entries)))
    return Problem;
  Log << "cuda-lint: recorded " << countedFindings(Result) << " in "
      << printable(Given.WriteBaseline);
  if (Kept)
    Log << ", and kept " << Kept << " that this run cannot show to be gone";
  Log << '\n';
  return Error::success();
}

Expected<ExitStatus> conclude(const Options &Given, const Survey &Seen,
                              Verdict Result) {
  raw_ostream &Log = Given.Quiet ? nulls() : errs();
  printIncomplete(Result, Given.Asked.Verbose, errs());
  if (Given.Stats)
    printStats(Result, errs());
  if (Given.PruneBaseline)
    if (Error Problem = prune(Given, Seen.Known.Entries, Result, Log))
      return Problem;
  printSummary(Result, Log);
  if (Given.WriteBaseline.empty())
    return Result.Status;
  if (Error Problem = record(Given, Seen, Result, Log))
    return Problem;
  return Clean;
}

} // namespace cudalint
