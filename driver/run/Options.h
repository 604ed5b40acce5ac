#ifndef CUDA_LINT_DRIVER_RUN_OPTIONS_H
#define CUDA_LINT_DRIVER_RUN_OPTIONS_H

#include "driver/commands/Unit.h"
#include "driver/run/Workers.h"

namespace cudalint {

enum class Format { Text, Json, Sarif, GitHub, GitLab, JUnit, Html };
constexpr llvm::StringRef FormatNames[] = {"text",   "json",  "sarif", "github",
                                           "gitlab", "junit", "html"};

/// The command line. cli/OptionTable.cpp says what each member means.
struct Options {
  Inputs Asked;
  std::vector<std::string> Excludes;
  std::string Checks, ConfigFile, Root, ExportFolder, Explain;
  std::string Output, Depfile;
  std::string Baseline, WriteBaseline, DiffBase;
  std::string CacheDir;
  /// The line is 0 without --why.
  std::string WhyFile;
  unsigned WhyLine = 0;
  Format Style = Format::Text;
  enum { Auto, Always, Never } Color = Auto;
  std::optional<unsigned> FailOn;
  WorkerLimits Limits;
  /// The count is 0 if the run is not a shard.
  unsigned ShardIndex = 0, ShardCount = 0;
  bool Fix = false, FixDiff = false, UnsafeFixes = false;
  bool Merge = false, PruneBaseline = false;
  bool AllowPartial = false, AllowEmpty = false, UnusedNolint = false;
  bool PageableMemoryAccess = false, EdgeInputs = false, NoCache = false,
       NoShortcuts = false;
  bool Stats = false, Quiet = false, DumpIr = false, Lsp = false;
  bool Help = false, ManPage = false, Version = false, ListRules = false;

  /// It is a shard that only lowers its share, for --merge.
  bool feedsMerge() const {
    return ShardCount && Style == Format::Json && !Fix;
  }
};

} // namespace cudalint

#endif
