#ifndef CUDA_LINT_CHECKS_ANALYSIS_DEVICE_LOCALS_H
#define CUDA_LINT_CHECKS_ANALYSIS_DEVICE_LOCALS_H

#include "checks/analysis/device/Trace.h"
#include "llvm/ADT/SmallVector.h"

namespace cudalint::device {

/// Some bytes of a thread's own memory.
struct Slot {
  Region *In = nullptr;
  int64_t Offset = 0, Size = 0;
};

/// The contents of local variables. Both arms of a branch run one after the
/// other, so a store holds only for the threads on its path.
class Locals {
public:
  struct Change {
    Slot Where;
    const Term *Before = nullptr;
  };

  explicit Locals(Trace &Run) : Run(Run) {}

  const Term *load(Slot From, const Path *When);
  void store(Slot To, const Term *Value, const Path *When);
  void copy(Slot To, Slot From, const Path *When);
  /// The regions that pointers held in this one lead to.
  llvm::SmallVector<Region *> pointees(const Region &In);

  /// Every store so far.
  const std::vector<Change> &changes() const { return Changes; }

private:
  struct Layer {
    const Path *When;
    const Term *Value;
  };
  struct Cell {
    int64_t Offset, Size;
    /// Each layer's path lies under that of the one before.
    llvm::SmallVector<Layer, 2> Layers;
    int64_t end() const { return Offset + Size; }
  };
  using Cells = llvm::SmallVector<Cell, 1>;

  Cells &cells(const Region &In);
  const Term *settle(Cell &Content, const Path *When);
  void split(Cells &All, int64_t At);

  Trace &Run;
  /// By region, each sorted by offset.
  std::deque<Cells> Contents;
  std::vector<Change> Changes;
};

} // namespace cudalint::device

#endif
