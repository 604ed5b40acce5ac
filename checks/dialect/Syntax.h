#ifndef CUDA_LINT_CHECKS_DIALECT_SYNTAX_H
#define CUDA_LINT_CHECKS_DIALECT_SYNTAX_H

#include "llvm/ADT/ArrayRef.h"
#include <functional>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace cudalint {

/// Mends the tokens on their way to the parser, where nvcc's syntax is wider
/// than Clang's. The text is untouched, so every location stays exact. Visit
/// gets each token after that, and may replace it.
void acceptNvccSyntax(clang::Preprocessor &Tokens,
                      std::function<void(clang::Token &)> Visit = {});

/// From within Visit: the parser gets these tokens in place of Current. All but
/// the first are visited in their turn.
void replaceToken(clang::Preprocessor &Tokens, clang::Token &Current,
                  llvm::ArrayRef<clang::Token> With);

/// A word or a punctuator that stands at the same place as Model.
clang::Token makeToken(clang::Preprocessor &Tokens, const clang::Token &Model,
                       llvm::StringRef Spelling);

} // namespace cudalint

#endif
