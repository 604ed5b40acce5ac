#ifndef CUDA_LINT_CHECKS_EXECUTE_EXPLAINER_H
#define CUDA_LINT_CHECKS_EXECUTE_EXPLAINER_H

#include "checks/execute/Executor.h"
#include <set>

namespace cudalint::execute {

/// Writes down what an execution knows each time that it gets to one line.
class Explainer {
public:
  /// PointerEnd is as in AnalysisOptions.
  Explainer(llvm::StringRef File, unsigned Line, unsigned PointerEnd,
            std::vector<Note> &Notes)
      : File(File), Line(Line), PointerEnd(PointerEnd), Notes(Notes) {}

  /// Before the instruction runs.
  void see(Executor &X, const Instruction &I);

  std::map<const Term *, Doubt> Doubts;

private:
  bool isOnLine(Location At);
  /// IsAddress: the value is where the expression lies, not what it holds.
  void describe(Executor &X, Expression Written, bool IsAddress,
                llvm::StringRef Alias = "");
  llvm::StringRef nameIfAskedFor(Expression Variable) const;
  void describePointer(Executor &X, const Instruction &I);
  void explainUnknowns(const Term *Whole, llvm::StringRef What);
  void add(Location At, const llvm::Twine &Text);

  llvm::StringRef File;
  unsigned Line, PointerEnd;
  std::vector<Note> &Notes;
  llvm::DenseMap<const void *, bool> Spans;
  /// The chains of calls that have been described.
  std::vector<const CallSite *> Contexts;
  std::set<std::tuple<const void *, std::string>> Said;
};

} // namespace cudalint::execute

#endif
