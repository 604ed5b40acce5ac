#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_CONVERGENCE_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_CONVERGENCE_H

#include "checks/syntax/fixes/SourceTexts.h"
#include "clang/AST/ParentMap.h"

namespace cudalint::fixes {

/// The statements of a function that, in any launch, either all threads of a
/// block finish or none does. A barrier may follow them.
llvm::DenseSet<const clang::Stmt *>
convergentStatements(const clang::FunctionDecl &Function,
                     const clang::ParentMap &Parents, SourceTexts &Texts);

/// Whether Code is a call of the library's function with this name.
bool isCallOf(llvm::StringRef Name, const clang::Stmt *Code);

} // namespace cudalint::fixes

#endif
