// A barrier between an access and an earlier one, which is the counterpart.

#include "checks/lower/Cuda.h"
#include "checks/syntax/Functions.h"
#include "checks/syntax/fixes/Insertion.h"
#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"

using namespace clang;

namespace cudalint::fixes {

static bool storesToShared(const Stmt &Statement) {
  bool Found = false;
  syntax::forEachPart(Statement, [&](const Stmt &Part) {
    if (const auto *Store = dyn_cast<BinaryOperator>(&Part);
        Store && Store->isAssignmentOp()) {
      const auto *Variable =
          dyn_cast_if_present<VarDecl>(namedBy(storageName(*Store->getLHS())));
      Found |=
          Variable && lower::memorySpace(*Variable) == ir::MemorySpace::Shared;
    }
  });
  return Found;
}

/// One barrier serves a run of statements that all store, or all load.
static size_t startOfRun(InBlock Access) {
  constexpr size_t Longest = 16;
  const bool Stores = storesToShared(Access.statement());
  size_t Start = Access.Index;
  while (Start > 0 && Access.Index - Start < Longest &&
         storesToShared(*Access[Start - 1]) == Stores)
    --Start;
  return Start;
}

static Choices addBarrier(StringRef Name, const Site &At) {
  if (At.hides(Name))
    return {};
  const std::string Barrier = (Name + "();").str();
  Choices All;
  const auto Offer = [&](SourceLocation From, const CompoundStmt &Block,
                         const Stmt &After) {
    All.push_back({{From, After.getEndLoc()},
                   At.Around.isConvergent(After)
                       ? insertStatement(Barrier, Block, &After, At.AST)
                       : Edits()});
  };
  const SmallVector<InBlock> Blocks = blocksAround(At);
  for (const InBlock Each : Blocks) {
    const CompoundStmt &Block = *Each.Block;
    if (const size_t Start = startOfRun(Each); Start > 0 && Start < Each.Index)
      Offer(Block.getLBracLoc(), Block, *Each[Start - 1]);
    if (Each.previous())
      Offer(Block.getLBracLoc(), Block, *Each.previous());
    // What comes later in a loop is the earlier access of its next round.
    if (isLoopBody(Block, At))
      Offer(At.statement().getBegin(), Block, *Block.body_back());
  }
  return All;
}

Choices addBlockBarrier(const Site &At) {
  return addBarrier("__syncthreads", At);
}

Choices addWarpBarrier(const Site &At) { return addBarrier("__syncwarp", At); }

} // namespace cudalint::fixes
