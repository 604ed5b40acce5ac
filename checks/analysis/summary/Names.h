// Names and places that mean the same in every translation unit.

#ifndef CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_NAMES_H
#define CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_NAMES_H

#include "checks/analysis/summary/Summary.h"
#include "clang/AST/Decl.h"

namespace cudalint {

/// For a function or a field.
std::string keyOf(const clang::ValueDecl &Named);

WantedFunction wanted(const clang::FunctionDecl &Function);

Spot spotOf(clang::SourceLocation Loc, const clang::SourceManager &Sources);

/// Reads the file, so that a note can point into it. Invalid if that fails.
clang::SourceLocation locate(const Spot &At, clang::SourceManager &Sources);

} // namespace cudalint

#endif
