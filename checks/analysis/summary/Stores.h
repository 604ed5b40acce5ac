#ifndef CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_STORES_H
#define CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_STORES_H

#include "checks/analysis/Callees.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

/// All that a unit's code puts into its holders: its pointer variables and
/// fields, and the results of its functions.
struct Stores {
  struct Holder {
    /// Values, and calls of allocators that were given its address.
    llvm::SmallVector<const clang::Expr *, 2> Sources;
    /// It may be changed in a way that Sources does not show.
    bool Spoiled = false;
    bool Loaded = false;
  };
  llvm::MapVector<const clang::ValueDecl *, Holder> Holders;
  /// Memory from malloc and new may be pinned afterwards.
  bool RegistersHostMemory = false;
};

Stores findStores(const Program &Code, Callees &Known);

/// The pointer variable or field that an lvalue names, or null.
const clang::ValueDecl *holderOf(const clang::Expr &Lvalue);

} // namespace cudalint

#endif
