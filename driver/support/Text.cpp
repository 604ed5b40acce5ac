#include "driver/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudalint {

std::string utf8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

std::string printable(StringRef Bytes) {
  std::string Text;
  for (const UTF8 *Next = Bytes.bytes_begin(); Next != Bytes.bytes_end();) {
    const UTF8 *Start = Next;
    UTF32 Code = 0;
    if (convertUTF8Sequence(&Next, Bytes.bytes_end(), &Code,
                            strictConversion) != conversionOK) {
      Text += "<" + utohexstr(*Start) + ">";
      Next = Start + 1;
    } else if (sys::unicode::isPrintable(Code)) {
      Text.append(Start, Next);
    } else {
      Text += "<U+" + utohexstr(Code, false, Code > 0xFFFF ? 0 : 4) + ">";
    }
  }
  return Text;
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace cudalint
