#ifndef CUDA_LINT_DRIVER_PARSE_PARSE_H
#define CUDA_LINT_DRIVER_PARSE_PARSE_H

#include "driver/commands/Unit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTContext;
class CompilerInstance;
} // namespace clang

namespace cudalint {

namespace ir {
enum class Side : uint8_t;
} // namespace ir

class PrefixPlan;
class Store;
class WatchedDisk;
struct ParseSettings;

/// From best to worst. Skipped is for code that the build itself leaves out: it
/// is named with its cause, and does not fail the gate.
enum class FileStatus { Analysed, Skipped, Partial, Failed };

struct ParseOutcome {
  FileStatus Status = FileStatus::Analysed;
  /// For a file not fully analysed: the first cause, free of its place so that
  /// equal causes group; that place, as file:line:column; and the remedy.
  std::string Cause, Place, Remedy;
  /// What was assumed in order to read the file, each as a clause with paths
  /// from the project's root. Files that assume the same use the same words.
  std::vector<std::string> Guesses;
};

inline auto fields(ParseOutcome &O) {
  return std::tie(O.Status, O.Cause, O.Place, O.Remedy, O.Guesses);
}

/// The defaults take no shortcut.
struct ParseOptions {
  bool SkipSystemBodies = false;
  /// Both or neither: where precompiled headers are kept, and which to use.
  const Store *Prefixes = nullptr;
  const PrefixPlan *Plan = nullptr;
  /// Learns what the parse depends on. It must be reference-counted.
  WatchedDisk *Disk = nullptr;
  /// For a tree that is to be lowered; see deferBody.
  bool DefersBodies = false;
  /// Told of each compiler before it parses.
  llvm::function_ref<void(clang::CompilerInstance &)> Started;
  /// Told how the next tree to be analysed was read. The unit is the one given,
  /// or one of its variants or includers.
  llvm::function_ref<void(const Unit &, const ParseSettings &)> Chosen;
};

/// The side says whose code the tree shows as it is compiled. Where
/// __CUDA_ARCH__ matters, the host's tree is wrong about device code, and the
/// device's about host code.
using TreeUser = llvm::function_ref<void(clang::ASTContext &, ir::Side)>;

/// Parses the unit once for each side or architecture on which the user's code
/// can differ, and hands each tree to Analyse.
ParseOutcome parseUnit(const Unit &Source, const ParseOptions &Options,
                       TreeUser Analyse);

} // namespace cudalint

#endif
