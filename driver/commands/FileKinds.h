#ifndef CUDA_LINT_DRIVER_COMMANDS_FILEKINDS_H
#define CUDA_LINT_DRIVER_COMMANDS_FILEKINDS_H

#include "driver/commands/Translate.h"

namespace cudalint {

/// Empty for a header, or for a file that is no source code.
std::optional<Language> languageOfName(llvm::StringRef File);
bool isHeaderName(llvm::StringRef File);
bool isPythonName(llvm::StringRef File);

} // namespace cudalint

#endif
