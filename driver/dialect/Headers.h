#ifndef CUDA_LINT_DRIVER_DIALECT_HEADERS_H
#define CUDA_LINT_DRIVER_DIALECT_HEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct DialectHeader {
  llvm::StringLiteral Name, Text;
};

/// The files of driver/dialect/include, which are built into the program.
llvm::ArrayRef<DialectHeader> dialectHeaders();

/// Where the parser sees them. No such folder exists on disk.
inline constexpr llvm::StringLiteral DialectFolder = "/<cuda-lint>";

/// Their folder beside an exported database.
inline constexpr llvm::StringLiteral ExportedDialectFolder =
    "cuda-lint-include";

bool isDialectHeader(llvm::StringRef Name);

/// The Clang whose libraries the program runs on. It is never started, and
/// need not exist; its path leads to stddef.h and the other built-in headers.
llvm::StringRef clangProgram();

} // namespace cudalint

#endif
