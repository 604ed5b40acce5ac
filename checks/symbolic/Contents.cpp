#include "checks/symbolic/Contents.h"

namespace cudalint::symbolic {

static int64_t clamped(Number Value) {
  return std::clamp<Number>(Value, INT64_MIN / 2, Unbounded);
}

static int64_t endOf(Number Start, int64_t Size) {
  return Size == Unbounded ? Unbounded : clamped(Start + Size);
}

Region Region::at(const Value &Address, int64_t Size) {
  const Range Offsets = Address.Is->Bounds;
  if (Address.Is->isFixed() && Size != Unbounded)
    return between(clamped(Offsets.Low), endOf(Offsets.Low, Size));
  const int64_t Low = Offsets.Low < Address->High
                          ? std::max(Address->Low, clamped(Offsets.Low))
                          : Address->Low;
  if (Size == Unbounded)
    return between(Low, Address->High);
  return {Address.Is, Size, Low,
          std::max(endOf(Low, Size),
                   std::min(Address->High, endOf(Offsets.High, Size)))};
}

bool Region::isApartFrom(const Region &Other) const {
  if (High <= Other.Low || Other.High <= Low)
    return true;
  const Number Distance = minus(Other.start(), start());
  return Offset && isKnown(Distance) &&
         (Distance >= Size || -Distance >= Other.Size);
}

bool Region::covers(const Region &Other) const {
  if (!Offset)
    return Low <= Other.Low && Other.High <= High;
  const Number Distance = minus(Other.start(), start());
  return isKnown(Distance) && Distance >= 0 && Distance + Other.Size <= Size;
}

const Cell *Contents::latest(const Region &Where) const {
  for (const Cell &Each : llvm::reverse(Cells))
    if (!Each.Where.isApartFrom(Where))
      return &Each;
  return nullptr;
}

void Contents::write(const Cell &Written) {
  llvm::erase_if(
      Cells, [&](const Cell &Old) { return Written.Where.covers(Old.Where); });
  Cells.push_back(Written);
}

void Contents::addOwn(const Contents &Other,
                      llvm::SmallVectorImpl<const Cell *> &Found) const {
  // Stamps only grow, so both lists are sorted.
  const Cell *Twin = Other.Cells.begin();
  for (const Cell &Each : Cells) {
    while (Twin != Other.Cells.end() && Twin->Stamp < Each.Stamp)
      ++Twin;
    if (Twin == Other.Cells.end() || Twin->Stamp != Each.Stamp)
      Found.push_back(&Each);
  }
}

} // namespace cudalint::symbolic
