#include "driver/lsp/Actions.h"
#include "driver/gate/NoLint.h"
#include "driver/support/Text.h"

using namespace llvm;

namespace cudalint::editor {

// Split, or clang-tidy would obey it in this file.
constexpr StringLiteral Keyword = "NO"
                                  "LINT(";

static lsp::TextEdit silencer(const Document &File, lsp::Position At,
                              const std::string &Rule) {
  const StringRef Line = File.lines().line(At.line);
  const auto Insert = [&](size_t Column, const Twine &Text) {
    const size_t Offset = Line.begin() - File.text().data() + Column;
    return lsp::TextEdit{File.lines().positionOf(Offset), Text.str()};
  };
  if (const size_t List = Line.rfind(Keyword);
      List != StringRef::npos && Line.drop_front(List).contains(')'))
    return Insert(List + Keyword.size(), Rule + ", ");
  // The end of the line may be a continuation, or lie in a raw string.
  if (Line.rtrim().ends_with("\\") || Line.contains("R\""))
    return {At, ("/* " + Keyword + Rule + ") */ ").str()};
  return Insert(Line.rtrim().size(), " // " + Keyword + Rule + ")");
}

static std::vector<lsp::TextEdit> fixOf(const Document &File, lsp::Position At,
                                        StringRef Rule,
                                        ArrayRef<Record> Fixable) {
  const Lines &Text = File.lines();
  const auto *Found = find_if(Fixable, [&](const Record &Each) {
    return Each.Rule == Rule && Text.positionOf(Each.At.Offset) == At;
  });
  std::vector<lsp::TextEdit> Edits;
  if (Found != Fixable.end())
    for (const Edit &Each : Found->Fix)
      Edits.push_back({{Text.positionOf(Each.Offset),
                        Text.positionOf(Each.Offset + Each.OldText.size())},
                       utf8(Each.NewText)});
  return Edits;
}

json::Value codeActions(const Document &File, ArrayRef<RatedFinding> Findings,
                        ArrayRef<Record> Fixable, const Client &Editor) {
  json::Array Actions;
  for (const RatedFinding &Each : Findings) {
    const auto Offer = [&](std::string Title, std::vector<lsp::TextEdit> Edits,
                           bool IsPreferred) {
      lsp::CodeAction Action{std::move(Title), "quickfix"};
      Action.isPreferred = IsPreferred;
      Action.edit.emplace().changes[File.Uri.uri().str()] = std::move(Edits);
      Actions.push_back(Action);
      // LLVM's own type of diagnostic has no code.
      (*Actions.back().getAsObject())["diagnostics"] =
          json::Array{Editor.diagnosticOf(Each)};
    };
    const std::string &Rule = Each.Found.Rule;
    const lsp::Position At = File.rangeOf(Each.Found.At).start;
    if (auto Fix = fixOf(File, At, Rule, Fixable); !Fix.empty())
      Offer("Fix " + Rule, std::move(Fix), true);
    if (Rule != UnusedNolintRule)
      Offer("Silence " + Rule + " on this line", {silencer(File, At, Rule)},
            false);
  }
  return Actions;
}

} // namespace cudalint::editor
