#include "driver/cli/Why.h"
#include "driver/cli/Destinations.h"
#include "driver/commands/Paths.h"
#include "driver/report/Report.h"
#include "driver/run/Lower.h"
#include "driver/run/Project.h"
#include "driver/support/Interrupts.h"
#include "driver/support/Text.h"

using namespace llvm;

namespace cudalint {
namespace {

constexpr size_t RootsShown = 3;

class Answer {
public:
  Answer(std::string File, unsigned Line) : File(std::move(File)), Line(Line) {
    Paths.WorkingFolder = currentDirectory();
  }

  void say(const Twine &Sentence) {
    Out << printable(Paths.shown(File)) << ':' << Line
        << ": note: " << printable(Sentence.str()) << '\n';
  }

  /// False if a unit that reads the file, or that may reach it, is not whole.
  bool tellOfGaps(const Survey &Seen) {
    bool IsWhole = true;
    for (const FileResult &Unit : Seen.Files)
      if (Unit.Outcome.Status != FileStatus::Analysed &&
          (Unit.File == File || is_contained(Unit.UserFiles, File) ||
           (Unit.WasCutShort && Unit.Outcome.Status == FileStatus::Failed))) {
        say("'" + Paths.shown(Unit.File) +
            "' was not fully analysed: " + Unit.Outcome.Cause);
        IsWhole = false;
      }
    return IsWhole;
  }

  void tellOfRoots(const Analysed &Results) {
    const ArrayRef<std::vector<Remark>> All = Results.Explanations;
    for (const std::vector<Remark> &OfOneRoot : All.take_front(RootsShown))
      writeNotes(Paths, OfOneRoot, Out);
    if (All.size() > RootsShown)
      say("it was also reached from " +
          counted(All.size() - RootsShown, "other root"));
    if (All.empty())
      say(Results.LineHoldsCode
              ? "this line was not reached: no path that was followed runs it, "
                "and code "
                "is followed only as far as it bears on CUDA"
              : "this line holds no code: it has no statement, or one that is "
                "switched "
                "off, in a template that nothing instantiates, or in a "
                "function with an error");
  }

  void tellOfFindings(const Analysed &Results, const Survey &Seen) {
    const auto IsHere = [&](const Record &Found) {
      return Found.At.File == File && Found.At.Line == Line;
    };
    std::map<StringRef, StringRef> Messages;
    for (const FileResult &Unit : Results.Files)
      for (const Record &Found : make_filter_range(Unit.Findings, IsHere))
        Messages.try_emplace(Found.Rule, Found.Message);
    for (const auto &[Rule, Message] : Messages) {
      const bool IsShown =
          any_of(make_filter_range(Seen.Findings, IsHere),
                 [&](const Record &Found) { return Found.Rule == Rule; });
      say(Rule +
          (IsShown ? " reports this line: "
                   : " would report this line, but for a comment or the "
                     "configuration: ") +
          Message);
    }
  }

  const std::string File;
  const unsigned Line;
  std::string Text;

private:
  Verdict Paths;
  raw_string_ostream Out{Text};
};

} // namespace

Expected<ExitStatus> explainLine(const Options &Given) {
  if (!sys::fs::is_regular_file(Given.WhyFile))
    return createStringError("--why: no such file: '" + Given.WhyFile + "'");
  Expected<Project> Opened = Project::open(Given);
  if (!Opened)
    return Opened.takeError();
  Workspace Shared(Given, Opened->jobs().size());
  Shared.ShowsProgress = showsProgress(Given);
  Codebase Code = lowerJobs(Opened->jobsWithSupport(), Opened->root(), Shared);
  Expected<Survey> Seen = survey(*Opened, Given, Code.Units);
  if (!Seen)
    return Seen.takeError();
  if (Error Problem = checkDestinations(Given, filesRead(Code)))
    return Problem;

  Answer Said(realPath(Given.WhyFile), Given.WhyLine);
  const bool WasRead =
      Seen->Settings.contains(Said.File) || Seen->Excluded.contains(Said.File);
  Request Asked{.NeedsFixes = false};
  Asked.Options.Why = {Said.File, Said.Line};
  const Analysed Results =
      WasRead ? analyse(Code, Asked, Shared) : Analysed{resultsOf(Code)};
  Seen->admit(Results, Code.Sources);

  const bool IsWhole = Said.tellOfGaps(*Seen);
  if (Opened->excludes(Said.File))
    Said.say("this file is excluded, so nothing in it is reported");
  else if (!WasRead && IsWhole)
    Said.say(
        "this file was not analysed: it is outside the paths given, or neither "
        "uses CUDA nor was chosen to support a file that does");
  if (WasRead) {
    Said.tellOfRoots(Results);
    Said.tellOfFindings(Results, *Seen);
  }
  if (Error Problem = emit(Given, Said.Text))
    return Problem;
  return WasRead && IsWhole && !interrupted() ? Clean : Trouble;
}

} // namespace cudalint
