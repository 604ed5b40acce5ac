#include "checks/ir/Builder.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint::ir {

BlockId Builder::newBlock() {
  Blocks.emplace_back();
  return BlockId(Blocks.size() - 1);
}

void Builder::enter(BlockId Block) {
  jump(Block);
  resume(Block);
}

Operand Builder::add(Instruction New) {
  const uint32_t Index = Instructions.size();
  const TypeId Type = New.Type;
  New.Span = At;
  Blocks[Current.Index].push_back(Index);
  if (New.endsBlock())
    Current = New.Op == Opcode::Call ? New.Targets[0] : newBlock();
  Instructions.push_back(std::move(New));
  return Type ? Operand{OperandKind::Instruction, false, Index, Type, At}
              : Operand();
}

Operand Builder::add(Opcode Op, TypeId Type, ArrayRef<Operand> Operands,
                     uint32_t Index, uint8_t Flags) {
  return add({Op, Flags, Type, {}, Index, SmallVector<Operand, 2>(Operands)});
}

void Builder::end(Opcode Op, ArrayRef<Operand> Operands, BlockId First,
                  BlockId Second) {
  const uint8_t Flags = Op == Opcode::Branch   ? BranchFlags
                        : Op == Opcode::Return ? ReturnFlags
                                               : 0;
  add({Op,
       Flags,
       {},
       {},
       0,
       SmallVector<Operand, 2>(Operands),
       {First, Second}});
}

void Builder::insert(Position Before, Instruction New) {
  auto &Block = Blocks[Before.Block.Index];
  Block.insert(Block.begin() + Before.Offset, Instructions.size());
  New.Span = At;
  Instructions.push_back(std::move(New));
}

void Builder::skipEmptyBlocks() {
  // The limit ends a cycle of empty blocks.
  constexpr unsigned MostHops = 8;
  for (Instruction &I : Instructions)
    for (BlockId &Target : I.Targets)
      for (unsigned Hops = 0; Target && Hops < MostHops; ++Hops) {
        const Instruction &First = Instructions[Blocks[Target.Index].front()];
        if (First.Op != Opcode::Jump)
          break;
        Target = First.Targets[0];
      }
}

/// Takes the last target first, which keeps the order of the source.
std::vector<BlockId> Builder::reversePostOrder() const {
  std::vector<BlockId> Order;
  std::vector<bool> Seen(Blocks.size());
  SmallVector<std::pair<BlockId, ArrayRef<BlockId>>> Path;
  const auto Visit = [&](BlockId Block) {
    if (!Seen[Block.Index])
      Path.emplace_back(Block,
                        Instructions[Blocks[Block.Index].back()].targets());
    Seen[Block.Index] = true;
  };
  for (Visit(BlockId(0)); !Path.empty();)
    if (Path.back().second.empty())
      Order.push_back(Path.pop_back_val().first);
    else
      Visit(Path.back().second.consume_back());
  std::reverse(Order.begin(), Order.end());
  return Order;
}

void Builder::findAddressesTaken(Function &Into) const {
  for (const Instruction &I : Instructions)
    for (const auto &[Index, Each] : enumerate(I.Operands))
      if (Each.Kind == OperandKind::Local &&
          (Index > 0 || !is_contained({Opcode::Begin, Opcode::End, Opcode::Load,
                                       Opcode::Store},
                                      I.Op)))
        Into.Locals[Each.Index].IsAddressTaken = true;
}

void Builder::finish(Function &Into) {
  for (uint32_t Index = 0, Count = Blocks.size(); Index < Count; ++Index)
    if (Blocks[Index].empty() ||
        !Instructions[Blocks[Index].back()].endsBlock()) {
      Blocks[Index].push_back(Instructions.size());
      Instructions.emplace_back().Span = At;
    }
  skipEmptyBlocks();
  findAddressesTaken(Into);
  const std::vector<BlockId> Order = reversePostOrder();
  std::vector<unsigned> Entries(Blocks.size());
  for (const BlockId Block : Order)
    for (const BlockId Target :
         Instructions[Blocks[Block.Index].back()].targets())
      ++Entries[Target.Index];

  std::vector<uint32_t> NewBlock(Blocks.size());
  std::vector<uint32_t> NewIndex(Instructions.size(), UINT32_MAX);
  std::vector<Instruction> &Kept = Into.Instructions;
  Kept.reserve(Instructions.size());
  for (const BlockId Block : Order) {
    // A block that only the one before it jumps to continues that one.
    if (!Kept.empty() && Kept.back().Op == Opcode::Jump &&
        Kept.back().Targets[0] == Block && Entries[Block.Index] == 1)
      Kept.pop_back();
    else
      Into.Blocks.push_back({uint32_t(Kept.size())});
    NewBlock[Block.Index] = Into.Blocks.size() - 1;
    for (const uint32_t Index : Blocks[Block.Index]) {
      Instruction &I = Instructions[Index];
      // Nothing can see the end of a local that no pointer leads to.
      if (I.Op == Opcode::End &&
          !Into.Locals[I.Operands[0].Index].IsAddressTaken)
        continue;
      NewIndex[Index] = Kept.size();
      Kept.push_back(std::move(I));
    }
    Into.Blocks.back().End = Kept.size();
  }
  for (Instruction &I : Kept) {
    for (Operand &Each : I.Operands)
      if (Each.Kind == OperandKind::Instruction)
        Each.Index = NewIndex[Each.Index];
    for (BlockId &Target : I.Targets)
      if (Target)
        Target.Index = NewBlock[Target.Index];
  }
}

} // namespace cudalint::ir
