#ifndef CUDA_LINT_DRIVER_RUN_LOWERUNIT_H
#define CUDA_LINT_DRIVER_RUN_LOWERUNIT_H

#include "driver/run/Codebase.h"

namespace cudalint {

/// Parses the unit, runs the syntax rules on each tree and lowers it. This runs
/// in a worker process. It sets Result, Hash, Code and Root.
LoweredUnit lowerUnit(const Job &Work, ParseOptions Parsing);

} // namespace cudalint

#endif
