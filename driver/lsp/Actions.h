#ifndef CUDA_LINT_DRIVER_LSP_ACTIONS_H
#define CUDA_LINT_DRIVER_LSP_ACTIONS_H

#include "driver/lsp/Client.h"

namespace cudalint::editor {

/// For each finding, its fix if it has one and a comment that silences it.
/// Fixable are the findings of the file's present text that have a fix.
llvm::json::Value codeActions(const Document &File,
                              llvm::ArrayRef<RatedFinding> Findings,
                              llvm::ArrayRef<Record> Fixable,
                              const Client &Editor);

} // namespace cudalint::editor

#endif
