#include "checks/analysis/host/Contents.h"
#include "checks/analysis/host/Path.h"
#include "llvm/Support/MathExtras.h"

namespace cudalint::host {

static int64_t endOf(int64_t Start, int64_t Size) {
  int64_t End = 0;
  return Size == Unbounded || llvm::AddOverflow(Start, Size, End) ? Unbounded
                                                                  : End;
}

Region Region::at(const Value &Address, int64_t Size) {
  const Integer &Offset = Address.Amount;
  if (Offset.constant() && Size != Unbounded)
    return {Offset, Size, Offset.offset(), endOf(Offset.offset(), Size)};
  int64_t Low = Address.Low;
  if (onlyCountsUp(Offset) && Offset.offset() < Address.High)
    Low = std::max(Low, Offset.offset());
  if (Size != Unbounded)
    return {Offset, Size, Low, Address.High};
  return {Low, Address.High == Unbounded ? Unbounded : Address.High - Low, Low,
          Address.High};
}

bool Region::isApartFrom(const Region &Other) const {
  if (High <= Other.Low || Other.High <= Low)
    return true;
  return Offset.shape() == Other.Offset.shape() &&
         (endOf(Offset.offset(), Size) <= Other.Offset.offset() ||
          endOf(Other.Offset.offset(), Other.Size) <= Offset.offset());
}

bool Region::covers(const Region &Other) const {
  if (Offset.constant())
    return Low <= Other.Low && Other.High <= High;
  return Offset.shape() == Other.Offset.shape() &&
         Offset.offset() <= Other.Offset.offset() &&
         endOf(Other.Offset.offset(), Other.Size) <=
             endOf(Offset.offset(), Size);
}

Reading Contents::read(const Region &Where) const {
  for (const Cell &Each : llvm::reverse(Cells)) {
    if (Each.Where.isApartFrom(Where))
      continue;
    const bool Whole =
        Each.Uniform ? Each.Where.covers(Where) : Each.Where == Where;
    const uint64_t Identity =
        mix(Each.Stamp, mix(Where.Offset.shape(),
                            Where.Offset.offset() - Each.Shift.offset()));
    return {Whole ? Each.Holds : Value(), Identity, Each.Lost || !Whole};
  }
  return {Value(), Where.Offset.hash(), true};
}

void Contents::write(Cell Written) {
  llvm::erase_if(
      Cells, [&](const Cell &Old) { return Written.Where.covers(Old.Where); });
  Cells.push_back(std::move(Written));
}

} // namespace cudalint::host
