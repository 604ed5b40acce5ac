#ifndef CUDA_LINT_CHECKS_TIDY_LINT_H
#define CUDA_LINT_CHECKS_TIDY_LINT_H

#include "checks/syntax/Check.h"
#include "checks/syntax/fixes/Repair.h"

namespace clang {
class Sema;
} // namespace clang

namespace cudalint {

/// What the rules find in one translation unit, which is linked alone.
class TreeLint {
public:
  /// The side says which of the tree's code is as it is compiled. Semantics may
  /// be null.
  TreeLint(clang::ASTContext &AST, clang::Sema *Semantics, ir::Side Compiled,
           llvm::ArrayRef<const RuleInfo *> Rules,
           const AnalysisOptions &Options);
  TreeLint(const TreeLint &) = delete;

  /// A place has one for each cause, in a fixed order.
  llvm::ArrayRef<Finding> findings() const { return Findings; }
  llvm::ArrayRef<Note> overBudget() const { return OverBudget; }

  /// Empty unless the finding has a safe fix.
  llvm::ArrayRef<fixes::Replacement> fixOf(const Finding &Found) const;

private:
  void execute(llvm::ArrayRef<const RuleInfo *> Rules,
               const AnalysisOptions &Options);
  void keepSide(ir::Side Compiled);

  ir::Module Code;
  syntax::Findings OfSyntax;
  std::vector<Finding> Findings;
  std::vector<Note> OverBudget;
  std::map<fixes::Fault, fixes::Alternatives> Repairs;
};

using fixes::rangeOf;

} // namespace cudalint

#endif
