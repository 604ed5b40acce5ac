#ifndef CUDA_LINT_CHECKS_MODELS_PTX_H
#define CUDA_LINT_CHECKS_MODELS_PTX_H

#include "llvm/ADT/StringRef.h"

namespace cudalint::api {

/// tables/Ptx.def lists the instructions of each.
enum class PtxEffect : uint8_t {
  Unknown,
  /// It gives unknown results, and touches no memory that is followed.
  Harmless,
  Branch,
  Exit,
  Trap,

  Move,
  Convert,
  Integer,
  Compare,
  Select,
  /// A pure function of its operands that is not modelled.
  Compute,

  Load,
  Store,
  Atomic,
  Reduce,
  LoadMatrix,
  StoreMatrix,
  MapAddress,

  WarpCompute,
  Shuffle,
  Vote,
  WarpOperation,
  Elect,

  BarrierSync,
  BarrierArrive,
  BarrierReduce,
  ClusterArrive,
  ClusterWait,
  AwaitGrid,
  Copy,
  BulkCopy,
  GroupMultiply,
  Commit,
  WaitGroups,
  MbarrierInit,
  MbarrierArrive,
  MbarrierExpect,
  MbarrierWait,
  CopyArrive,
  MultiplyArrive,
};

struct PtxType {
  enum Kind { None, Signed, Unsigned, Float, Predicate } Is = None;
  unsigned Bits = 0;

  bool isInteger() const { return Is == Signed || Is == Unsigned; }
};

/// An instruction's name with its modifiers, as in "ld.shared.v2.u32".
class Mnemonic {
public:
  explicit Mnemonic(llvm::StringRef Text = "") : Text(Text) {}

  PtxEffect effect() const;
  llvm::StringRef opcode() const { return Text.split('.').first; }
  /// "shared" also stands for "shared::cta".
  bool has(llvm::StringRef Modifier) const;
  /// Counting from the first that is written.
  PtxType type(unsigned Index = 0) const;
  /// The number in a modifier such as "v4" or "x2", or else 1.
  unsigned count(char Letter) const;
  /// For a copy: whether the first state space, its destination's, is shared.
  bool writesShared() const;

private:
  llvm::StringRef Text;
};

} // namespace cudalint::api

#endif
