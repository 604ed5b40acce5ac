#ifndef CUDA_LINT_CHECKS_RULES_FINDING_H
#define CUDA_LINT_CHECKS_RULES_FINDING_H

#include "checks/RuleTable.h"
#include "checks/ir/Source.h"
#include "llvm/ADT/Twine.h"

namespace cudalint {

using ir::Note;

/// Texts are plain: a '%' in them is no diagnostic placeholder.
struct Finding {
  const RuleInfo *Rule = nullptr;
  ir::Location At;
  std::string Message;
  std::vector<Note> Notes;
  /// For a fault that takes a caller's part: the calls and launches from At
  /// out to the function where its facts meet. The last is the cause.
  std::vector<ir::Location> Calls;

  /// The values of the inputs that show it, by name.
  std::vector<std::pair<std::string, int64_t>> Inputs;
  /// The host instruction that was running: the access, call or launch.
  ir::Location During;

  Finding &note(ir::Location Where, const llvm::Twine &Text) {
    if (Where)
      Notes.push_back({Where, Text.str()});
    return *this;
  }
};

} // namespace cudalint

#endif
