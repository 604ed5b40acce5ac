#include "driver/report/Summary.h"
#include "driver/report/Wording.h"
#include "driver/support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace cudalint {

void printIncomplete(const Verdict &Result, bool Verbose, raw_ostream &Out) {
  constexpr size_t ShownOfEachCause = 5;
  std::map<std::pair<FileStatus, StringRef>, std::vector<const FileResult *>>
      ByCause;
  for (const FileResult &File :
       concat<const FileResult>(Result.Files, Result.Skipped))
    if (File.Outcome.Status != FileStatus::Analysed)
      ByCause[{File.Outcome.Status, File.Outcome.Cause}].push_back(&File);
  for (const auto &Files : make_second_range(ByCause)) {
    const ParseOutcome &First = Files.front()->Outcome;
    Out << "cuda-lint: " << counted(Files.size(), "file")
        << (First.Status == FileStatus::Skipped   ? " skipped: "
            : First.Status == FileStatus::Partial ? " partly analysed: "
                                                  : " not analysed: ")
        << printable(First.Cause) << '\n';
    const auto Shown =
        ArrayRef(Files).take_front(Verbose ? Files.size() : ShownOfEachCause);
    for (const FileResult *File : Shown) {
      const StringRef Name = Result.shown(File->File);
      const StringRef Place = Result.shown(File->Outcome.Place);
      const bool InFile = Place.starts_with((Name + ":").str());
      Out << "  " << printable(InFile ? Place : Name);
      if (!InFile && !Place.empty())
        Out << " (at " << printable(Place) << ')';
      Out << '\n';
    }
    if (Shown.size() < Files.size())
      Out << "  and " << Files.size() - Shown.size()
          << " more (--verbose names them)\n";
    if (!First.Remedy.empty())
      Out << "  remedy: " << printable(First.Remedy) << '\n';
  }
  for (const Remark &Function : Result.OverBudget)
    Out << "cuda-lint: "
        << position(Result.shown(Function.At.File), Function.At) << ": "
        << overBudgetText(Function) << '\n';
  for (const std::string &Warning : Result.Warnings)
    Out << "cuda-lint: " << printable(Warning) << '\n';
}

static void printReach(const Verdict &Result, raw_ostream &Out) {
  if (Result.SupportLeftOut)
    Out << "cuda-lint: to bound the cost, left out "
        << counted(Result.SupportLeftOut, "file")
        << " without CUDA that may support the others\n";
  const auto &[Launches, Calls] = Result.Reach;
  if (Launches.All || Calls.All)
    Out << formatv("cuda-lint: reached {0} of {1} {2} and {3} of {4}; the "
                   "buffers were known for {5} and {6}\n",
                   Launches.Reached, Launches.All,
                   Launches.All == 1 ? "launch" : "launches", Calls.Reached,
                   counted(Calls.All, "CUDA call"), Launches.WithKnownBuffers,
                   Calls.WithKnownBuffers);
}

