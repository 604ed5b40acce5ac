#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_ORIGINS_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_ORIGINS_H

#include "checks/syntax/fixes/Site.h"

namespace cudalint::fixes {

struct Origin {
  /// HeapMemory also stands for the other kinds of pageable host memory.
  api::Resource Kind = api::Resource::None;
  /// The usual function to release it, if it can be released.
  llvm::StringRef ReleasedBy;

  bool operator==(const Origin &) const = default;
};

/// What a pointer or handle holds whenever it is not null, on every path, for
/// every caller and in every build. Empty if the source does not show that.
std::optional<Origin> originOf(const clang::Expr &Pointer, const Site &At);

/// Of `v.data()` or `v[i]` with a std::vector or std::array, the `v`.
const clang::Expr *containerOf(const clang::Expr &Access);

} // namespace cudalint::fixes

#endif
