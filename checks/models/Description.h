#ifndef CUDA_LINT_CHECKS_MODELS_DESCRIPTION_H
#define CUDA_LINT_CHECKS_MODELS_DESCRIPTION_H

#include "checks/models/Api.h"

namespace cudalint::api {

/// Reads the language of the tables and of users' wrappers:
///
///     action [resource] [(role ...)] [option ...]
///
/// Among the roles, `_` and `_name` are Other, a trailing `?` allows null, and
/// a last `...` allows more arguments. `ld=m` is a leading dimension that must
/// reach the argument `_m`; `ld=t?k:m` must reach `_k` if `_t` is not 0.
llvm::Expected<Function> parseDescription(llvm::StringRef Text);

} // namespace cudalint::api

#endif
