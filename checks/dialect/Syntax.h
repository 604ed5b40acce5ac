#ifndef CUDA_LINT_CHECKS_DIALECT_SYNTAX_H
#define CUDA_LINT_CHECKS_DIALECT_SYNTAX_H

#include <functional>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace cudalint {

/// Mends the tokens on their way to the parser, where nvcc's syntax is wider
/// than Clang's. The text is untouched, so every location stays exact. Observe
/// sees each token that the parser gets.
void acceptNvccSyntax(clang::Preprocessor &Tokens,
                      std::function<void(const clang::Token &)> Observe = {});

} // namespace cudalint

#endif
