#include "driver/support/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm::sys;

namespace cudalint {

std::string installPrefix() {
  const std::string Program = fs::getMainExecutable("cuda-lint", nullptr);
  return path::parent_path(path::parent_path(Program)).str();
}

} // namespace cudalint
