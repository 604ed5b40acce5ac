#include "checks/config/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudalint {

Expected<std::string> readText(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read '" + Path +
                             "': " + Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}) || Text.contains('\0'))
    return createStringError("'" + Path +
                             "' is in UTF-16 or is not text; save it as UTF-8");
  Text.consume_front("\xEF\xBB\xBF");
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string suggest(StringRef Typed, ArrayRef<StringRef> Known) {
  const unsigned TooFar = 3 + Typed.size() / 4;
  const auto Distance = [&](StringRef Word) {
    if (Typed.size() > 4 && Word.contains_insensitive(Typed))
      return TooFar - 1;
    return Typed.edit_distance_insensitive(Word, true, TooFar);
  };
  const auto *Best = min_element(Known, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
  if (Best == Known.end() || Distance(*Best) >= TooFar)
    return "";
  return ("; did you mean '" + *Best + "'?").str();
}

Expected<unsigned> choose(StringRef What, StringRef Typed,
                          ArrayRef<StringRef> Known) {
  if (const auto *Found = find(Known, Typed); Found != Known.end())
    return Found - Known.begin();
  const std::string Hint = suggest(Typed, Known);
  return createStringError(
      "unknown " + What + " '" + Typed + "'" +
      (Hint.empty() ? "; use one of " + join(Known, ", ") : Hint));
}

} // namespace cudalint
