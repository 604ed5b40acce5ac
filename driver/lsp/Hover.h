#ifndef CUDA_LINT_DRIVER_LSP_HOVER_H
#define CUDA_LINT_DRIVER_LSP_HOVER_H

#include "driver/lsp/Client.h"

namespace cudalint::editor {

/// The pages of the rules that report that position. Null if none does.
llvm::json::Value hoverOnFindings(const Document &File, llvm::lsp::Position At,
                                  llvm::ArrayRef<RatedFinding> Findings);

/// The identifier there, as a part of the file's text. It may be empty.
llvm::StringRef nameAt(const Document &File, llvm::lsp::Position At);

/// Notes are what the roots know of the pointer. Null if there are none.
llvm::json::Value hoverOnPointer(llvm::ArrayRef<Remark> Notes,
                                 const std::string &Path, llvm::lsp::Range Name,
                                 const Client &Editor);

} // namespace cudalint::editor

#endif
