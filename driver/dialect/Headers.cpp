#include "driver/dialect/Headers.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

llvm::ArrayRef<DialectHeader> dialectHeaders() {
  static constexpr DialectHeader Headers[] = {
#include "DialectHeaders.inc"
      // Gone from the toolkit; what they declared comes with the runtime.
      {"cuda_surface_types.h", ""},      {"cuda_texture_types.h", ""},
      {"sm_11_atomic_functions.h", ""},  {"sm_12_atomic_functions.h", ""},
      {"sm_13_double_functions.h", ""},  {"surface_functions.h", ""},
      {"texture_fetch_functions.h", ""},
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
