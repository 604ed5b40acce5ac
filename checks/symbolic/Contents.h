#ifndef CUDA_LINT_CHECKS_SYMBOLIC_CONTENTS_H
#define CUDA_LINT_CHECKS_SYMBOLIC_CONTENTS_H

#include "checks/symbolic/Value.h"

namespace cudalint::symbolic {

/// Bytes of an object, which lie between Low and High whatever Offset is.
struct Region {
  /// Null if they start at Low.
  const Term *Offset = nullptr;
  int64_t Size = Unbounded;
  int64_t Low = 0, High = Unbounded;

  /// The bytes at a pointer; without a size, all that it may reach.
  static Region at(const Value &Address, int64_t Size = Unbounded);
  static Region between(int64_t Low, int64_t High) {
    return {nullptr, High == Unbounded ? Unbounded : High - Low, Low, High};
  }

  Number start() const { return Offset ? Offset->Fingerprint : Low; }
  bool isApartFrom(const Region &Other) const;
  bool covers(const Region &Other) const;
  bool operator==(const Region &Other) const {
    return Size == Other.Size && start() == Other.start();
  }
};

struct Cell {
  Region Where;
  Value Holds;
  /// Every scalar inside is zero or undefined as Holds is, or else an unknown
  /// of its own, of the same kind as Holds.
  bool Uniform = false;
  /// Tells one write from another.
  uint64_t Stamp = 0;
  /// How far copies have moved a uniform cell.
  int64_t Shift = 0;

  bool isExact() const { return !Uniform && !Where.Offset; }
};

/// What an object holds, as the list of the writes that may still show.
class Contents {
public:
  /// The last write that may touch the bytes, or null.
  const Cell *latest(const Region &Where) const;
  void write(const Cell &Written);
  /// Oldest first.
  llvm::ArrayRef<Cell> cells() const { return Cells; }
  /// The cells that Other lacks.
  void addOwn(const Contents &Other,
              llvm::SmallVectorImpl<const Cell *> &Found) const;

private:
  llvm::SmallVector<Cell, 2> Cells;
};

} // namespace cudalint::symbolic

#endif
