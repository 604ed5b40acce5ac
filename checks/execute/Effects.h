#ifndef CUDA_LINT_CHECKS_EXECUTE_EFFECTS_H
#define CUDA_LINT_CHECKS_EXECUTE_EFFECTS_H

#include "checks/execute/Survey.h"
#include "llvm/ADT/SparseBitVector.h"

namespace cudalint::execute {

/// Sets of globals and of fields, in whichever object.
using VariableSet = llvm::SparseBitVector<>;

/// What a host function and its callees may do, on any path.
struct Effect {
  VariableSet Reads;
  /// Changes also has those that it only sets to null or zero.
  VariableSet Writes, Changes;
  bool Acquires = false, Releases = false, SelectsDevice = false;
  /// It launches, or has a library compute.
  bool UsesDevice = false;
  /// It sets a handle's pointer mode or stream, or pins memory.
  bool Configures = false;
};

class Effects {
public:
  explicit Effects(Survey &Known) : Known(Known) {}

  const Effect &of(FunctionRef Body);
  unsigned indexOf(link::GlobalRef Definition);
  /// Those met so far that may hold a pointer, and those that are globals.
  const VariableSet &pointers() const { return Pointers; }
  const VariableSet &globals() const { return Globals; }

private:
  const Effect &direct(FunctionRef Body);
  void addCall(FunctionRef In, const ir::Instruction &I, Effect &Into);
  /// Adds the variables that an address lies in.
  void add(FunctionRef In, const ir::Operand &Address,
           std::initializer_list<VariableSet *> Into);
  bool isAccessor(FunctionRef Callee);
  unsigned indexOf(uint64_t Key, ir::TypeRef Type);

  Survey &Known;
  std::map<const ir::Function *, Effect> Direct, Whole;
  std::map<uint64_t, unsigned> Indices;
  VariableSet Pointers, Globals;
};

} // namespace cudalint::execute

#endif
