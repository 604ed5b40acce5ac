#ifndef CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_SUMMARIES_H
#define CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_SUMMARIES_H

#include "checks/analysis/host/Interpreter.h"
#include "checks/analysis/summary/Origins.h"

namespace cudalint::host {

/// Draws summaries from function bodies, and carries them out at calls.
class Summaries {
public:
  explicit Summaries(Interpreter &Machine)
      : Machine(Machine), World(Machine.World),
        Sources(Machine.AST.getSourceManager()) {}

  // Infer.cpp
  /// Says what the unit's functions do, and which others it calls.
  static void describe(const Unit &Whole, Interface &Into);

  // Apply.cpp
  /// Adds what a summary tells to a call that was taken as unseen, and gives
  /// the call's result.
  Value apply(const Invocation &Made, Value Result);
  /// Gives a pointer that is loaded the origin of its field or global.
  Value recognise(Value Loaded, const clang::Expr *From);

private:
  std::vector<Effect> infer(const clang::FunctionDecl &Root,
                            llvm::SmallVectorImpl<Value> &Arguments);
  void inferOutcome(const Value &Given, int Argument,
                    std::vector<Effect> &Into);
  void inferAllocation(const Value &Held, int Argument,
                       std::vector<Effect> &Into);

  void use(const Effect &Told, const Argument &Given);
  void release(const Effect &Told, const Argument &Given,
               const Invocation &Made);
  Value allocate(const Effect &Told, const Invocation &Made);

  Interpreter &Machine;
  Memory &World;
  clang::SourceManager &Sources;
};

} // namespace cudalint::host

#endif
