#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_STORES_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_STORES_H

#include "checks/syntax/fixes/Site.h"

namespace cudalint::fixes {

/// All that is ever put into one variable or field, or into its elements.
struct Stores {
  std::vector<const clang::Expr *> Values;
  /// The calls that allocate into it, as cudaMalloc does.
  std::vector<ApiCall> Allocations;
  /// The parameters of the user's functions that are given its address.
  std::vector<const clang::ParmVarDecl *> Addresses;
};

/// Empty if a caller, another file, an alias or code that this build leaves out
/// may store there too.
std::optional<Stores> storesInto(const clang::ValueDecl &Storage,
                                 const Site &At);

/// The expression that names the variable or field in which an lvalue lies.
/// Null if it is reached through a pointer.
const clang::Expr *storageName(const clang::Expr &Lvalue);

/// What a DeclRefExpr or MemberExpr names, and otherwise null.
const clang::ValueDecl *namedBy(const clang::Stmt *Code);

/// Whether the tree of Scope has every use of the identifier in its text.
bool seesEveryMention(llvm::StringRef Name, const clang::Decl &Scope,
                      const Site &At);

} // namespace cudalint::fixes

#endif
