#ifndef CUDA_LINT_CHECKS_FINDING_H
#define CUDA_LINT_CHECKS_FINDING_H

#include "checks/RuleTable.h"
#include "clang/Basic/Diagnostic.h"
#include <string>
#include <vector>

namespace cudalint {

struct Note {
  clang::SourceLocation Loc;
  std::string Text;
};

/// Texts are plain: a '%' in them is no diagnostic placeholder.
struct Finding {
  const RuleInfo *Rule = nullptr;
  clang::SourceLocation Loc;
  clang::SourceRange Range;
  std::string Message;
  std::vector<Note> Notes;
  /// One repair, to be applied whole or not at all.
  std::vector<clang::FixItHint> Fixes;

  Finding &note(clang::SourceLocation At, const llvm::Twine &Text) {
    if (At.isValid())
      Notes.push_back({At, Text.str()});
    return *this;
  }
};

} // namespace cudalint

#endif
