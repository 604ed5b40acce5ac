#ifndef CUDA_LINT_CHECKS_ANALYSIS_PROGRAM_H
#define CUDA_LINT_CHECKS_ANALYSIS_PROGRAM_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

/// The user's code in one translation unit.
class Program {
public:
  explicit Program(clang::ASTContext &Context);

  clang::ASTContext &ast() const { return Context; }

  /// Definitions outside the system headers that hold no parse error, with
  /// template instantiations in place of templates, in source order.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }

  bool isUserCode(clang::SourceLocation Loc) const;

  /// The definition of a function, if it is among functions().
  const clang::FunctionDecl *definition(const clang::FunctionDecl *) const;

private:
  clang::ASTContext &Context;
  llvm::SetVector<const clang::FunctionDecl *> Functions;
};

/// Visits a statement and all inside it, outer parts first. A lambda's body is
/// left out, since it is a function of its own.
void forEachPart(const clang::Stmt &Code,
                 llvm::function_ref<void(const clang::Stmt &)> Visit);

/// A definition's body as written, with the directives that the tree lacks.
llvm::StringRef bodyText(const clang::FunctionDecl &Function);

/// A kernel, or a function that only the device can call.
bool isDeviceOnly(const clang::FunctionDecl &Function);

/// The compatibility headers turn the qualifiers that Clang lacks or restricts
/// into annotations, so ask these two in place of the attributes.
bool isManaged(const clang::VarDecl &Variable);
bool isShared(const clang::VarDecl &Variable);

/// A variable that the user declared __device__, __constant__ or __managed__.
bool isSymbol(const clang::VarDecl &Variable);

} // namespace cudalint

#endif
