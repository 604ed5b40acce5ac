#ifndef CUDA_LINT_DRIVER_SUPPORT_INSTALLATION_H
#define CUDA_LINT_DRIVER_SUPPORT_INSTALLATION_H

#include <string>

namespace cudalint {

/// The folder that holds the running program's bin, lib and share, with no
/// symbolic links.
std::string installPrefix();

} // namespace cudalint

#endif
