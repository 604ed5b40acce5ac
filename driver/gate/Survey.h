#ifndef CUDA_LINT_DRIVER_GATE_SURVEY_H
#define CUDA_LINT_DRIVER_GATE_SURVEY_H

#include "driver/gate/Baseline.h"
#include "driver/gate/NoLint.h"

namespace cudalint {

class Changes;
class Project;
struct Options;

/// All that a verdict is drawn from. The surveys of shards add up to that of
/// the whole run, and neither step needs the source files.
struct Survey {
  std::string Root, WorkingFolder;
  /// Their findings have moved to Findings.
  std::vector<FileResult> Files;
  /// Neither excluded nor silenced by a comment.
  std::vector<Record> Findings;
  std::vector<Suppression> Comments;
  std::vector<std::string> Rules;
  Baseline Known;
  /// The files in Known that no longer exist.
  std::vector<std::string> Gone;
  /// An index into SeverityNames.
  unsigned FailOn = 0;
  bool AllowPartial = false, ReportUnused = false;
  /// No file was singled out, so a header was seen with all that include it.
  bool WholeProject = false;

  void useBaseline(Baseline Entries);
};

/// Changed is null without --diff.
Survey survey(const Project &Code, const Options &Given,
              std::vector<FileResult> Results, const Changes *Changed);

} // namespace cudalint

#endif
