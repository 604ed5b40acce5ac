#ifndef CUDA_LINT_CHECKS_IR_SOURCE_H
#define CUDA_LINT_CHECKS_IR_SOURCE_H

#include "checks/ir/Id.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint::ir {

struct Module;

/// Whole lines of a file.
struct Excerpt {
  uint32_t Offset = 0, Line = 0;
  std::string Text;
};

/// One of the user's files, with the lines that spans lie in. Spellings are
/// slices of these, so messages need no checkout.
struct File {
  std::string Path;
  /// In order.
  std::vector<Excerpt> Excerpts;
};

/// A range of bytes in a file. Code from a macro's body has the place of the
/// macro's use, and no length.
struct Span {
  FileId File;
  uint32_t Offset = 0, Length = 0;
  /// The macros that the first token came through.
  ExpansionId Macro;
  /// No macro's body wrote either end, so a fix may replace the range.
  bool IsEditable = false;
  /// For a short argument or access in a macro's body: the code, expanded.
  std::string Expanded;
};

struct Expansion {
  std::string Name;
  /// The place in the macro's definition; none for a system macro.
  SpanId Definition;
  /// The next in the backtrace, in the order of getImmediateMacroCallerLoc.
  ExpansionId Outer;
  /// The macro's name where it is used; none within a system macro.
  SpanId Use;
  /// The token is in one of the macro's arguments.
  bool IsArgument = false;
};

struct Place {
  llvm::StringRef Path;
  unsigned Line = 0, Column = 0;
  llvm::StringRef LineText;
};

/// Where a span begins. Empty for none.
Place placeOf(const Module &M, SpanId Id);

/// The code as the user wrote it. Empty if that is not known.
llvm::StringRef spelling(const Module &M, SpanId Id);

/// A span with its module, so that it means the same in a whole program.
struct Location {
  const Module *In = nullptr;
  SpanId Span;

  explicit operator bool() const { return bool(Span); }
  auto operator<=>(const Location &) const = default;
};

/// Something that is said about a place.
struct Note {
  Location At;
  std::string Text;
};

/// The excerpt that holds the whole span, or null.
const Excerpt *excerptOf(const Module &M, const Span &Range);

} // namespace cudalint::ir

#endif
