#ifndef CUDA_LINT_DRIVER_RUN_EXECUTE_H
#define CUDA_LINT_DRIVER_RUN_EXECUTE_H

#include "driver/run/Analyse.h"
#include "driver/run/LinkedCode.h"

namespace cudalint {

/// Runs the roots of every program in workers, wave by wave, and adds what they
/// find to Result. False if a root failed or was left out.
bool execute(Codebase &Code, const LinkedCode &Linked,
             const AnalysisOptions &Asked, Workspace &Shared, Analysed &Result);

} // namespace cudalint

#endif
