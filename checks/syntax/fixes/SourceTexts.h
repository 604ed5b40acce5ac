#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_SOURCETEXTS_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_SOURCETEXTS_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace cudalint::fixes {

/// The files before preprocessing, which show what the tree lacks: directives,
/// and the code that this build leaves out.
class SourceTexts {
public:
  explicit SourceTexts(const clang::ASTContext &AST)
      : Sources(AST.getSourceManager()), Language(AST.getLangOpts()) {}

  const clang::SourceManager &sources() const { return Sources; }

  bool hasDirective(clang::SourceRange Range);
  /// Whether an #if begins in Range.
  bool hasConditional(clang::SourceRange Range);

  /// Every place in Range where the identifier is spelled.
  std::vector<clang::SourceLocation> mentions(llvm::StringRef Name,
                                              clang::SourceRange Range);

  /// Whether every build that compiles Use also has the token at Loc: neither
  /// an #if nor the includer of a header chooses it, or a macro that makes it.
  bool isInEveryBuild(clang::SourceLocation Loc, clang::SourceLocation Use);

  /// Whether the file that Loc is in has an #include of this name, in any
  /// folder.
  bool includes(clang::SourceLocation Loc, llvm::StringRef Name) {
    return file(Sources.getFileID(Loc)).Included.contains(Name);
  }

  /// The start of the line after the first #include that comes before Use in
  /// every build. Invalid if there is none.
  clang::SourceLocation afterFirstInclude(clang::SourceLocation Use);

  /// Whether Loc is in a source file, whose declarations no other unit sees.
  bool isInSourceFile(clang::SourceLocation Loc) const;

private:
  struct File {
    llvm::StringMap<std::vector<unsigned>> Identifiers;
    std::vector<unsigned> Directives;
    /// From each #if to its #endif, apart from an include guard.
    std::vector<std::pair<unsigned, unsigned>> Conditionals;
    /// The names of the included files, without their folders.
    llvm::StringSet<> Included;
  };
  const File &file(clang::FileID Id);
  bool isTextInEveryBuild(clang::SourceLocation Loc, clang::SourceLocation Use);

  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  std::map<clang::FileID, File> Files;
};

} // namespace cudalint::fixes

#endif
