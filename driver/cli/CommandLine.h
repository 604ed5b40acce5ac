#ifndef CUDA_LINT_DRIVER_CLI_COMMANDLINE_H
#define CUDA_LINT_DRIVER_CLI_COMMANDLINE_H

#include "driver/run/Options.h"

namespace cudalint {

llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Words);

void printHelp(llvm::raw_ostream &Out);
void printManPage(llvm::raw_ostream &Out);

} // namespace cudalint

#endif
