#ifndef CUDA_LINT_CHECKS_ANALYSIS_CALLGRAPH_H
#define CUDA_LINT_CHECKS_ANALYSIS_CALLGRAPH_H

#include "checks/analysis/Callees.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallSet.h"

namespace cudalint {

/// Which of the user's functions lead to CUDA, so that the analysis spends its
/// steps there.
class CallGraph {
public:
  CallGraph(const Program &Code, Callees &Known);

  bool leadsToCuda(const clang::FunctionDecl &Definition) const {
    return Relevant.contains(&Definition);
  }
  bool leadsToCuda(const clang::Stmt &Part);
  bool isCalled(const clang::FunctionDecl &Definition) const {
    return Callers.contains(&Definition);
  }
  /// The number of statements and expressions in the body.
  unsigned size(const clang::FunctionDecl &Definition) const {
    return Sizes.lookup(&Definition);
  }
  /// Whether any of the user's code calls a function that does this.
  bool mentions(api::Action Does) const { return Mentioned.contains(Does); }

private:
  struct Survey {
    llvm::SmallSetVector<const clang::FunctionDecl *, 8> Calls;
    bool UsesCuda = false;
    unsigned Size = 0;
  };

  void survey(const clang::Stmt *Part, Survey &Found);
  void surveyCall(const clang::CallExpr &Call, Survey &Found);
  void addCallee(const clang::FunctionDecl *Callee, Survey &Found);
  void addDestructor(clang::QualType Type, Survey &Found);
  Survey surveyFunction(const clang::FunctionDecl &Definition);

  Callees &Known;
  llvm::DenseMap<const clang::FunctionDecl *,
                 llvm::SmallVector<const clang::FunctionDecl *, 2>>
      Callers;
  llvm::DenseSet<const clang::FunctionDecl *> Relevant;
  llvm::DenseMap<const clang::FunctionDecl *, unsigned> Sizes;
  llvm::DenseMap<const clang::Stmt *, bool> RelevantParts;
  llvm::SmallSet<api::Action, 32> Mentioned;
};

} // namespace cudalint

#endif
