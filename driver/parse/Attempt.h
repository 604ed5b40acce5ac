#ifndef CUDA_LINT_DRIVER_PARSE_ATTEMPT_H
#define CUDA_LINT_DRIVER_PARSE_ATTEMPT_H

#include "driver/parse/ParseSettings.h"

namespace cudalint {

/// One run of Clang over a unit.
struct Attempt {
  ErrorLog Log;
  UserDirectives Seen;
  /// Clang got to the end of the file.
  bool Finished = false;
  /// Of the file that the parse is for: it was entered; and why its CUDA code
  /// was not, if so.
  bool ReadsFile = false;
  std::optional<SwitchedOff> Hidden;
  /// For the first error, if flags may be guessed.
  std::vector<Switch> Cures;

  /// Calls Accept at the end of the file. If that says yes, calls Analyse on
  /// the tree, with broken functions marked as invalid. Chain leads to the file
  /// that the parse is for.
  void run(const Unit &Source, llvm::ArrayRef<std::string> Chain,
           const ParseSettings &Way, const ParseOptions &Options,
           llvm::function_ref<bool()> Accept,
           llvm::function_ref<void(clang::ASTContext &)> Analyse);
};

/// Flags with which stock Clang reads the unit in this way, but for the patches
/// and for the headers that are hoisted only to save time.
std::vector<std::string> standaloneFlags(const Unit &Source,
                                         const ParseSettings &Way);

/// Only preprocesses. Readings with the same hash give the user the same code.
uint64_t hashUserTokens(const Unit &Source, const ParseSettings &Way,
                        const ParseOptions &Options);

} // namespace cudalint

#endif
