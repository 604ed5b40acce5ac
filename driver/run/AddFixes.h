#ifndef CUDA_LINT_DRIVER_RUN_ADDFIXES_H
#define CUDA_LINT_DRIVER_RUN_ADDFIXES_H

#include "driver/run/LinkedCode.h"

namespace cudalint {

/// Gives a fix to each finding that has one right repair. Fixes come from the
/// syntax, so the units that hold such findings are parsed again, unless shards
/// brought their repairs. False if one of those parses failed.
bool addFixes(Codebase &Code, const LinkedCode &Linked, Workspace &Shared,
              llvm::MutableArrayRef<FileResult> Files);

} // namespace cudalint

#endif
