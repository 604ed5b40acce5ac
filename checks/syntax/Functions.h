#ifndef CUDA_LINT_CHECKS_SYNTAX_FUNCTIONS_H
#define CUDA_LINT_CHECKS_SYNTAX_FUNCTIONS_H

#include "clang/AST/ASTContext.h"

namespace cudalint::syntax {

using Functions = std::vector<const clang::FunctionDecl *>;

/// Definitions outside the system headers that hold no parse error, with
/// template instantiations in place of templates, in source order.
Functions userFunctions(clang::ASTContext &AST);

/// Visits a statement and all inside it, outer parts first. A lambda's body is
/// left out, since it is a function of its own.
void forEachPart(const clang::Stmt &Code,
                 llvm::function_ref<void(const clang::Stmt &)> Visit);

/// A kernel, or a function that only the device can call.
bool isDeviceOnly(const clang::FunctionDecl &Function);

/// The path that the IR has for a file. Empty if it is no file.
llvm::StringRef pathOf(clang::FileID Id, const clang::SourceManager &Sources);

} // namespace cudalint::syntax

#endif
