#ifndef CUDA_LINT_DRIVER_COMMANDS_TOOLKIT_H
#define CUDA_LINT_DRIVER_COMMANDS_TOOLKIT_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace cudalint {

struct CompileSettings;

/// The CUDA headers. Nothing else of a toolkit is needed.
struct Toolkit {
  /// The folder of cuda_runtime.h, with no symbolic links.
  std::string Include;
  unsigned Major = 0, Minor = 0;
};

/// Folder is a toolkit's root, a conda environment, or the headers' own folder.
std::optional<Toolkit> toolkitAt(llvm::StringRef Folder);

/// Tries --cuda-path, the command, the environment, PATH and the usual places.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef CudaPath,
                                    const CompileSettings &Command);

} // namespace cudalint

#endif
