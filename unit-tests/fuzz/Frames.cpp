// The bytes that an editor sends to the language server.

#include "driver/lsp/Frames.h"
#include "unit-tests/fuzz/Fuzz.h"
#include <vector>

using namespace cudalint;
using namespace llvm;

/// Each message's content or error.
static std::vector<std::string> readInPieces(StringRef Bytes, size_t Piece) {
  std::vector<std::string> All;
  editor::Frames Incoming;
  for (; !Bytes.empty(); Bytes = Bytes.substr(Piece))
    for (Incoming.append(Bytes.take_front(Piece));;) {
      Expected<std::optional<std::string>> Next = Incoming.next();
      if (Next && !*Next)
        break;
      All.push_back(Next ? **Next : toString(Next.takeError()));
    }
  return All;
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Bytes(Data, Data + Size);
  const std::vector<std::string> AtOnce = readInPieces(Bytes, Size);
  for (const size_t Piece : {1, 7})
    require(readInPieces(Bytes, Piece) == AtOnce,
            "it does not matter how the bytes arrive");
  return 0;
}
