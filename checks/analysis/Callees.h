#ifndef CUDA_LINT_CHECKS_ANALYSIS_CALLEES_H
#define CUDA_LINT_CHECKS_ANALYSIS_CALLEES_H

#include "checks/analysis/Options.h"
#include "checks/analysis/Program.h"
#include "checks/models/Api.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace cudalint {

class Origins;

/// Tells what is known of a function that the code calls: a description, a
/// body, or neither.
class Callees {
public:
  Callees(const Program &Code, const AnalysisOptions &Options);
  ~Callees();

  /// From the API table, the configuration or an annotation.
  const api::Function *description(const clang::FunctionDecl &Callee,
                                   unsigned Arity);
  const api::Function *description(const clang::CallExpr &Call);

  /// The user's definition, or the one that the compiler wrote for their class.
  const clang::FunctionDecl *body(const clang::FunctionDecl *Callee) const;

  /// What another unit has shown of a function or a field.
  const Summary *summary(const clang::ValueDecl &Named);

  Origins &origins();

private:
  const api::Function *find(const clang::FunctionDecl &Callee, unsigned Arity);
  const api::Function *keep(llvm::Expected<api::Function> Parsed);

  const Program &Code;
  std::deque<api::Function> Described;
  llvm::StringMap<const api::Function *> Configured;
  llvm::DenseMap<std::pair<const clang::FunctionDecl *, unsigned>,
                 const api::Function *>
      Known;
  llvm::StringMap<const Summary *> Imported;
  llvm::DenseMap<const clang::ValueDecl *, const Summary *> Summarised;
  std::unique_ptr<Origins> PointerOrigins;
};

/// The name, or nothing for an operator or a constructor.
llvm::StringRef plainName(const clang::NamedDecl &Named);

/// The name of the outermost namespace around a declaration.
llvm::StringRef outerNamespace(const clang::Decl &Inner);

/// The library whose status this type holds.
std::optional<api::Library> statusLibrary(clang::QualType Type);

} // namespace cudalint

#endif
