#ifndef CUDA_LINT_CHECKS_LOWER_CUDA_H
#define CUDA_LINT_CHECKS_LOWER_CUDA_H

#include "checks/ir/Module.h"
#include "clang/AST/ExprCXX.h"

namespace cudalint::lower {

/// As the user wrote it. Clang's own guess for constexpr and implicit functions
/// does not count: those are Host, and run wherever they are called.
ir::ExecutionSpace executionSpace(const clang::FunctionDecl &Function);

/// An instance of a constexpr device function. nvcc builds it, and what it
/// names, only if it is called at run time.
bool isLoweredOnDemand(const clang::FunctionDecl &Function);

ir::MemorySpace memorySpace(const clang::VarDecl &Variable);

/// Sets the function's launch bounds and its "cuda-lint:" description.
void addAttributes(const clang::FunctionDecl &Function, ir::Function &Into);

/// The grid, block, shared bytes and stream of a launch. Empty for another
/// call.
llvm::SmallVector<const clang::Expr *, 4>
launchConfiguration(const clang::CallExpr &Call, clang::ASTContext &AST);

bool hasPerThreadStreams(clang::ASTContext &AST);
ir::PythonCallers pythonCallers(clang::ASTContext &AST);

/// Whether OpenACC or OpenMP runs a part of the definition on a device.
bool isOffloaded(const clang::FunctionDecl &Definition);

} // namespace cudalint::lower

#endif
