// Facts that need both the kernel's trace and what the host did.

#include "checks/device/Trial.h"

namespace cudalint::device {

/// Whether an overrun found with guessed values would occur with the real ones.
bool Trial::isCertain(const Overrun &Found) const {
  if (!Tried.Inputs.empty())
    return true;
  const bool Guessed = Run.Shape.BlockIsGuessed;
  if (Found.In != Overrun::DynamicShared)
    return !Tried.FreeSize ||
           (Found.In == Overrun::Buffer && Found.Guarded &&
            Found.Offset - Found.Size < Found.AccessSize * WarpSize);
  if (Launch.SharedBytes->isConstant())
    return !Tried.FreeSize && (!Guessed || Found.Size == 0);

  // The size is a count that the kernel uses as a number of elements.
  const auto IsCount = [&](const Term *Count) {
    return Launch.SharedBytes->Fingerprint == Count->Fingerprint;
  };
  return Found.AccessSize > 1 &&
         (llvm::any_of(Launch.Block, IsCount) ||
          llvm::any_of(Launch.Passed, [&](const PassedValue &Each) {
            return Each.Kind == PassedValue::Number && IsCount(Each.Amount);
          }));
}

void Trial::findShortfall(unsigned Axis) {
  const Division *Divided = Launch.Divisions[Axis];
  // The path shows whether a test lets given values through.
  if (!Divided || (Tried.Inputs.empty() && Launch.WasTested[Axis]) ||
      Run.UsesGridSize || !Run.Complete)
    return;
  const Term *Wanted = translate(Divided->Dividend);
  const Term *PerBlock = translate(Divided->Divisor);
  const Term *Rest = Make.binary(Op::Rem, Wanted, PerBlock);
  if (Rest->is(0) || (Run.Shape.BlockIsGuessed && Wanted->isConstant()))
    return;

  Point Next;
  Next.Block[Axis] = 1;
  const Thread First{&In.block(), 0}, Second{&In.block(Next), 0};
  const auto Strides = [&](const Term *Index, int64_t Unit) {
    return minus(Second(Index), First(Index)) == times(First(PerBlock), Unit);
  };

  // The kernel shows what it means to cover by a guard, or by a buffer's size.
  const bool HasGuard = llvm::any_of(Run.Bounds, [&](const auto &Test) {
    return Test.second->Fingerprint == Wanted->Fingerprint &&
           Strides(Test.first, 1);
  });
  const Event *Guarded = nullptr, *Filled = nullptr;
  bool Loops = false, KnowsCount = false;
  for (const KnownArgument &Each : Arguments)
    KnowsCount |=
        !Each.Value->Target && Each.Value->Fingerprint == Wanted->Fingerprint;
  for (const Event &Store : Run.Events) {
    if (!Store.isAccess() || Store.Kind == Event::Read || In.spent(100))
      continue;
    for (const Path *Link = Store.When; Link->Parent; Link = Link->Parent)
      Loops |= Link->isLoop() && Link->Condition->has(OnBlock);
    if (!Guarded && HasGuard)
      Guarded = &Store;
    if (!Filled && Wanted->isConstant() &&
        PerBlock->is(Run.Shape.Block[Axis]) &&
        Store.object().bytes() == Wanted->Bounds.Low * Store.Size &&
        Strides(Store.Address, Store.Size))
      Filled = &Store;
  }
  const Event *Shown = Guarded                               ? Guarded
                       : KnowsCount || !Tried.Inputs.empty() ? nullptr
                                                             : Filled;
  if (!Shown || Loops)
    return;

  Shortfall Found{{In.witness(*Shown)}, Divided->At, Divided->UnderCeiling};
  Found.Guarded = Guarded != nullptr;
  Found.Identity.first = keyOf(Divided->At);
  if (Rest->isConstant() && Wanted->isConstant()) {
    Found.Wanted = Wanted->Bounds.Low;
    Found.Covered = Wanted->Bounds.Low - Rest->Bounds.Low;
  }
  In.Found.emplace_back(std::move(Found));
}

void Trial::findHostCodeCalls() {
  for (const Event &Use : Run.Events) {
    if (Use.Kind != Event::IndirectCall && Use.Kind != Event::VirtualCall)
      continue;
    for (const auto [Given, Bound] : llvm::zip(Launch.Passed, Arguments)) {
      const bool FromHost = Use.Kind == Event::IndirectCall
                                ? Given.Kind == PassedValue::HostFunction
                                : bool(Given.HostBuilt);
      if (FromHost && Use.Address->Target == Bound.Value->Target &&
          Assumptions(AnyInput).takes({&In.block(), 0}, Use.When))
        In.Found.emplace_back(HostCodeCall{
            {In.witness(Use)},
            Given.Written,
            Given.Buffer->Function,
            Given.Buffer->Function ? Given.Origin : Given.HostBuilt});
    }
  }
}

void Trial::findPlainGridSync() {
  if (Launch.Cooperative != false)
    return;
  // A flag that is not known may say whether the launch was cooperative.
  const auto Sync = llvm::find_if(Run.Events, [&](const Event &Each) {
    return Each.Kind == Event::GridBarrier &&
           Assumptions(AnyInput & ~Uniform).takes({&In.block(), 0}, Each.When);
  });
  if (Sync != Run.Events.end())
    In.Found.emplace_back(PlainGridSync{{In.witness(*Sync)}});
}

} // namespace cudalint::device
