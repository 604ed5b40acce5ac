#include "driver/lsp/Lines.h"
#include "driver/support/Files.h"
#include "driver/support/Text.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cudalint::editor {

static int codeUnits(StringRef Bytes) {
  SmallVector<UTF16, 128> Units;
  convertUTF8ToUTF16String(utf8(Bytes), Units);
  return Units.size();
}

Lines::Lines(StringRef Text) : Text(Text) {
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && !Text.substr(At + 1).starts_with("\n")))
      Starts.push_back(At + 1);
}

StringRef Lines::line(size_t Index) const {
  const size_t Start = Index < Starts.size() ? Starts[Index] : Text.size();
  return Text.slice(Start, Text.find_first_of("\r\n", Start));
}

lsp::Position Lines::positionOf(size_t Offset) const {
  const int Line = upper_bound(Starts, Offset) - Starts.begin() - 1;
  return {Line, codeUnits(line(Line).take_front(Offset - Starts[Line]))};
}

size_t Lines::offsetOf(lsp::Position At) const {
  StringRef Rest = line(At.line);
  for (int Left = At.character; Left > 0 && !Rest.empty();) {
    const StringRef Character = Rest.take_front(getNumBytesForUTF8(Rest[0]));
    Left -= codeUnits(Character);
    Rest = Rest.drop_front(Character.size());
  }
  return Rest.begin() - Text.begin();
}

size_t Lines::offsetOf(unsigned Line, unsigned Column) const {
  StringRef Rest = line(Line - 1);
  if (Line == 1)
    Rest.consume_front(ByteOrderMark);
  return Rest.take_front(Column - 1).end() - Text.begin();
}

lsp::Range rangeOfQuoted(const Place &At) {
  const auto PositionOf = [&](unsigned Column) {
    const StringRef Before =
        StringRef(At.Source).take_front(Column - 1 - At.SkippedBytes);
    return lsp::Position(At.Line - 1, At.SkippedCharacters + codeUnits(Before));
  };
  return {PositionOf(At.Column), PositionOf(At.EndColumn)};
}

} // namespace cudalint::editor
