#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_INSERTION_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_INSERTION_H

#include "checks/syntax/fixes/Site.h"

namespace cudalint::fixes {

/// A statement, and the braces that it stands directly in.
struct InBlock {
  const clang::CompoundStmt *Block;
  size_t Index;

  const clang::Stmt *operator[](size_t At) const {
    return Block->body_begin()[At];
  }
  const clang::Stmt &statement() const { return *(*this)[Index]; }
  /// Null for the first.
  const clang::Stmt *previous() const {
    return Index > 0 ? (*this)[Index - 1] : nullptr;
  }
};

/// The blocks around the reported expression, innermost first. Those that a
/// macro writes are left out.
llvm::SmallVector<InBlock> blocksAround(const Site &At);

bool isLoopBody(const clang::CompoundStmt &Block, const Site &At);

/// Adds a statement after one of a block's, or first if After is null. It gets
/// a line of its own where its neighbours have one. Empty if no place in the
/// file means that, or the same statement is there already.
Edits insertStatement(llvm::StringRef Text, const clang::CompoundStmt &Block,
                      const clang::Stmt *After, const clang::ASTContext &AST);

} // namespace cudalint::fixes

#endif
