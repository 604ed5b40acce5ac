#include "driver/dialect/Headers.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

llvm::ArrayRef<DialectHeader> dialectHeaders() {
  static constexpr DialectHeader Headers[] = {
#include "DialectHeaders.inc"
  };
  return Headers;
}

bool isDialectHeader(llvm::StringRef Name) {
  return llvm::any_of(dialectHeaders(), [&](const DialectHeader &Header) {
    return Header.Name == Name;
  });
}

llvm::StringRef clangProgram() { return CUDA_LINT_CLANG; }

} // namespace cudalint
