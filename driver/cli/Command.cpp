#include "driver/cli/Command.h"
#include "driver/cli/Destinations.h"
#include "driver/cli/DumpIr.h"
#include "driver/cli/Lint.h"
#include "driver/cli/Merge.h"
#include "driver/cli/Why.h"
#include "driver/lsp/Server.h"
#include "driver/report/RulePages.h"
#include "driver/run/Settle.h"
#include "driver/support/Interrupts.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Empty if the command asks for more than information.
Expected<std::string> information(const Options &Given) {
  std::string Text;
  raw_string_ostream Out(Text);
  if (Given.Help)
    printHelp(Out);
  else if (Given.ManPage)
    printManPage(Out);
  else if (Given.Version)
    Out << "cuda-lint " CUDA_LINT_VERSION " (Clang " LLVM_VERSION_STRING ")\n";
  else if (Given.ListRules)
    listRules(Out);
  else if (!Given.Explain.empty())
    return rulePage(Given.Explain);
  return Text;
}

Error exportProject(const Options &Given, const Project &Code) {
  if (Code.jobs().empty())
    return createStringError("no CUDA file to export");
  return exportCompileCommands(
      [&] {
        std::vector<SettledFile> Files = settleFlags(Code, Given);
        for (SettledFile &File : Files)
          File.Fails &= !Given.AllowPartial;
        return Files;
      },
      Given.Asked, Given.ExportFolder);
}

Expected<ExitStatus> cleanUnless(Error Problem) {
  if (Problem)
    return Problem;
  return Clean;
}

} // namespace

Expected<ExitStatus> runCommand(const Options &Given) {
  if (Error Problem = checkDestinations(Given))
    return Problem;
  Expected<std::string> Text = information(Given);
  if (!Text)
    return Text.takeError();
  if (!Text->empty())
    return cleanUnless(emit(Given, *Text));
  if (Given.Merge)
    return mergeShards(Given);
  if (Given.Lsp)
    return editor::serve(Given);

  std::optional<HeldInterrupts> Hold;
  if (Given.ExportFolder.empty())
    Hold.emplace();
  if (Given.DumpIr)
    return dumpIr(Given);
  if (Given.WhyLine)
    return explainLine(Given);
  Expected<Project> Code = Project::open(Given);
  if (!Code)
    return Code.takeError();
  if (Given.ExportFolder.empty())
    return lintProject(Given, *Code);
  return cleanUnless(exportProject(Given, *Code));
}

} // namespace cudalint
