#ifndef CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_ORIGINS_H
#define CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_ORIGINS_H

#include "checks/analysis/Callees.h"
#include "checks/analysis/summary/Stores.h"

namespace cudalint {

/// The allocation that a pointer comes from, unless it is null.
struct Origin {
  /// Null for operator new.
  const api::Function *Allocator = nullptr;
  clang::SourceLocation At;

  api::Resource kind() const {
    return Allocator ? Allocator->Kind : api::Resource::HeapMemory;
  }
};

bool isMemory(api::Resource Kind);

/// Knows the fields and file-static globals that are only ever given the
/// results of one allocator, in whichever order the functions run.
class Origins {
public:
  Origins(const Program &Code, Callees &Known);

  /// Empty unless the expression names such a field or global.
  std::optional<Origin> of(const clang::Expr &Lvalue);

  /// Adds the fields whose stores are spread over several units.
  void describe(Interface &Into);

private:
  class Search;

  const Program &Code;
  Callees &Known;
  const Stores Table;
  llvm::DenseMap<const clang::ValueDecl *, std::optional<Origin>> Answers;
};

} // namespace cudalint

#endif
