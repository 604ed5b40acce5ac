// Runs a kernel with values in place of the inputs that its launch depends on.

#include "checks/device/InputTrials.h"
#include "checks/Limits.h"
#include "checks/device/FactSets.h"
#include "checks/device/LaunchInputs.h"

namespace cudalint::device {
namespace {

class InputTrials {
public:
  InputTrials(Tracer &Executor, const LaunchRecord &Launch, bool TriesEdges,
              uint64_t &Cost)
      : Executor(Executor), Launch(Launch), TriesEdges(TriesEdges), Cost(Cost),
        Inputs(searchInputs(Launch, /*MustStart=*/true)) {}

  std::vector<Fact> run(llvm::ArrayRef<Fact> Known);

private:
  /// Empty if the values cannot be tried, or the kernel's assertions deny them.
  const std::optional<std::vector<Fact>> &attempt(const Assignment &Values);
  const Fact *recurrence(const Fact &Found, const Assignment &Values);
  bool counts(const Fact &Found) const;
  bool isConfirmed(const Fact &Found, const Assignment &Base);
  bool callerChoosesGrid(const Term *Size) const;
  bool isHiddenFromKernel(const Term *Size) const;
  bool needsOddBlock(const Fact &Found);
  void addOverflows();
  void addOverflows(const Assignment &Values, Number Most);
  void add(const Fact &Found, const Assignment &Values);

