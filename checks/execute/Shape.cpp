#include "checks/execute/Shape.h"

namespace cudalint::execute {

using ir::Opcode;
using Predecessors = std::vector<llvm::SmallVector<uint32_t, 2>>;

static llvm::ArrayRef<ir::Instruction> codeOf(const ir::Function &F,
                                              uint32_t Block) {
  return llvm::ArrayRef(F.Instructions)
      .slice(F.Blocks[Block].Begin,
             F.Blocks[Block].End - F.Blocks[Block].Begin);
}

/// Adds the blocks from First on that lead to one of those marked.
static void spreadBack(llvm::BitVector &Marked,
                       llvm::SmallVector<uint32_t> Left,
                       const Predecessors &Before, uint32_t First) {
  while (!Left.empty())
    if (const uint32_t Next = Left.pop_back_val();
        Next >= First && !Marked[Next]) {
      Marked.set(Next);
      Left.append(Before[Next]);
    }
}

static void findExit(Loop &Found, const ir::Function &F) {
  for (const unsigned Block : Found.Blocks.set_bits())
    if (const ir::Instruction &Last = codeOf(F, Block).back();
        Last.Op == Opcode::Branch && Last.Flags & ir::Instruction::LoopTest)
      for (const bool Leaves : {false, true})
        if (!Found.Exit && !Found.Blocks[Last.Targets[Leaves].Index]) {
          Found.Exit = Last.Targets[Leaves];
          Found.TestsLast = Last.Targets[!Leaves].Index == Found.Header;
        }
}

static void findTemporaries(std::map<uint32_t, Loop> &Loops,
                            const ir::Function &F) {
  // A temporary gets its value where it is first used.
  std::map<uint32_t, uint32_t> FirstUse;
  for (uint32_t Block = 0; Block < F.Blocks.size(); ++Block)
    for (const ir::Instruction &I : codeOf(F, Block))
      for (const ir::Operand &Each : I.Operands)
        if (Each.Kind == ir::OperandKind::Local &&
            F.Locals[Each.Index].Kind == ir::LocalKind::Temporary)
          FirstUse.try_emplace(Each.Index, Block);
  for (const auto [Local, Block] : FirstUse)
    for (auto &[Header, Each] : Loops)
      if (Each.Blocks[Block])
        Each.Temporaries.push_back(Local);
}

Shape::Shape(const ir::Function &F,
             llvm::function_ref<bool(const ir::Instruction &)> LeadsToCuda)
    : Doomed(F.Blocks.size()), OnlyQuits(F.Blocks.size()),
      UsesCuda(F.Blocks.size()), Catches(F.Blocks.size()) {
  Predecessors Before(F.Blocks.size()), WithoutThrow(F.Blocks.size());
  llvm::SmallVector<uint32_t> Returns, GoesOn;
  for (uint32_t Block = 0; Block < F.Blocks.size(); ++Block) {
    const llvm::ArrayRef<ir::Instruction> Code = codeOf(F, Block);
    const ir::Instruction &Last = Code.back();
    for (const auto [Index, Next] : llvm::enumerate(Last.targets())) {
      Before[Next.Index].push_back(Block);
      if (Last.Op != Opcode::Throw && (Last.Op != Opcode::Call || Index == 0))
        WithoutThrow[Next.Index].push_back(Block);
    }
    UsesCuda[Block] = llvm::any_of(Code, LeadsToCuda);
    Catches[Block] = llvm::any_of(
        Code, [](const ir::Instruction &I) { return I.Op == Opcode::Catch; });
    if (Last.Op == Opcode::Return)
      Returns.push_back(Block);
    if (Last.Op == Opcode::Return || Last.Op == Opcode::Throw ||
        UsesCuda[Block])
      GoesOn.push_back(Block);
  }
  spreadBack(Doomed, Returns, WithoutThrow, 0);
  Doomed.flip();
  spreadBack(OnlyQuits, GoesOn, WithoutThrow, 0);
  OnlyQuits.flip();

  for (uint32_t Header = 0; Header < F.Blocks.size(); ++Header) {
    llvm::SmallVector<uint32_t> Latches(llvm::make_filter_range(
        Before[Header], [&](uint32_t From) { return From >= Header; }));
    if (Latches.empty())
      continue;
    Loop &Found = Loops[Header] = {Header, llvm::BitVector(F.Blocks.size())};
    Found.Blocks.set(Header);
    spreadBack(Found.Blocks, Latches, Before, Header);
    Found.LeadsToCuda = Found.Blocks.anyCommon(UsesCuda);
    findExit(Found, F);
  }
  if (!Loops.empty())
    findTemporaries(Loops, F);
}

} // namespace cudalint::execute
