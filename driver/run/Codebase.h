#ifndef CUDA_LINT_DRIVER_RUN_CODEBASE_H
#define CUDA_LINT_DRIVER_RUN_CODEBASE_H

#include "driver/result/Serialise.h"
#include "driver/result/SourceFiles.h"
#include "driver/run/Job.h"

namespace cudalint {

/// The rules and options of a unit's roots.
struct RootSettings {
  std::vector<std::string> Rules, UserFunctions;
  bool PageableMemoryAccess = false, EdgeInputs = false;

  static RootSettings of(const Job &Work);
  std::vector<const RuleInfo *> rules() const;
  void applyTo(AnalysisOptions &Options) const;
};

/// What the parse of one unit yields.
struct LoweredUnit {
  /// With the findings of the syntax rules.
  FileResult Result;
  /// Of Result, the IR and the text of the user's files. Empty if it has no IR.
  std::string Hash;
  /// A compressed PackedCode. Empty while it lies only in the cache.
  std::string Code;
  /// The root that the paths in Code start from, and the folders that they
  /// have moved from and to since.
  std::string Root;
  std::vector<std::pair<std::string, std::string>> Moves;
  /// Its entry in the cache.
  std::string Key;

  /// For each variant of the file.
  std::vector<std::vector<std::string>> Targets;
  RootSettings Settings;
};

/// The files of a run, lowered.
struct Codebase {
  std::string Root;
  /// Sorted by file.
  std::vector<LoweredUnit> Units;
  SourceFiles Sources;
  /// One for each unit. None if shards brought the units.
  std::vector<Job> Jobs;

  /// Makes it do without the disk. The units must have their Code.
  void detach();
  /// Paths that lie in the folder From come to lie in To.
  void move(llvm::StringRef From, llvm::StringRef To);
  /// Part must have the same root. Both must be detached.
  void add(Codebase Part);
};

std::vector<FileResult> resultsOf(const Codebase &Code);

/// Every file that the units came from.
std::vector<std::string> filesRead(const Codebase &Code);

/// Path, unless it lies in the folder From, which is now To.
std::string moved(llvm::StringRef Path, llvm::StringRef From,
                  llvm::StringRef To);

inline auto fields(RootSettings &S) {
  return std::tie(S.Rules, S.UserFunctions, S.PageableMemoryAccess,
                  S.EdgeInputs);
}
inline auto fields(LoweredUnit &U) {
  return std::tie(U.Result, U.Hash, U.Code, U.Root, U.Moves, U.Targets,
                  U.Settings);
}
inline auto fields(Codebase &C) {
  return std::tie(C.Root, C.Units, C.Sources.Texts);
}

} // namespace cudalint

#endif
