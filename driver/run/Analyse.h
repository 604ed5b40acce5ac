#ifndef CUDA_LINT_DRIVER_RUN_ANALYSE_H
#define CUDA_LINT_DRIVER_RUN_ANALYSE_H

#include "driver/run/Codebase.h"
#include "driver/run/Workspace.h"

namespace cudalint {

/// What is asked of an analysis, beyond each unit's settings.
struct Request {
  bool NeedsFixes = true;
  /// Its TimeRules and Why. With Why, only the roots that may reach that file
  /// are run.
  AnalysisOptions Options;
};

struct Analysed {
  /// One for each unit. A root's findings and failure go to the root's unit.
  std::vector<FileResult> Files;
  std::map<std::string, Sites> SitesByFile;
  Effort Spent;
  /// The units of each program, as indices into Files.
  std::vector<std::vector<size_t>> Programs;

  /// Under Why: whether the line has an instruction, and what each root saw.
  bool LineHoldsCode = false;
  std::vector<std::vector<Remark>> Explanations;
};

/// Links the units and runs their roots. If the cache has the result for these
/// very units, no IR is read. It takes the units' Code.
Analysed analyse(Codebase &Code, const Request &Asked, Workspace &Shared);

} // namespace cudalint

#endif
