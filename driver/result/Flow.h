#ifndef CUDA_LINT_DRIVER_RESULT_FLOW_H
#define CUDA_LINT_DRIVER_RESULT_FLOW_H

#include "checks/rules/Finding.h"
#include "driver/result/FileResult.h"

namespace cudalint {

/// Gives a place in the IR, and the name of the function that it lies in.
using Locator =
    llvm::function_ref<std::pair<Place, llvm::StringRef>(ir::Location)>;

/// A finding's notes, calls and branches, and the finding itself, in the order
/// of execution. Empty if there is only the finding.
std::vector<FlowStep> flowOf(const Finding &Found, Locator Locate);

} // namespace cudalint

#endif
