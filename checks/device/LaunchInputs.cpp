#include "checks/device/LaunchInputs.h"
#include "checks/models/Hardware.h"

namespace cudalint::device {

/// A block's extent that is an input of its own is for tuning, unless it sizes
/// a buffer or, at an edge, the kernel gets it too.
static void settleBlock(const LaunchRecord &Launch, bool MustStart,
                        InputSearch &Search) {
  const bool IsLinear = Launch.Block[1]->is(1);
  const int64_t Usual = Launch.Kernel && Launch.Kernel->MaxThreads
                            ? Launch.Kernel->MaxThreads
                            : 256;
  for (const Term *Extent : Launch.Block) {
    // An option may replace a default.
    const Term *Default = nullptr;
    while (Extent->Kind == Op::Wrap ||
           (Extent->Kind == Op::Select && !Extent->Tag)) {
      const bool IsChoice = Extent->Kind == Op::Select,
                 TakesThen = IsChoice && !Extent->right()->isConstant();
      if (IsChoice && Extent->Operands[TakesThen ? 2 : 1]->isConstant())
        Default = Extent->Operands[TakesThen ? 2 : 1];
      Extent = Extent->Operands[!IsChoice ? 0 : TakesThen ? 1 : 2];
    }
    const auto Sizes = [&](const PassedValue &Each) {
      if (!MustStart)
        return Each.Amount->Fingerprint == Extent->Fingerprint;
      return Each.BufferSize &&
             llvm::any_of(
                 Polynomial(Each.BufferSize).terms(),
                 [&](const auto &Product) {
                   return llvm::any_of(Product.Atoms, [&](const Term *Atom) {
                     return Atom->Fingerprint == Extent->Fingerprint;
                   });
                 }) &&
             !mentions(Each.BufferSize,
                       [](const Term *Part) { return Part->Kind == Op::Div; });
    };
    if (isInput(Extent) && llvm::none_of(Launch.Passed, Sizes))
      Search.settle(Extent, Default                  ? Default->Bounds.Low
                            : IsLinear               ? Usual
                            : Launch.Block[2]->is(1) ? 16
                                                     : 8);
  }
}

InputSearch searchInputs(const LaunchRecord &Launch, bool MustStart) {
  Terms &Make = Launch.Host->Make;
  llvm::SmallVector<const Term *> Amounts, Required;
  const auto Within = [&](const Term *Amount, Number Least, Number Most) {
    if (MustStart)
      Required.append({Make.binary(Op::Less, Make.constant(Least - 1), Amount),
                       Make.binary(Op::Less, Amount, Make.constant(Most + 1))});
  };
  const Term *Threads = Make.constant(1);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Amounts.append({Launch.Grid[Axis], Launch.Block[Axis]});
    Within(Launch.Grid[Axis], 1, MaxGrid[Axis]);
    Within(Launch.Block[Axis], 1, MaxBlock[Axis]);
    Threads = Make.multiply(Threads, Launch.Block[Axis]);
  }
  Within(Threads, 1,
         Launch.Kernel && Launch.Kernel->MaxThreads ? Launch.Kernel->MaxThreads
                                                    : MaxBlockSize);
  Amounts.push_back(Launch.SharedBytes);
  Within(Launch.SharedBytes, 0, MaxShared);
  for (const PassedValue &Each : Launch.Passed)
    if (Each.BufferSize && MustStart) {
      Amounts.push_back(Each.BufferSize);
      Within(Each.BufferSize, 1, INT64_MAX - 1);
    }
  for (const PassedValue &Each : Launch.Passed)
    if (MustStart)
      Amounts.push_back(Each.Amount);
  for (const ConstantValue &Each : Launch.Constants)
    if (MustStart)
      Amounts.push_back(Each.Amount);

  InputSearch Search(*Launch.Host, Launch.Taken, Amounts, Required);
  if (!Search.hasInputs())
    return Search;
  for (const Term *Extent : Launch.Grid)
    walk(Extent, [&](const Term *Each) {
      if (Each->Kind == Op::Div && !Each->right()->isConstant())
        Search.relate(Each);
      return true;
    });
  // Ordinary inputs are far from any overflow.
  const auto IsSmall = [&](const Term *Amount) {
    if (Amount->has(OnParameter))
      Search.expect(
          Make.binary(Op::Less, Amount, Make.constant(INT32_MAX / 2)));
  };
  for (const Term *Extent : Launch.Grid)
    Threads = Make.multiply(Threads, Extent);
  IsSmall(Threads);
  for (const PassedValue &Each : Launch.Passed)
    IsSmall(Each.BufferSize ? Each.BufferSize : Each.Amount);
  settleBlock(Launch, MustStart, Search);
  return Search;
}

} // namespace cudalint::device
