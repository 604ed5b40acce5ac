#ifndef CUDA_LINT_CHECKS_EXECUTE_SURVEY_H
#define CUDA_LINT_CHECKS_EXECUTE_SURVEY_H

#include "checks/execute/Shape.h"
#include "checks/link/CallGraph.h"
#include "checks/models/Library.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallSet.h"
#include <deque>

namespace cudalint::execute {

using link::FunctionRef;

/// What can be told of a program without running it.
class Survey {
public:
  Survey(const link::Program &Code, llvm::ArrayRef<std::string> UserFunctions);

  const link::Program &Code;
  const link::CallGraph Graph;

  /// From the API tables, the configuration or an annotation.
  const api::Function *description(FunctionRef Callee, unsigned Arity);
  const api::Function *description(FunctionRef In, const ir::Instruction &Call);
  const api::Model &model(FunctionRef System);
  /// None if no body is in sight.
  FunctionRef body(FunctionRef Named, link::Processor On);
  const Shape &shape(FunctionRef Body);

  bool leadsToCuda(FunctionRef Body) const {
    return Relevant.contains(Body.Is);
  }
  /// That, or it calls what it is given.
  bool mayLeadToCuda(FunctionRef Body) const {
    return Indirect.contains(Body.Is);
  }
  /// Equal for a kernel in each architecture for which it does the same.
  uint64_t digest(FunctionRef Kernel);
  /// See device::Tracer.
  unsigned axesOfWarps(FunctionRef Kernel);
  /// Its instructions if all calls on the host were inlined.
  uint64_t weight(FunctionRef Body);
  llvm::ArrayRef<FunctionRef> callers(FunctionRef Body) const;
  /// Whether any of the user's code calls a function that does this.
  bool mentions(api::Action Does) const { return Mentioned.contains(Does); }
  /// Whether any code sets a number in an object of the class, and so may keep
  /// it in step with the others.
  bool setsFieldsOf(ir::TypeRef Class) const {
    return WrittenClasses.contains(Class.key() >> 1);
  }
  bool asksForPageableAccess() const { return AsksForPageableAccess; }

  /// Visits some functions and all that they may run.
  void forEachReached(llvm::ArrayRef<FunctionRef> From, bool KernelsToo,
                      llvm::function_ref<void(FunctionRef)> Visit) const;

private:
  const api::Function *find(FunctionRef Callee, unsigned Arity);
  const api::Function *keep(llvm::Expected<api::Function> Parsed);
  bool usesCuda(FunctionRef In, const ir::Instruction &I);
  bool callsUnknown(FunctionRef In, const ir::Instruction &I);
  bool leadsToCuda(FunctionRef In, const ir::Instruction &I);
  void spreadToCallers(llvm::DenseSet<const ir::Function *> &Marked,
                       std::vector<FunctionRef> Left) const;

  std::deque<api::Function> Described;
  llvm::StringMap<const api::Function *> Configured;
  llvm::DenseMap<std::pair<const ir::Function *, unsigned>,
                 const api::Function *>
      Descriptions;
  std::map<const ir::Function *, api::Model> Models;
  llvm::DenseMap<std::pair<const ir::Function *, uint32_t>, FunctionRef> Bodies;
  std::map<const ir::Function *, Shape> Shapes;
  llvm::DenseMap<const ir::Function *, uint64_t> Weights, Digests;
  llvm::DenseMap<const ir::Function *, llvm::SmallVector<FunctionRef, 2>>
      Callers;
  llvm::DenseSet<const ir::Function *> Relevant, Indirect;
  llvm::SmallSet<api::Action, 32> Mentioned;
  llvm::DenseSet<uint64_t> WrittenClasses;
  bool AsksForPageableAccess = false;
};

/// The function that a call names, or none.
FunctionRef namedBy(FunctionRef In, const ir::Instruction &Call);

inline bool isDeviceOnly(FunctionRef F) {
  return F->Space == ir::ExecutionSpace::Device ||
         F->Space == ir::ExecutionSpace::Kernel;
}

/// The same for all copies of a function that a header has given to the files.
uint64_t identityOf(FunctionRef Body);

} // namespace cudalint::execute

#endif
