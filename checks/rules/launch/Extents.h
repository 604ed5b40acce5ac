#ifndef CUDA_LINT_CHECKS_RULES_LAUNCH_EXTENTS_H
#define CUDA_LINT_CHECKS_RULES_LAUNCH_EXTENTS_H

#include "llvm/Support/MathExtras.h"

namespace cudalint {

using Extents = std::array<Value, 3>;

/// The product of the extents that are known.
inline uint64_t leastCount(const Extents &Along) {
  uint64_t Count = 1;
  for (const Value &Each : Along)
    Count =
        llvm::SaturatingMultiply<uint64_t>(Count, Each.constant().value_or(1));
  return Count;
}

/// The first axis that is known to pass its limit.
inline std::optional<unsigned> axisPast(const Extents &Along,
                                        const Dim &Limits) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Along[Axis].constant() > Limits[Axis])
      return Axis;
  return std::nullopt;
}

/// The block is a count of elements over the grid's size, rounded up: what
/// should have been the grid.
inline bool areSwapped(const host::Launch &Launched) {
  const Division *Divided = Launched.Block[0]->Divided;
  const std::optional<int64_t> Grid = Launched.Grid[0].constant();
  if (!Divided || !Grid || !Divided->Divisor->is(*Grid) ||
      leastCount(Launched.Grid) > MaxBlockSize)
    return false;
  const bool SuitsBlock = *Grid >= 2L * WarpSize && *Grid % WarpSize == 0;
  if (const std::optional<int64_t> Block = Launched.Block[0].constant())
    return leastCount(Launched.Block) > MaxBlockSize ||
           (SuitsBlock && *Block % WarpSize != 0);
  return SuitsBlock && Polynomial(Divided->Dividend).offset() == *Grid - 1;
}

} // namespace cudalint

#endif
