#include "checks/models/Collectives.h"

namespace cudalint::api {

namespace {

/// BLOCK_DIM_X is always the second template argument, and Z follows Y.
struct BlockClass {
  llvm::StringLiteral Name;
  unsigned YPosition;
};

constexpr BlockClass BlockClasses[] = {
    {"BlockReduce", 3},        {"BlockScan", 3},
    {"BlockLoad", 4},          {"BlockStore", 4},
    {"BlockExchange", 4},      {"BlockRadixSort", 8},
    {"BlockDiscontinuity", 2}, {"BlockAdjacentDifference", 2},
    {"BlockShuffle", 2},       {"BlockHistogram", 5}};

} // namespace

Collective collectiveOf(ir::TypeRef Class) {
  if (!Class || !Class->IsSystem ||
      llvm::StringRef(Class->Scope).split("::").first != "cub")
    return {};
  const llvm::StringRef Name = Class->Name;
  if (Name == "WarpReduce" || Name == "WarpScan")
    return {.Over = Collective::Warp, .Reduces = Name == "WarpReduce"};
  const std::vector<ir::TemplateArgument> &Given = Class->Arguments;
  for (const BlockClass &Each : BlockClasses) {
    if (Each.Name != Name || Given.size() <= Each.YPosition + 1)
      continue;
    // The algorithms before BLOCK_LOAD_TRANSPOSE use no shared memory.
    constexpr int64_t FirstTransposing = 3;
    const bool Moves = Name == "BlockLoad" || Name == "BlockStore";
    return {Collective::Block,
            {Given[1].Value, Given[Each.YPosition].Value,
             Given[Each.YPosition + 1].Value},
            !Moves || Given[3].Value >= FirstTransposing,
            Name == "BlockReduce"};
  }
  return {};
}

bool countsValidThreads(const ir::Local &Parameter) {
  return Parameter.Name == "num_valid";
}

FragmentShape shapeOfFragment(ir::TypeRef Fragment,
                              std::optional<int64_t> Layout) {
  enum { Use, M, N, K, Element, Major };
  if (!Fragment.argument(Use) || !Fragment.argument(Major))
    return {};
  const llvm::StringRef Kind = Fragment.argument(Use)->Name;
  const int64_t Rows = Fragment->Arguments[Kind == "matrix_b" ? K : M].Value,
                Columns = Fragment->Arguments[Kind == "matrix_a" ? K : N].Value;
  if (Kind == "accumulator" && !Layout)
    return {};
  const bool ByRow = Kind == "accumulator"
                         ? Layout == 0
                         : Fragment.argument(Major)->Name == "row_major";
  return ByRow ? FragmentShape{Rows, Columns} : FragmentShape{Columns, Rows};
}

} // namespace cudalint::api
