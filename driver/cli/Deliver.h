#ifndef CUDA_LINT_DRIVER_CLI_DELIVER_H
#define CUDA_LINT_DRIVER_CLI_DELIVER_H

#include "driver/gate/Verdict.h"
#include "driver/run/Options.h"
#include "llvm/Support/JSON.h"

namespace cudalint {

bool showsProgress(const Options &Given);

/// To the file after -o, or else to standard output.
llvm::Error emit(const Options &Given, llvm::StringRef Text);

/// Shard, if not null, joins a JSON report.
std::string render(const Options &Given, const Verdict &Result,
                   llvm::json::Value Shard);

/// Updates the baseline if asked to, and prints the summary.
llvm::Expected<ExitStatus> conclude(const Options &Given, const Survey &Seen,
                                    Verdict Result);

} // namespace cudalint

#endif
