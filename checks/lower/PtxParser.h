#ifndef CUDA_LINT_CHECKS_LOWER_PTXPARSER_H
#define CUDA_LINT_CHECKS_LOWER_PTXPARSER_H

#include "checks/ir/Ptx.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cudalint::lower {

/// Reads the text of an asm statement that has so many operands. Empty if it is
/// no sequence of whole PTX statements.
std::optional<std::vector<ir::PtxStatement>> parsePtx(llvm::StringRef Text,
                                                      unsigned Arguments);

} // namespace cudalint::lower

#endif
