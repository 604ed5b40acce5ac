#include "driver/lsp/Hover.h"
#include "driver/report/RulePages.h"
#include "driver/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudalint::editor {

constexpr size_t MostNotes = 12;

static json::Value hoverOf(lsp::Range Where, StringRef Markdown) {
  lsp::Hover Result(Where);
  Result.contents.value = utf8(Markdown);
  return Result;
}

json::Value hoverOnFindings(const Document &File, lsp::Position At,
                            ArrayRef<RatedFinding> Findings) {
  std::set<StringRef> Rules;
  lsp::Range Where;
  for (const RatedFinding &Each : Findings)
    if (const lsp::Range Marked = File.rangeOf(Each.Found.At);
        Marked.contains(At)) {
      Rules.insert(Each.Found.Rule);
      Where = Marked;
    }
  std::vector<std::string> Pages;
  Pages.reserve(Rules.size());
  for (const StringRef Rule : Rules)
    Pages.push_back(
        withoutRelativeLinks(expectedToOptional(rulePage(Rule))
                                 .value_or(("# " + Rule + "\n\nReports " +
                                            describeRule(Rule).Summary + ".\n")
                                               .str())));
  return Pages.empty() ? nullptr : hoverOf(Where, join(Pages, "\n"));
}

StringRef nameAt(const Document &File, lsp::Position At) {
  const auto IsInName = [](char Byte) {
    return isAlnum(Byte) || Byte == '_' || !isASCII(Byte);
  };
  const StringRef Text = File.text();
  size_t Begin = File.lines().offsetOf(At);
  const size_t End = Begin + Text.drop_front(Begin).take_while(IsInName).size();
  if (Begin == End)
    return "";
  while (Begin > 0 && IsInName(Text[Begin - 1]))
    --Begin;
  return isDigit(Text[Begin]) ? "" : Text.slice(Begin, End);
}

/// The user's code and file names must not turn into markup.
static std::string escaped(StringRef Text) {
  std::string Markdown;
  for (const char Byte : printable(Text)) {
    if (StringRef("\\`*_[]<>&~|$").contains(Byte))
      Markdown += '\\';
    Markdown += Byte;
  }
  return Markdown;
}

json::Value hoverOnPointer(ArrayRef<Remark> Notes, const std::string &Path,
                           lsp::Range Name, const Client &Editor) {
  std::vector<std::string> Items;
  for (const Remark &Each : Notes) {
    std::string Item = "- " + escaped(Each.Text);
    if (Each.At.File != Path || int(Each.At.Line) != Name.start.line + 1 ||
        StringRef(Each.Text).ends_with("here"))
      Item += formatv(": [{0}:{1}]({2}#L{1})",
                      escaped(sys::path::filename(Each.At.File)), Each.At.Line,
                      Editor.uriOf(Each.At.File).uri());
    if (is_contained(Items, Item))
      continue;
    if (Items.size() == MostNotes) {
      Items.emplace_back("- and more");
      break;
    }
    Items.push_back(std::move(Item));
  }
  return Items.empty() ? nullptr : hoverOf(Name, join(Items, "\n"));
}

} // namespace cudalint::editor
