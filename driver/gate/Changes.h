#ifndef CUDA_LINT_DRIVER_GATE_CHANGES_H
#define CUDA_LINT_DRIVER_GATE_CHANGES_H

#include "driver/gate/LineMap.h"
#include "driver/gate/Survey.h"

namespace cudalint {

/// What has become of a file since the merge base.
struct FileChange {
  std::string OldName;
  /// Git may also be ignoring it, and then nothing is known of its past.
  bool IsNew = false;
  LineMap Lines;
};

/// By today's name. A file that is not there has not changed.
using FileChanges = std::map<std::string, FileChange>;

/// Leaves Touched set on the findings and comments that involve a changed line,
/// and on those that the merge base does not have. SurveyPast is called only if
/// the lines do not settle it, and gives files their old names in the work
/// tree.
void markChanges(Survey &Today, const FileChanges &Changes,
                 llvm::function_ref<llvm::Expected<Survey>()> SurveyPast);

} // namespace cudalint

#endif
