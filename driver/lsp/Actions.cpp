#include "driver/lsp/Actions.h"
#include "driver/gate/NoLint.h"
#include "driver/support/Text.h"
#include <set>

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

/// Those of a finding and its group that lie in the finding's file.
static std::vector<lsp::Position> placesOf(const Document &File,
                                           const Record &Found) {
  std::vector<lsp::Position> Places{File.rangeOf(Found.At).start};
  for (const Remark &Other : Found.Others)
    if (Other.At.File == Found.At.File)
      Places.push_back(File.rangeOf(Other.At).start);
  return Places;
}

static std::vector<lsp::TextEdit> fixOf(const Document &File,
                                        ArrayRef<lsp::Position> Places,
                                        StringRef Rule,
                                        ArrayRef<Record> Fixable) {
  const Lines &Text = File.lines();
  std::vector<Edit> Chosen;
  // An editor refuses edits that overlap.
  const auto Clashes = [&](const Edit &New) {
    return any_of(Chosen, [&](const Edit &Old) {
      return New != Old && New.Offset <= Old.Offset + Old.OldText.size() &&
             Old.Offset <= New.Offset + New.OldText.size();
    });
  };
  for (const lsp::Position At : Places) {
    const auto *Found = find_if(Fixable, [&](const Record &Each) {
      return Each.Rule == Rule && Text.positionOf(Each.At.Offset) == At;
    });
    if (Found != Fixable.end() && none_of(Found->Fix, Clashes))
      for (const Edit &Each : Found->Fix)
        if (!is_contained(Chosen, Each))
          Chosen.push_back(Each);
  }
  std::vector<lsp::TextEdit> Edits;
  Edits.reserve(Chosen.size());
  for (const Edit &Each : Chosen)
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
    const std::vector<lsp::Position> Places = placesOf(File, Each.Found);
    // An editor may apply a preferred action without asking.
    const bool IsUnsafe = fixes::hasUnsafeFix(Rule);
    if (auto Fix = fixOf(File, Places, Rule, Fixable); !Fix.empty())
      Offer("Fix " + Rule + (IsUnsafe ? " (unsafe)" : ""), std::move(Fix),
            !IsUnsafe);
    if (Rule == UnusedNolintRule)
      continue;
    std::set<int> Silenced;
    std::vector<lsp::TextEdit> Comments;
    for (const lsp::Position At : Places)
      if (Silenced.insert(At.line).second)
        Comments.push_back(silencer(File, At, Rule));
    Offer("Silence " + Rule + " on " +
              (Silenced.size() == 1 ? "this line"
                                    : counted(Silenced.size(), "line")),
          std::move(Comments), false);
  }
  return Actions;
}

} // namespace cudalint::editor
