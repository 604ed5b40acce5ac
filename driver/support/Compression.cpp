#include "driver/support/Compression.h"
#include "driver/support/Serialise.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

static_assert(LLVM_ENABLE_ZSTD, "cuda-lint needs an LLVM that has zstd");

std::string compressed(StringRef Bytes) {
  SmallVector<uint8_t, 0> Small;
  compression::zstd::compress(arrayRefFromStringRef(Bytes), Small,
                              compression::zstd::BestSpeedCompression);
  const std::string Body = pack(Bytes.size()) + toStringRef(Small).str();
  return pack(xxh3_64bits(Body)) + Body;
}

std::optional<std::string> decompressed(StringRef Bytes) {
  uint64_t Checksum = 0;
  size_t Size = 0;
  if (!unpackFrom(Bytes, Checksum) || Checksum != xxh3_64bits(Bytes) ||
      !unpackFrom(Bytes, Size) || Size > UINT32_MAX)
    return std::nullopt;
  std::string Whole(Size, 0);
  if (errorToBool(compression::zstd::decompress(
          arrayRefFromStringRef(Bytes),
          reinterpret_cast<uint8_t *>(Whole.data()), Size)))
    return std::nullopt;
  return Whole;
}

} // namespace cudalint
