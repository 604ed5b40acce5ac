#ifndef CUDA_LINT_DRIVER_PARSE_BROKENCODE_H
#define CUDA_LINT_DRIVER_PARSE_BROKENCODE_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/SetVector.h"
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
class Token;
} // namespace clang

namespace cudalint {

/// Keeps the analyses out of functions that the parser did not get whole.
///
/// An error in a function is the plain case. But Clang also drops, with no
/// further word, a statement that uses a type which an earlier error spoilt.
class BrokenCode {
public:
  /// To be told of the tokens in order, from the first error on.
  void see(const clang::Token &Lexed);

  /// Marks those functions as invalid, with their instantiations.
  void mark(clang::ASTContext &Context,
            const llvm::SetVector<clang::FunctionDecl *> &HoldErrors) const;

  struct SeenToken {
    clang::SourceLocation At;
    bool IsName;
  };

private:
  std::vector<SeenToken> Tokens;
};

} // namespace cudalint

#endif