  Tracer &Executor;
  const LaunchRecord &Launch;
  bool TriesEdges;
  uint64_t &Cost;
  InputSearch Inputs;
  std::map<Assignment, std::optional<std::vector<Fact>>> Done;
  std::set<FactKey> Settled;
  std::vector<Fact> Result;
};

const std::optional<std::vector<Fact>> &
InputTrials::attempt(const Assignment &Values) {
  const auto [Entry, IsNew] = Done.try_emplace(Values);
  if (!IsNew)
    return Entry->second;
  Guess Tried;
  for (const auto [Leaf, Value] : llvm::zip(Inputs.leaves(), Values))
    Tried.Inputs.emplace_back(Leaf, Value);
  Trial Once(Executor, Launch, Tried);
  if (Once.isPossible()) {
    Entry->second = Once.facts();
    thinConflicts(*Entry->second);
  }
  Cost += Once.cost();
  return Entry->second;
}

const Fact *InputTrials::recurrence(const Fact &Found,
                                    const Assignment &Values) {
  if (const auto &Facts = attempt(Values))
    for (const Fact &Each : *Facts)
      if (keyOf(Each) == keyOf(Found))
        return &Each;
  return nullptr;
}

bool InputTrials::counts(const Fact &Found) const {
  // A library's wide accesses say which sizes it is meant for.
  if (std::holds_alternative<Misalignment>(Found))
    return TriesEdges || Inputs.areExternal();
  // Lanes beyond a bound mostly just finish, and nothing waits for those.
  if (const auto *Mask = std::get_if<MaskFault>(&Found))
    return Mask->Kind != MaskFault::NamesAbsentLane;
  if (const auto *Split = std::get_if<Divergence>(&Found))
    return Split->By != Divergence::Return;
  return !std::holds_alternative<NarrowProduct>(Found) &&
         !std::holds_alternative<AxisMixup>(Found);
}

/// A caller that passes both a size and a grid is meant to make them fit.
bool InputTrials::callerChoosesGrid(const Term *Size) const {
  const auto Sizes = [&](const Term *Leaf) {
    return isInput(Leaf) &&
           mentions(Size, [&](const Term *Each) { return Each == Leaf; });
  };
  return llvm::any_of(Launch.Grid,
                      [](const Term *Each) { return Each->has(OnCaller); }) &&
         llvm::none_of(Launch.Grid,
                       [&](const Term *Each) { return mentions(Each, Sizes); });
}

/// Whether a library's user gives the size by a value that neither the launch
/// nor the kernel gets. The user keeps it in step with those that they do get.
bool InputTrials::isHiddenFromKernel(const Term *Size) const {
  return mentions(Size, [&](const Term *Leaf) {
    const auto Holds = [&](const Term *Whole) {
      return mentions(Whole, [&](const Term *Each) { return Each == Leaf; });
    };
    return isInput(Leaf) && Leaf->has(OnCaller) &&
           llvm::none_of(Launch.Grid, Holds) &&
           llvm::none_of(Launch.Block, Holds) &&
           llvm::none_of(
               Launch.Passed,
               [&](const PassedValue &Each) { return Holds(Each.Amount); }) &&
           llvm::none_of(Launch.Constants, [&](const ConstantValue &Each) {
             return Holds(Each.Amount);
           });
  });
}

/// A library that makes a block of half its parameter, as for a butterfly, is
/// meant for powers of two.
bool InputTrials::needsOddBlock(const Fact &Found) {
  const Term *Width = Launch.Block[0];
  if (Width->Kind == Op::Wrap)
    Width = Width->left();
  if (TriesEdges || !Width->has(OnCaller) ||
      (Width->Kind != Op::Div && Width->Kind != Op::Shr))
    return false;
  const std::optional<Assignment> Round = Inputs.round();
  return Round && attempt(*Round) && !recurrence(Found, *Round);
}

bool InputTrials::isConfirmed(const Fact &Found, const Assignment &Base) {
  // It rests on the block's size alone.
  if (std::holds_alternative<DroppedElement>(Found))
    return true;
  const Term *Size = nullptr;
  if (const auto *Past = std::get_if<Overrun>(&Found)) {
    Size = Past->In == Overrun::DynamicShared
               ? Launch.SharedBytes
               : Launch.Host->Make.constant(Past->Size);
    for (const PassedValue &Each : Launch.Passed)
      if (Each.BufferSize && Each.Buffer == Past->OfHost)
        Size = Each.BufferSize;
    // The user who gives the bytes as such is meant to give enough.
    if (Past->In == Overrun::DynamicShared && isHiddenFromKernel(Size) &&
        llvm::any_of(Inputs.leaves(), [&](const Term *Each) {
          return Each->Fingerprint == Size->Fingerprint;
        }))
      return false;
    if (Past->In == Overrun::Buffer && !Past->Guarded &&
        callerChoosesGrid(Size))
      return false;
    if (Past->In == Overrun::Buffer && !Past->TightGuard &&
        isHiddenFromKernel(Size))
      return false;
  }
  if (needsOddBlock(Found))
    return false;
  // One stride that is too small makes threads meet, and another blocks.
  const auto IsAlike = [&](const Fact *Again) {
    const auto *Race = std::get_if<Conflict>(&Found);
    return Again && (!Race || Race->AcrossBlocks ==
                                  std::get<Conflict>(*Again).AcrossBlocks);
  };
  return llvm::all_of(
      Inputs.variations(Base, Size), [&](const Assignment &Each) {
        return !attempt(Each) || IsAlike(recurrence(Found, Each));
      });
}

void InputTrials::add(const Fact &Found, const Assignment &Values) {
  Settled.insert(keyOf(Found));
  common(Result.emplace_back(Found)).Inputs = Inputs.describe(Values);
}

/// Tries the smallest inputs that need more than 32 bits for an index.
void InputTrials::addOverflows() {
  constexpr Number LargestMemory = Number(141) << 30;
  Terms &Make = Launch.Host->Make;
  const Term *Threads = Make.constant(1), *Bytes = Make.constant(0);
  for (const Term *Each :
       llvm::concat<const Term *const>(Launch.Grid, Launch.Block))
    Threads = Make.multiply(Threads, Each);
  llvm::SmallVector<const Term *> Counts;
  for (const PassedValue &Each : Launch.Passed)
    if (const int64_t Element = Each.Named.Type.pointee().size();
        Each.BufferSize && Element > 0) {
      Counts.push_back(
          Make.binary(Op::Div, Each.BufferSize, Make.constant(Element)));
      Bytes = Make.add(Bytes, Each.BufferSize);
    }
  Counts.push_back(Threads);
  for (const Number Limit : {Number(INT32_MAX), Number(UINT32_MAX)})
    for (const Term *Count : Counts) {
      // With room for the last element that a thread takes.
      const auto Values = Inputs.large(
          Make.binary(Op::Less, Make.constant(Limit + Limit / 16), Count));
      if (Values && Inputs.evaluate(Bytes, *Values) <= LargestMemory)
        addOverflows(*Values, Huge);
    }
  if (!Bytes->is(0))
    return;
  // No size tells how far the indices go, as when a parameter selects the row.
  // So all numbers are made as large as the sides of a square of 2^31 elements.
  constexpr Number Side = 46341;
  const Term *AreLarge = Make.constant(1);
  for (const PassedValue &Each : Launch.Passed)
    if (const Term *Given =
            Each.Amount->Kind == Op::Wrap ? Each.Amount->left() : Each.Amount;
        Each.Kind == PassedValue::Number && isInput(Given) &&
        Each.Amount->Bounds.High > UINT16_MAX)
      AreLarge =
          Make.both(AreLarge, Make.binary(Op::Less, Make.constant(Side - 1),
                                          Each.Amount));
  if (const auto Values =
          AreLarge->isConstant() ? std::nullopt : Inputs.large(AreLarge))
    addOverflows(*Values, UINT32_MAX);
}

void InputTrials::addOverflows(const Assignment &Values, Number Most) {
  if (const auto &Facts = attempt(Values))
    for (const Fact &Each : *Facts)
      if (const auto *Product = std::get_if<NarrowProduct>(&Each);
          Product && Product->Reaches && *Product->Reaches <= Most &&
          !Settled.contains(keyOf(Each)))
        add(Each, Values);
}

std::vector<Fact> InputTrials::run(llvm::ArrayRef<Fact> Known) {
  if (!Inputs.hasInputs())
    return {};
  for (const Fact &Each : Known)
    if (isTelling(Each))
      Settled.insert(keyOf(Each));
  llvm::SmallVector<Assignment, 2> Starts = Inputs.ordinary();
  llvm::erase_if(Starts,
                 [&](const Assignment &Each) { return !attempt(Each); });
  if (const auto Round = Starts.empty() ? Inputs.round() : std::nullopt;
      Round && attempt(*Round))
    Starts.push_back(*Round);
  for (const Assignment &Base : Starts)
    for (const Fact &Found : *attempt(Base)) {
      if (Settled.contains(keyOf(Found)) || !counts(Found) ||
          Cost > limits::InputTrialSteps || !isConfirmed(Found, Base))
        continue;
      const Assignment Least =
          Inputs.smallest(Base, [&](const Assignment &Each) {
            return recurrence(Found, Each) != nullptr;
          });
      add(*recurrence(Found, Least), Least);
    }
  if (TriesEdges)
    addOverflows();
  return std::move(Result);
}

} // namespace

std::vector<Fact> findWithInputs(Tracer &Executor, const LaunchRecord &Launch,
                                 llvm::ArrayRef<Fact> Known, bool TriesEdges,
                                 uint64_t &Cost) {
  return Launch.At ? InputTrials(Executor, Launch, TriesEdges, Cost).run(Known)
                   : std::vector<Fact>();
}

} // namespace cudalint::device
