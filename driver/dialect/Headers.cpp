#include "driver/dialect/Headers.h"
#include "driver/support/Files.h"
#include "driver/support/Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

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

llvm::StringRef clangProgram() {
  static const std::string Program = [] {
    // See packaging/Bundle.cmake.
    const std::string Bundle = installPrefix() + "/lib/cuda-lint";
    return llvm::sys::fs::exists(Bundle + "/lib/clang")
               ? Bundle + "/bin/clang"
               : inFolder(installPrefix(), CUDA_LINT_CLANG);
  }();
  return Program;
}

} // namespace cudalint
