#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_SITE_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_SITE_H

#include "checks/models/Api.h"
#include "checks/syntax/fixes/SourceTexts.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"

namespace cudalint::fixes {

using Edits = std::vector<clang::FixItHint>;

/// A direct call of a function in the API tables.
struct ApiCall {
  const clang::CallExpr *Written = nullptr;
  const api::Function *Is = nullptr;

  explicit operator bool() const { return Is != nullptr; }
  /// The argument with this role, or null.
  const clang::Expr *operator[](api::Role Wanted) const;
};

/// Empty unless Code is such a call that spells out the function's name.
ApiCall asApiCall(const clang::Stmt *Code);

/// What the sites in one function share.
class Body {
public:
  Body(const clang::FunctionDecl &Function, SourceTexts &Texts)
      : Function(Function), Texts(Texts), Parents(Function.getBody()) {}

  const clang::FunctionDecl &Function;
  SourceTexts &Texts;
  const clang::ParentMap Parents;

  /// Whether all threads of a block finish the statement if one does.
  bool isConvergent(const clang::Stmt &Statement);

private:
  std::optional<llvm::DenseSet<const clang::Stmt *>> Convergent;
};

/// The expression that a finding points at, in one instantiation of its
/// function and one expansion of its macros.
class Site {
public:
  Site(Body &Around, const clang::Expr &Reported);

  Body &Around;
  const clang::FunctionDecl &Function;
  const clang::Expr &Reported;
  const clang::ASTContext &AST;
  SourceTexts &Texts;

  const clang::Stmt *parent(const clang::Stmt *Child) const {
    return Around.Parents.getParent(Child);
  }
  clang::SourceRange statement() const;

  /// Reported with the implicit conversions around it.
  const clang::Stmt &converted() const;

  /// The launch that has Reported between its <<< and >>>. Null if a macro's
  /// body writes it.
  const clang::CUDAKernelCallExpr *launchAround() const;

  /// The call that has Reported as its argument with this role. Empty if a
  /// macro's body writes a part of it, since that has other uses.
  ApiCall callTaking(api::Role As) const;

  /// Invalid if the text is not all in one place outside any macro's body.
  clang::CharSourceRange textRange(const clang::Stmt &Code) const;
  llvm::StringRef text(clang::CharSourceRange Range) const;
  /// The same, but the use of a macro may be an end, or all, of the text.
  clang::CharSourceRange rangeWithMacros(const clang::Stmt &Code) const;
  /// That text, in parentheses unless it binds as tightly as a name does.
  /// Empty if there is none.
  std::string operand(const clang::Expr &Code) const;

  bool isInTemplate() const { return Pattern != nullptr; }
  /// Code as the template has it, or Code itself outside a template. Null if
  /// it is another kind of expression there.
  const clang::Expr *inPattern(const clang::Expr &Code) const;

  /// Whether every build of this code has the token, the declaration or the
  /// type that this one has.
  bool isInEveryBuild(clang::SourceLocation Loc) const;
  bool isInEveryBuild(const clang::Decl &Declared) const;
  bool isInEveryBuild(clang::QualType Type) const;

  /// The declaration that Code names in every build and instantiation, or null.
  const clang::ValueDecl *fixedDeclaration(const clang::Expr &Code) const;

  /// Whether a global's name would mean something else here.
  bool hides(llvm::StringRef Name) const;

  /// Function, or the outermost function that it is a lambda in.
  const clang::FunctionDecl &outermost() const { return *Outermost; }

private:
  const clang::FunctionDecl *Outermost = nullptr, *Pattern = nullptr;
};

/// Whether an expression needs no parentheses as an operand, whatever its
/// macros stand for.
bool isPrimary(const clang::Expr &Code);

/// Visits outer parts first, in source order, and the bodies of lambdas too.
void forEachStmt(const clang::Stmt *Code,
                 llvm::function_ref<void(const clang::Stmt &)> Visit);

} // namespace cudalint::fixes

#endif
