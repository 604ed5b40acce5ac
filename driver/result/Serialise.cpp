#include "driver/result/Serialise.h"

using namespace llvm;

namespace cudalint {

std::string serialise(const FileResult &Result) {
  return formatv("{0}", pack(Result));
}

std::optional<FileResult> deserialise(StringRef Text) {
  const auto Json = expectedToOptional(json::parse(Text));
  FileResult Result;
  if (!Json || !unpack(*Json, Result))
    return std::nullopt;
  return Result;
}

} // namespace cudalint
