#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_RUNTIME_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_RUNTIME_H

#include "checks/analysis/host/Interpreter.h"

namespace cudalint::host {

Space spaceOf(api::Resource Kind, bool FromDevice);

/// Carries out the functions of the API table.
class Runtime {
public:
  explicit Runtime(Interpreter &Machine)
      : Machine(Machine), World(Machine.World), AST(Machine.AST) {}

  Value call(const api::Function &Described, const clang::CallExpr &Written,
             const Invocation &Made);
  void release(Release Ending, clang::SourceLocation At);

private:
  // Runtime.cpp
  void addFields(Call &Made);
  void addField(Call &Made, const Value &Struct, clang::QualType Type,
                llvm::StringRef Path, api::Role As, const clang::Expr *Written);
  void useOperands(const Call &Made);
  std::optional<Value> perform(const Call &Made);
  /// Tells of an access, and queues it if the device makes it.
  void access(const Call &Made, const Operand &Used, Agent By, bool Writes,
              std::optional<Integer> Size = std::nullopt);
  void deliver(const Call &Made, api::Role Into, const Value &Result);
  void order(const Call &Made);
  void callBack(const Call &Made);
  Place here(const Call &Made) const {
    return World.here(Made.Written->getBeginLoc());
  }

  // Resources.cpp
  Value acquire(const Call &Made);
  void reset(const Call &Made);
  void reviveGraphMemory();
  /// The device's instance of a symbol.
  Value onDevice(const Value &Symbol);
  void transfer(const Call &Made);
  void compute(const Call &Made);

  Interpreter &Machine;
  Memory &World;
  clang::ASTContext &AST;
  /// The accesses of this call that the device makes later.
  llvm::SmallVector<Operation, 2> Queued;
};

} // namespace cudalint::host

#endif