void printSummary(const Verdict &Result, raw_ostream &Out) {
  if (!Result.Stale.empty())
    Out << "cuda-lint: stale baseline entries (--prune-baseline drops them):\n";
  for (const BaselineEntry &Entry : Result.Stale)
    Out << printable(
               formatv("  {0}: {1}: {2}", Entry.File, Entry.Rule, Entry.Code)
                   .str())
        << '\n';

  std::map<StringRef, size_t> Guesses;
  for (const FileResult &File : Result.Files)
    for (const StringRef Guess : File.Outcome.Guesses)
      ++Guesses[Guess];
  for (const auto &[Guess, Files] : Guesses)
    Out << "cuda-lint: guessed for " << counted(Files, "file") << ": "
        << printable(Guess) << '\n';

  printReach(Result, Out);
  const size_t Exhausted = Result.OverBudget.size();
  std::set<StringRef> UnsafeGroups;
  for (const Record &Found : Result.Findings)
    if (!Found.Fix.empty() && fixes::hasUnsafeFix(Found.Rule))
      UnsafeGroups.insert(Found.Group);
  const size_t Unsafe = UnsafeGroups.size();
  const size_t Fixable = groupsWithFix(Result).size() - Unsafe;
  Out << "cuda-lint: " << countedFindings(Result) << " in "
      << counted(Result.Files.size(), "file");
  const auto Add = [&](size_t Count, const Twine &Text) {
    if (Count)
      Out << "; " << Text;
  };
  const size_t Unread = Result.incomplete().size();
  Add(Fixable, Twine(Fixable) + " with a fix");
  Add(Unsafe, Twine(Unsafe) + " with an unsafe fix");
  Add(Result.HiddenByBaseline,
      Twine(Result.HiddenByBaseline) + " more in the baseline");
  Add(Result.HiddenByDiff,
      Twine(Result.HiddenByDiff) + " more that the change did not cause");
  Add(Exhausted, counted(Exhausted, "function") + " over the step budget");
  Add(Unread, counted(Unread, "file") + " not fully analysed");
  Add(Result.Skipped.size(),
      counted(Result.Skipped.size(), "file") + " skipped");
  Add(Result.Status == Trouble,
      Result.Unfinished ? "unfinished"
                        : "--allow-partial lets the findings decide");
  Out << '\n';
}

void printStats(const Verdict &Result, raw_ostream &Out) {
  constexpr size_t SlowestShown = 5;
  const Effort &Spent = Result.Spent;
  std::map<StringRef, double> Phases(Spent.Seconds.begin(),
                                     Spent.Seconds.end()),
      Rules, Files;
  size_t Cached = 0;
  uint64_t Peak = 0;
  for (const FileResult &File :
       concat<const FileResult>(Result.Files, Result.Supporting)) {
    Cached += File.FromCache;
    Peak = std::max(Peak, File.PeakBytes);
    for (const auto &[Name, Seconds] : File.Seconds) {
      (findRule(Name) ? Rules : Phases)[Name] += Seconds;
      if (!findRule(Name))
        Files[Result.shown(File.File)] += Seconds;
    }
  }
  const auto Table = [&](StringRef Title, const auto &Times, size_t Most) {
    std::vector<std::pair<StringRef, double>> Rows(Times.begin(), Times.end());
    stable_sort(Rows, [](auto &A, auto &B) { return A.second > B.second; });
    if (!Rows.empty())
      Out << Title << '\n';
    for (const auto &[Name, Seconds] : ArrayRef(Rows).take_front(Most))
      Out << formatv("{0,10:F3}  {1}\n", Seconds, printable(Name));
  };
  Table("CPU seconds:", Phases, SIZE_MAX);
  Table("Elapsed seconds in each rule, apart from the shared analyses:", Rules,
        SIZE_MAX);
  Table("Slowest files:", Files, SlowestShown);
  Out << formatv(
      "From the cache: {0} of {1}\nRoots run: {2} of {3}\nLargest worker: {4} "
      "MiB\n",
      Cached, counted(Result.Files.size() + Result.Supporting.size(), "file"),
      Spent.RootsRun, Spent.Roots, Peak >> 20);
}

std::string dependencyRule(const Verdict &Result, StringRef Target,
                           std::vector<std::string> Others) {
  std::set<std::string> Files(Others.begin(), Others.end());
  for (const FileResult &File : Result.Files)
    Files.insert(File.File);
  for (const FileResult &File : concat<const FileResult>(
           Result.Files, Result.Skipped, Result.Supporting))
    Files.insert(File.UserFiles.begin(), File.UserFiles.end());
  // A header that is made from a template exists only in memory.
  std::erase_if(Files,
                [](const std::string &File) { return !sys::fs::exists(File); });
  std::string Rule;
  const auto Add = [&](StringRef Path) {
    for (const char Next : Path) {
      Rule += Next == '$' ? "$" : Next == ' ' || Next == '#' ? "\\" : "";
      Rule += Next;
    }
  };
  Add(Target);
  Rule += ':';
  for (const std::string &File : Files) {
    Rule += " \\\n  ";
    Add(File);
  }
  return Rule + '\n';
}

} // namespace cudalint
