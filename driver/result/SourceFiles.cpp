#include "driver/result/SourceFiles.h"
#include "driver/support/Files.h"

using namespace llvm;

namespace cudalint {

const std::string &SourceFiles::text(const std::string &Path) {
  const auto [Known, IsNew] = Texts.try_emplace(Path);
  if (IsNew && HasCheckout)
    Known->second = expectedToOptional(readFile(Path)).value_or("");
  return Known->second;
}

} // namespace cudalint
