#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_CONTENTS_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_CONTENTS_H

#include "checks/analysis/host/Value.h"

namespace cudalint::host {

/// Bytes of an object, which lie between Low and High whatever Offset is.
struct Region {
  Integer Offset;
  int64_t Size = Unbounded;
  int64_t Low = 0, High = Unbounded;

  /// The bytes at a pointer; without a size, all that it may reach.
  static Region at(const Value &Address, int64_t Size = Unbounded);
  bool isApartFrom(const Region &Other) const;
  bool covers(const Region &Other) const;
  bool operator==(const Region &Other) const {
    return Size == Other.Size && Offset == Other.Offset;
  }
};

struct Cell {
  Region Where;
  Value Holds;
  /// Every scalar inside has the value, which is zero or no value at all.
  bool Uniform = false;
  /// Tells one write from another, and names the unknowns that it left.
  uint64_t Stamp = 0;
  /// How far those unknowns were moved by copies.
  Integer Shift;
  /// They were known once, so they are not free inputs.
  bool Lost = false;
};

struct Reading {
  Value Is;
  /// For an unknown: the same for every reading of the same unknown.
  uint64_t Identity = 0;
  bool Lost = false;
};

/// What an object holds, as the list of the writes that may still show.
class Contents {
public:
  Reading read(const Region &Where) const;
  void write(Cell Written);
  /// Oldest first.
  llvm::ArrayRef<Cell> cells() const { return Cells; }

private:
  llvm::SmallVector<Cell, 1> Cells;
};

} // namespace cudalint::host

#endif
