#ifndef CUDA_LINT_CHECKS_IR_BUILDER_H
#define CUDA_LINT_CHECKS_IR_BUILDER_H

#include "checks/ir/Module.h"

namespace cudalint::ir {

/// Builds the body of a function. Blocks may be filled in any order, and code
/// may follow a terminator: finish() drops what cannot be reached.
class Builder {
public:
  Builder() : Blocks(1) {}

  /// The span of the instructions that are added.
  SpanId At;
  /// The flags of the branches and of the returns that are added.
  uint8_t BranchFlags = 0, ReturnFlags = 0;

  BlockId newBlock();
  BlockId current() const { return Current; }
  /// Instructions are added to the end of this block from now on.
  void resume(BlockId Block) { Current = Block; }
  /// Jumps to the block, and resumes there.
  void enter(BlockId Block);

  /// Returns the result, or none if the instruction has no type.
  Operand add(Instruction New);
  Operand add(Opcode Op, TypeId Type, llvm::ArrayRef<Operand> Operands,
              uint32_t Index = 0, uint8_t Flags = 0);
  void end(Opcode Op, llvm::ArrayRef<Operand> Operands = {}, BlockId First = {},
           BlockId Second = {});
  void jump(BlockId Target) { end(Opcode::Jump, {}, Target); }

  /// A point that code can be put at later.
  struct Position {
    BlockId Block;
    size_t Offset = 0;
  };
  Position position() const { return {Current, Blocks[Current.Index].size()}; }
  void insert(Position Before, Instruction New);

  /// Moves the body into the function, whose locals it refers to.
  void finish(Function &Into);

private:
  void skipEmptyBlocks();
  std::vector<BlockId> reversePostOrder() const;
  void findAddressesTaken(Function &Into) const;

  std::vector<Instruction> Instructions;
  /// Indices into Instructions.
  std::vector<llvm::SmallVector<uint32_t, 8>> Blocks;
  BlockId Current{0};
};

} // namespace cudalint::ir

#endif
