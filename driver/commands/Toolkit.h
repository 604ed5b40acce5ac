#ifndef CUDA_LINT_DRIVER_COMMANDS_TOOLKIT_H
#define CUDA_LINT_DRIVER_COMMANDS_TOOLKIT_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint {

struct CompileSettings;

/// The CUDA headers. Nothing else of a toolkit is needed.
struct Toolkit {
  /// The folder of cuda_runtime.h, with no symbolic links.
  std::string Include;
  unsigned Major = 0, Minor = 0;
  /// The rest of the headers, where NVIDIA's wheels keep them apart.
  std::vector<std::string> MoreFolders;
};

/// Tries --cuda-path, the command, the environment, PATH, the usual places,
/// and NVIDIA's wheels.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef CudaPath,
                                    const CompileSettings &Command);

} // namespace cudalint

#endif
