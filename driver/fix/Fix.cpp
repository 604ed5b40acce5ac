#include "driver/fix/Fix.h"
#include "driver/fix/Repairs.h"
#include "driver/fix/TrialParse.h"
#include "driver/report/Wording.h"
#include "driver/support/Files.h"

using namespace llvm;

namespace cudalint {
namespace {

/// One fix may uncover or block another, so fixing goes in rounds.
constexpr unsigned MostRounds = 8;

/// The fixes of one round that can be made.
class Plan {
public:
  Plan(const Verdict &Result, const FixContext &Run, bool ForWriting)
      : Result(Result), Run(Run) {
    std::vector<const Record *> Candidates;
    Repairs Together;
    for (const Record &Found : Result.Findings) {
      if (Found.Fix.empty())
        continue;
      const std::string &File = Found.At.File;
      if (!Run.TakesUnsafe && fixes::hasUnsafeFix(Found.Rule))
        Skipped[&Found] = "it needs --unsafe-fixes";
      else if (any_of(Found.Fix,
                      [&](auto &Each) { return Each.From.File != File; }))
        Skipped[&Found] = "it would change another file";
      else if (relativeTo(Result.Root, File) == File)
        Skipped[&Found] = "the file lies outside the root";
      else if (ForWriting && isReadOnly(File))
        Skipped[&Found] = "the file is read-only";
      else if (!Together.add(Found.Fix))
        Skipped[&Found] = "it overlaps another, or the file has changed";
      else
        Candidates.push_back(&Found);
    }
    acceptThoseThatParse(Candidates);
  }

  void printSkipped() const {
    for (const auto &[Found, Reason] : Skipped)
      errs() << "cuda-lint: skipped the fix at "
             << position(Result.shown(Found->At.File), Found->At) << ": "
             << Reason << '\n';
  }

  Repairs Accepted;

private:
  /// Tries all at once, and halves those that may be to blame for a failure.
  void acceptThoseThatParse(ArrayRef<const Record *> Candidates) {
    if (Candidates.empty())
      return;
    Repairs Trial = Accepted;
    std::vector<std::string> Files;
    for (const Record *Found : Candidates) {
      Trial.add(Found->Fix);
      Files.push_back(Found->At.File);
    }
    Files.erase(unique(Files), Files.end());
    const std::vector<std::string> Worse =
        filesThatParseWorse(Trial.repairedTexts(), Files, Run);

    std::vector<const Record *> Suspects;
    for (const Record *Found : Candidates)
      if (is_contained(Worse, Found->At.File))
        Suspects.push_back(Found);
      else
        Accepted.add(Found->Fix);
    if (Suspects.size() == 1) {
      Skipped[Suspects.front()] = "the result would not parse";
      return;
    }
    const size_t Half = Suspects.size() / 2;
    acceptThoseThatParse(ArrayRef(Suspects).take_front(Half));
    acceptThoseThatParse(ArrayRef(Suspects).drop_front(Half));
  }

  const Verdict &Result;
  const FixContext &Run;
  /// The reasons, in the order of Result.Findings.
  std::map<const Record *, StringRef> Skipped;
};

} // namespace

Expected<size_t> applyFixes(Verdict Result, const FixContext &Run,
                            AnalyseAgain Again) {
  for (unsigned Round = 1; Round <= MostRounds; ++Round) {
    const Plan Planned(Result, Run, /*ForWriting=*/true);
    bool Changed = false;
    Error Problems = Error::success();
    for (const auto &[Path, Text] : Planned.Accepted.repairedTexts()) {
      Problems = joinErrors(std::move(Problems), Planned.Accepted.write(Path));
      Changed = true;
    }
    const bool Failed = static_cast<bool>(Problems);
    if (Failed || !Changed || Round == MostRounds)
      Planned.printSkipped();
    if (Failed)
      return Problems;
    if (!Changed)
      break;
    if (Error Problem = Again().moveInto(Result))
      return Problem;
  }
  return Result.Groups.size();
}

std::string patchOfFixes(const Verdict &Result, const FixContext &Run) {
  const Plan Planned(Result, Run, /*ForWriting=*/false);
  Planned.printSkipped();
  return Planned.Accepted.patch(Result.Root);
}

} // namespace cudalint
