#include "driver/lsp/Document.h"
#include "driver/support/Overlay.h"
#include <algorithm>

using namespace llvm;

namespace cudalint::editor {

void Document::setText(std::string New) {
  const size_t Head = std::ranges::mismatch(Text, New).in1 - Text.begin();
  const size_t Tail = std::mismatch(Text.rbegin(), Text.rend() - Head,
                                    New.rbegin(), New.rend() - Head)
                          .first -
                      Text.rbegin();
  Changes.push_back(
      {Head, Text.size() - Head - Tail, New.size() - Head - Tail});
  Text = std::move(New);
  Now = Lines(Text);
  if (Text == Analysed)
    Changes.clear();
  IsEdited = true;
  IsSaved = false;
}

void Document::markAnalysed() {
  Analysed = Text;
  Before = Lines(Analysed);
  Changes.clear();
  IsEdited = false;
  Trouble.reset();
}

size_t Document::shifted(size_t Offset, bool IsEnd) const {
  for (const Change &Each : Changes)
    // What is typed at either end of a range stays outside it.
    if (Offset >= Each.Offset + Each.Removed &&
        (!IsEnd || Offset > Each.Offset))
      Offset = Offset - Each.Removed + Each.Inserted;
    else
      Offset = std::min(Offset, Each.Offset);
  return Offset;
}

lsp::Range Document::rangeOf(const Place &At) const {
  const size_t Begin = shifted(Before.offsetOf(At.Line, At.Column), false);
  const size_t End = shifted(Before.offsetOf(At.Line, At.EndColumn), true);
  return {Now.positionOf(Begin), Now.positionOf(std::max(Begin, End))};
}

void overlay(const Documents &Open,
             function_ref<bool(const Document &)> TakesPresent) {
  std::map<std::string, std::string> Texts;
  for (const auto &[Path, Each] : Open)
    Texts[Path] = TakesPresent(Each) ? Each.text() : Each.analysedText();
  overlayFiles(Texts);
}

} // namespace cudalint::editor
