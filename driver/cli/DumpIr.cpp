#include "driver/cli/DumpIr.h"
#include "checks/ir/Printer.h"
#include "checks/link/Printer.h"
#include "checks/link/Roots.h"
#include "driver/run/LinkedCode.h"
#include "driver/run/Lower.h"
#include "driver/run/Project.h"
#include "driver/support/CpuTimer.h"
#include "driver/support/Text.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

static void printPrograms(const LinkedCode &Linked, Effort &Spent,
                          raw_ostream &Out) {
  for (const link::Program &Each : Linked.programs()) {
    std::optional<CpuTimer> Timer(Spent.Seconds["link"]);
    const link::CallGraph Graph(Each);
    const std::vector<link::FunctionRef> Roots = link::findRoots(Graph);
    Timer.reset();
    link::print(Each, Graph, Roots, Out);
  }
}

static void printCosts(ArrayRef<LoweredUnit> Units, Effort Spent) {
  size_t Cached = 0;
  std::map<std::string, double> &Seconds = Spent.Seconds;
  for (const LoweredUnit &Unit : Units) {
    Cached += Unit.Result.FromCache;
    for (const auto &[Stage, Own] : Unit.Result.Seconds)
      Seconds[Stage] += Own;
  }
  errs() << formatv(
      "cuda-lint: {0} lowered, {1} from the cache, {2} bytes; CPU "
      "seconds: parse {3:f3}, lower {4:f3}, store {5:f3}, read {6:f3}, link "
      "{7:f3}\n",
      Units.size(), Cached, Spent.IrBytes, Seconds["parse"], Seconds["lower"],
      Seconds["store"], Seconds["read"], Seconds["link"]);
}

Expected<ExitStatus> dumpIr(const Options &Given) {
  Expected<Project> Opened = Project::open(Given);
  if (!Opened)
    return Opened.takeError();
  if (Opened->jobs().empty() && !Given.AllowEmpty)
    return createStringError("no CUDA file to lower; check the paths and the "
                             "excludes, or give --allow-empty");
  Workspace Shared(Given, Opened->jobs().size());
  Codebase Code = lowerJobs(Opened->jobsWithSupport(), Opened->root(), Shared);
  Effort Spent;
  const LinkedCode Linked(Code, Shared, Spent);
  std::string Text;
  raw_string_ostream Out(Text);
  bool IsWhole = true;
  for (const auto [Unit, Own] : zip(Code.Units, Linked.units())) {
    for (const ir::Module &M : Own.Modules)
      ir::print(M, Out);
    const ParseOutcome &Outcome = Unit.Result.Outcome;
    IsWhole &= Outcome.Status < FileStatus::Partial || Unit.Result.IsSupporting;
    if (Outcome.Status != FileStatus::Analysed)
      errs() << "cuda-lint: "
             << printable(Outcome.Place.empty() ? Unit.Result.File
                                                : Outcome.Place)
             << ": not fully lowered: " << printable(Outcome.Cause) << '\n';
  }
  printPrograms(Linked, Spent, Out);
  if (Given.Stats)
    printCosts(Code.Units, Spent);
  if (Error Problem = emit(Given, Text))
    return Problem;
  return IsWhole || Given.AllowPartial ? Clean : Trouble;
}

} // namespace cudalint
