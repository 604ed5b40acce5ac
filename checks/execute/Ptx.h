#ifndef CUDA_LINT_CHECKS_EXECUTE_PTX_H
#define CUDA_LINT_CHECKS_EXECUTE_PTX_H

#include "checks/execute/DeviceSteps.h"
#include "checks/models/Ptx.h"
#include "llvm/ADT/StringMap.h"

namespace cudalint::execute {

/// Runs the statements of one asm statement.
class Assembly {
public:
  Assembly(Executor &X, const Instruction &I);
  void run();

private:
  // Ptx.cpp
  Value get(const ir::PtxValue &From);
  void set(const ir::PtxValue &To, const Value &Result);
  /// By position in the current statement. One that is missing is unknown.
  Value operand(unsigned Index);
  const Term *number(unsigned Index);
  Reference memory(unsigned Index, int64_t Size);
  /// Gives each part of the first operand a part of the result.
  void define(const Value &Result);
  size_t count() const { return Current->Operands.size(); }
  const Term *specialRegister(llvm::StringRef Name);
  void branch(const Term *Taken);
  void perform();
  void performUnknown();
  void storeOutputs();

  // PtxArithmetic.cpp
  void compute(api::PtxEffect Does);
  Value pure();
  Value integer(unsigned Index, api::PtxType Type);
  Value integerResult(api::PtxType Type);
  Value logic();
  void compare();

  // PtxMemory.cpp
  void access(api::PtxEffect Does);
  void accessMatrix(bool Writes);
  void exchange(api::PtxEffect Does);

  // PtxHandoffs.cpp
  void handOff(api::PtxEffect Does);
  void useMbarrier(api::PtxEffect Does);
  void copy();
  void bulkCopy();
  void groupMultiply();

  Executor &X;
  Terms &Make;
  const Instruction &I;
  const ir::Opaque &What;
  /// None for what has not been read or written yet.
  llvm::SmallVector<Value, 8> Arguments;
  llvm::StringMap<Value> Registers;

  const ir::PtxStatement *Current = nullptr;
  api::Mnemonic Name;
  /// The threads that run the current statement, and those that have not
  /// branched past it.
  const Term *Runs = nullptr, *Active;
  /// The threads that have branched ahead, and the labels that are behind with
  /// the number of events before each.
  llvm::StringMap<const Term *> Ahead;
  llvm::StringMap<size_t> Behind;
};

} // namespace cudalint::execute

#endif
