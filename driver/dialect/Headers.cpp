#include "driver/dialect/Headers.h"

namespace cudalint {

llvm::ArrayRef<DialectHeader> dialectHeaders() {
  static constexpr DialectHeader Headers[] = {
#include "DialectHeaders.inc"
  };
  return Headers;
}

llvm::StringRef clangProgram() { return CUDA_LINT_CLANG; }

} // namespace cudalint
