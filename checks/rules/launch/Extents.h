#ifndef CUDA_LINT_CHECKS_RULES_LAUNCH_EXTENTS_H
#define CUDA_LINT_CHECKS_RULES_LAUNCH_EXTENTS_H

#include "checks/analysis/device/Limits.h"
#include "checks/analysis/host/Launch.h"
#include "llvm/Support/MathExtras.h"

namespace cudalint {

using Extents = std::array<host::Value, 3>;

/// The product of the extents that are known.
inline uint64_t leastCount(const Extents &Along) {
  uint64_t Count = 1;
  for (const host::Value &Each : Along)
    Count =
        llvm::SaturatingMultiply<uint64_t>(Count, Each.constant().value_or(1));
  return Count;
}

/// The first axis that is known to pass its limit.
inline std::optional<unsigned> axisPast(const Extents &Along,
                                        const device::Dim &Limits) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Along[Axis].constant() > Limits[Axis])
      return Axis;
  return std::nullopt;
}

/// The block is a count of elements over the grid's size, rounded up: what
/// should have been the grid.
inline bool areSwapped(const host::Launch &Made) {
  const host::Division *Divided = Made.Block[0].Divided;
  const std::optional<int64_t> Grid = Made.Grid[0].constant();
  if (!Divided || !Grid || !(Divided->Divisor == *Grid) ||
      leastCount(Made.Grid) > device::MaxBlockSize)
    return false;
  const bool SuitsBlock =
      *Grid >= 2L * device::WarpSize && *Grid % device::WarpSize == 0;
  if (const std::optional<int64_t> Block = Made.Block[0].constant())
    return leastCount(Made.Block) > device::MaxBlockSize ||
           (SuitsBlock && *Block % device::WarpSize != 0);
  return SuitsBlock && Divided->Dividend.offset() == *Grid - 1;
}

} // namespace cudalint

#endif
