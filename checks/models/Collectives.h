#ifndef CUDA_LINT_CHECKS_MODELS_COLLECTIVES_H
#define CUDA_LINT_CHECKS_MODELS_COLLECTIVES_H

#include "checks/ir/TypeRef.h"
#include "checks/models/Hardware.h"

namespace cudalint::api {

/// The contract of one of CUB's block-wide or warp-wide classes.
struct Collective {
  enum Extent { None, Warp, Block } Over = None;
  /// The block that it is instantiated for.
  Dim Threads{1, 1, 1};
  /// If not, each thread works alone, as in a direct load.
  bool Communicates = true;
  /// Only the first thread gets the result.
  bool Reduces = false;
};

Collective collectiveOf(ir::TypeRef Class);

/// Whether a parameter tells a reduction how many threads have an input.
bool countsValidThreads(const ir::Local &Parameter);

/// The part of a matrix that a WMMA fragment holds, as it lies in memory.
struct FragmentShape {
  int64_t Lines = 0, Length = 0;
};

/// An accumulator's layout is given at run time. All zeros if it is not known.
FragmentShape shapeOfFragment(ir::TypeRef Fragment,
                              std::optional<int64_t> Layout);

} // namespace cudalint::api

#endif
