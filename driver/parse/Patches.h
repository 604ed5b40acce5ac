#ifndef CUDA_LINT_DRIVER_PARSE_PATCHES_H
#define CUDA_LINT_DRIVER_PARSE_PATCHES_H

#include <set>
#include <string>

namespace clang {
class Diagnostic;
class Preprocessor;
class Sema;
class Token;
} // namespace clang

namespace cudalint {

/// A change to one token, for an extension of GCC's or of an older nvcc's that
/// shows only as an error. It is made on the way to the parser, in a new parse.
struct Patch {
  /// Where the token is spelt.
  std::string File;
  unsigned Offset = 0;
  /// Tokens apart by spaces, with "@" for the token itself.
  std::string Replacement;

  auto operator<=>(const Patch &) const = default;
};

void suggestPatches(clang::Sema &Semantics, const clang::Diagnostic &Error,
                    std::set<Patch> &Patches);

/// A visitor for acceptNvccSyntax.
class Patcher {
public:
  Patcher(clang::Preprocessor &Tokens, const std::set<Patch> &Patches)
      : Tokens(Tokens), Patches(Patches) {}

  void operator()(clang::Token &Current);

private:
  clang::Preprocessor &Tokens;
  const std::set<Patch> &Patches;
  /// How many of the coming tokens are a patch's own.
  size_t Inserted = 0;
};

} // namespace cudalint

#endif
