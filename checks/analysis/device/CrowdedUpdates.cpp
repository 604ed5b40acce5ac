// Finds updates whose location the data choose, as in a histogram. They
// certainly collide once there are more threads than locations.

#include "checks/analysis/device/Search.h"

namespace cudalint::device {
namespace {

/// With an unknown grid, so few locations are taken to be outnumbered.
constexpr int64_t FewLocations = 1024;

bool isOwnLoad(const Term *Each) {
  return Each->Kind == Op::Load && Each->has(OnThread);
}

bool updates(const Event &Write) {
  const Term *Made =
      Write.Value->Kind == Op::Wrap ? Write.Value->left() : Write.Value;
  return (Made->Kind == Op::Add || Made->Kind == Op::Apply) &&
         mentions(Made, [&](const Term *Each) {
           return Each->Kind == Op::Load && Each->left() == Write.Address;
         });
}

/// Tests of the key only limit its range. Other data may take turns.
bool testsOnlyKey(const Event &Write) {
  return !mentions(Write.When->Whole, [&](const Term *Test) {
    if (Test->Kind != Op::Less && Test->Kind != Op::Equal)
      return false;
    return mentions(Test, [&](const Term *Load) {
      return isOwnLoad(Load) &&
             (Test->Kind == Op::Equal || Test->has(OnIndex) ||
              !mentions(Write.Address, [&](auto *T) { return T == Load; }));
    });
  });
}

std::optional<int64_t> locations(const Event &Write) {
  Range Reach = Write.Address->Bounds;
  if (const std::optional<int64_t> Size = Write.region().Size)
    Reach = {0, std::min<Number>(Reach.High, *Size - Write.Size)};
  // A remainder of signed data is meant to be an index all the same.
  Reach.Low = std::max<Number>(Reach.Low, 0);
  if (!Reach.within({0, INT32_MAX}) || Reach.High < Reach.Low)
    return std::nullopt;
  return (Reach.High - Reach.Low) / Write.Size + 1;
}

llvm::SmallVector<Thread> performers(const Event &Write, Evaluator &Block) {
  llvm::SmallVector<Thread> Found;
  for (unsigned Rank = 0; Rank < Block.size(); ++Rank)
    if (Assumptions(AnyInput).takes({&Block, Rank}, Write.When))
      Found.push_back({&Block, Rank});
  return Found;
}

/// A lower bound on the updates that nothing orders, or Huge if the grid grows
/// with the input.
Number crowd(Search &In, const Event &Write, size_t InFirstBlock) {
  const Geometry &Shape = In.Run.Shape;
  if (Write.region().isShared())
    return Shape.BlockIsGuessed ? 0 : InFirstBlock;
  if (!Shape.gridIsKnown())
    return In.Run.UsesBlockAxis[0] ? Huge : 0;
  Point Inner;
  Number Blocks = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Inner.Block[Axis] = std::max<int64_t>(Shape.lastBlock(Axis) - 1, 0);
    Blocks *= Inner.Block[Axis] + 1;
  }
  return std::max<Number>(InFirstBlock,
                          Blocks * performers(Write, In.block(Inner)).size());
}

} // namespace

void findCrowdedUpdates(Search &In) {
  Search::Sampler Sample(1);
  for (const Event &Write : In.Run.Events) {
    if (Write.Kind != Event::Write || Write.Locked || Write.Size == 0 ||
        Write.region().Where == Space::Local ||
        (Write.region().Pointer && Write.region().Pointer->has(OnBlock)) ||
        Write.Address->has(OnIndex | OnUnknown) ||
        !Write.Address->has(OnThread) || !Sample.admits(Write))
      continue;
    const std::optional<int64_t> Count = locations(Write);
    if (!Count || !updates(Write) || !testsOnlyKey(Write) ||
        In.spent(50 * In.Run.Shape.threads()))
      continue;
    const llvm::SmallVector<Thread> Some = performers(Write, In.block());
    Assumptions Together(AnyInput);
    if (Some.size() < 2 || !Together.takes(Some[0], Write.When) ||
        !Together.takes(Some[1], Write.When))
      continue;
    // A loop over many keys in each thread fills the locations too.
    const bool Repeats = llvm::any_of(In.Run.Events, [&](const Event &Each) {
      return Each.At == Write.At && Each.Address != Write.Address &&
             Each.Summary;
    });
    const Number Updates = Repeats ? Huge : crowd(In, Write, Some.size());
    if (Updates <= *Count || (Updates == Huge && *Count > FewLocations))
      continue;

    Conflict Made{{In.witness(Write)}, Conflict::Update};
    Made.Memory = Write.region().Name;
    Made.Locations = *Count;
    In.Found.emplace_back(std::move(Made));
  }
}

} // namespace cudalint::device
