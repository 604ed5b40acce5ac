#include "driver/lsp/Frames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LSP/Protocol.h"

using namespace llvm;

namespace cudalint::editor {

constexpr StringLiteral LengthField = "Content-Length:", HeaderEnd = "\r\n\r\n";

void Frames::append(StringRef Bytes) {
  const size_t Discarded = std::min(ToDiscard, Bytes.size());
  ToDiscard -= Discarded;
  Buffer += Bytes.drop_front(Discarded);
}

void Frames::resynchronise() {
  const size_t Start = StringRef(Buffer).find_insensitive(LengthField);
  IsLost = Start == StringRef::npos;
  // The field's name may have come only in part.
  Buffer.erase(0, IsLost ? Buffer.size() -
                               std::min(Buffer.size(), LengthField.size())
                         : Start);
}

Error Frames::readHeader() {
  const StringRef Near = StringRef(Buffer).take_front(MostHeaderBytes);
  const size_t End = Near.find(HeaderEnd);
  if (End == StringRef::npos && Near.size() < MostHeaderBytes)
    return Error::success();
  std::optional<size_t> Stated;
  for (StringRef Line : split(Near.take_front(End), "\r\n"))
    if (size_t Number = 0; Line.consume_front_insensitive(LengthField) &&
                           to_integer(Line.trim(), Number, 10))
      Stated = Number;
  if (End == StringRef::npos || !Stated) {
    // Stray bytes may stand before a good header, so little is dropped.
    Buffer.erase(0, 1);
    IsLost = true;
    return make_error<lsp::LSPError>("a message needs a header of at most " +
                                         utostr(MostHeaderBytes) +
                                         " bytes, with a Content-Length",
                                     lsp::ErrorCode::ParseError);
  }
  Buffer.erase(0, End + HeaderEnd.size());
  if (*Stated <= MostMebibytes << 20) {
    Length = Stated;
    return Error::success();
  }
  ToDiscard = *Stated;
  append(std::exchange(Buffer, ""));
  return make_error<lsp::LSPError>("the message is longer than the limit of " +
                                       utostr(MostMebibytes) + " MiB",
                                   lsp::ErrorCode::InvalidRequest);
}

Expected<std::optional<std::string>> Frames::next() {
  if (IsLost)
    resynchronise();
  if (!IsLost && !Length)
    if (Error Problem = readHeader())
      return Problem;
  if (!Length || Buffer.size() < *Length)
    return std::nullopt;
  std::string Content = Buffer.substr(0, *Length);
  Buffer.erase(0, *Length);
  Length.reset();
  return Content;
}

} // namespace cudalint::editor
