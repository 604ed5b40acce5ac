#ifndef CUDA_LINT_CHECKS_LOWER_SYMBOLS_H
#define CUDA_LINT_CHECKS_LOWER_SYMBOLS_H

#include "checks/lower/Spans.h"
#include "checks/lower/Types.h"
#include <deque>
#include <map>

namespace clang {
class Sema;
} // namespace clang

namespace cudalint::lower {

/// A class with virtual bases has each constructor and destructor twice. The
/// one for a base subobject leaves the virtual bases alone.
enum class Subobject { Complete, Base };

/// The module's functions and globals. Each is declared when it is first named,
/// and then waits in a queue for its body or its initialiser.
class Symbols {
public:
  Symbols(clang::ASTContext &AST, ir::Module &M, Spans &Places, Keys &Names,
          Types &TypeTable)
      : AST(AST), M(M), Places(Places), Names(Names), TypeTable(TypeTable) {}

  ir::FunctionId function(const clang::FunctionDecl &Any,
                          Subobject For = Subobject::Complete);
  ir::FunctionId intrinsic(ir::Intrinsic Service);
  ir::GlobalId global(const clang::VarDecl &Any);

  /// A function or a global that the source does not name, linked as its owner.
  ir::FunctionId helperFunction(const ir::Symbol &Owner, llvm::StringRef Role,
                                ir::FunctionKind Kind);
  ir::GlobalId helperGlobal(const ir::Symbol &Owner, const llvm::Twine &Role,
                            clang::QualType Type);

  struct Declared {
    const clang::ValueDecl *What;
    Subobject For;
    ir::FunctionId Function;
    ir::GlobalId Global;
  };
  std::deque<Declared> Queue;
  /// If set, it instantiates a deferred body when the function is first named.
  clang::Sema *Semantics = nullptr;

private:
  ir::Symbol describe(clang::GlobalDecl Named, const clang::NamedDecl *Defined);
  void addSignature(const clang::FunctionDecl &Function, ir::Function &Into);

  clang::ASTContext &AST;
  ir::Module &M;
  Spans &Places;
  Keys &Names;
  Types &TypeTable;
  llvm::DenseMap<std::pair<const clang::Decl *, Subobject>, ir::FunctionId>
      Functions;
  llvm::DenseMap<const clang::Decl *, ir::GlobalId> Globals;
  std::map<ir::Intrinsic, ir::FunctionId> Intrinsics;
};

/// The user's definition of a function, or null.
const clang::FunctionDecl *userDefinition(const clang::FunctionDecl &Function);

/// The declaration that gives a variable its storage or its value, or null.
const clang::VarDecl *definitionOf(const clang::VarDecl &Variable);

} // namespace cudalint::lower

#endif
