// Source code on the HTML page.

#ifndef CUDA_LINT_DRIVER_REPORT_LISTING_H
#define CUDA_LINT_DRIVER_REPORT_LISTING_H

#include "driver/gate/Verdict.h"

namespace cudalint {

void writeSourceLine(const Place &At, llvm::raw_ostream &Out);

/// The numbered steps, each beside its line, with the lines around them.
void writeFlow(const Verdict &Result, llvm::ArrayRef<FlowStep> Flow,
               llvm::raw_ostream &Out);

} // namespace cudalint

#endif
