#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_REPAIR_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_REPAIR_H

#include "checks/RuleTable.h"
#include "checks/ir/Source.h"
#include <string>
#include <vector>

namespace cudalint::fixes {

/// Bytes of a file, whose path is as in the IR.
struct FileRange {
  std::string File;
  unsigned Offset = 0, Length = 0;

  bool contains(llvm::StringRef Path, unsigned At) const {
    return Offset <= At && At - Offset < Length && Path == File;
  }
  auto operator<=>(const FileRange &) const = default;
};

/// Empty for no place.
FileRange rangeOf(ir::Location At);

struct Replacement {
  FileRange Old;
  std::string Text;

  auto operator<=>(const Replacement &) const = default;
};

/// A rule, and the expression that its fix starts from.
using Fault = std::pair<std::string, FileRange>;

/// Rules with the same fix share their faults.
Fault faultOf(const RuleInfo &Rule, FileRange At);

/// To be applied whole or not at all.
struct Repair {
  /// Empty if there is no one right repair.
  std::vector<Replacement> Edits;
  /// The statement around the expression.
  FileRange Statement;
  /// For a fault that takes two places: where the other one has to lie.
  FileRange Counterpart;

  bool operator==(const Repair &) const = default;
};

/// All that a fault may need, best first. A shard cannot know the finding.
using Alternatives = std::vector<Repair>;

/// The first that suits a finding's counterpart. Null if that has no edits.
const Repair *choose(const Alternatives &All, const FileRange &Counterpart);

bool hasRepairs(const RuleInfo &Rule);

/// Whether the rule's fix needs judgement, and so --unsafe-fixes.
bool hasUnsafeFix(llvm::StringRef Rule);

/// Whether a finding of Other, or only a note of it, in the statement that a
/// finding of Rule would repair suggests that it is wrong for another reason.
bool suggestsOtherCause(const RuleInfo &Rule, const RuleInfo &Other,
                        bool IsNote);

} // namespace cudalint::fixes

#endif
