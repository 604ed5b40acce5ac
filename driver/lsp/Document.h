#ifndef CUDA_LINT_DRIVER_LSP_DOCUMENT_H
#define CUDA_LINT_DRIVER_LSP_DOCUMENT_H

#include "driver/lsp/Lines.h"
#include "driver/lsp/Report.h"

namespace cudalint::editor {

/// A file that is open in the editor. Its findings come from the last text that
/// parsed, and move with the edits since.
class Document {
public:
  Document(llvm::lsp::URIForFile Uri, int64_t Version, const std::string &Text)
      : Uri(std::move(Uri)), Version(Version), Text(Text), Analysed(Text) {}
  Document(const Document &) = delete;

  const std::string &text() const { return Text; }
  const Lines &lines() const { return Now; }
  const std::string &analysedText() const { return Analysed; }

  void setText(std::string New);
  /// The findings now come from the present text.
  void markAnalysed();

  /// Where a place in the analysed text lies in the present one.
  llvm::lsp::Range rangeOf(const Place &At) const;

  llvm::lsp::URIForFile Uri;
  int64_t Version;
  /// The present text has yet to be tried.
  bool IsEdited = false;
  /// It is on the disk too, so it is analysed even with errors.
  bool IsSaved = false;
  /// The search for the project's files has had the chance to find it.
  bool IsDiscovered = false;
  /// Why the present text was tried and not analysed.
  std::optional<Notice> Trouble;

private:
  struct Change {
    size_t Offset, Removed, Inserted;
  };
  size_t shifted(size_t Offset, bool IsEnd) const;

  std::string Text, Analysed;
  Lines Now{Text}, Before{Analysed};
  /// They lead from Analysed to Text.
  std::vector<Change> Changes;
};

/// By real path.
using Documents = std::map<std::string, Document>;

/// Makes this process read each open file's present text, or else its analysed
/// one, in place of the disk's.
void overlay(const Documents &Open,
             llvm::function_ref<bool(const Document &)> TakesPresent);

} // namespace cudalint::editor

#endif
