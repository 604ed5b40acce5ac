#ifndef CUDA_LINT_DRIVER_COMMANDS_UNIT_H
#define CUDA_LINT_DRIVER_COMMANDS_UNIT_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cudalint {

/// What the user asked to have analysed.
struct Inputs {
  /// Files and folders; empty means all of the database.
  std::vector<std::string> Paths;
  /// From -p: a compile_commands.json or its folder.
  std::string Database;
  /// nvcc or Clang flags, from the configuration and after "--".
  std::vector<std::string> Flags;
  std::string CudaPath;
  /// From --python: an interpreter, or an environment's prefix.
  std::string Python;
  bool Verbose = false;
};

/// A header that exists only in memory.
struct GeneratedHeader {
  std::string Path, Text;
  /// For ParseOutcome::Guesses.
  std::string Guess;
};

/// A header that no given flag leads to.
struct GuessedHeader {
  std::string Path;
  /// For ParseOutcome::Guesses: what was guessed, and the same by the header's
  /// own name, for when it may be the wrong one.
  std::string Guess, Suspicion;
  /// The next best folders with a file of the same name.
  std::vector<std::string> Rivals;
};

/// A package that is not installed, so that its headers are missing for one
/// cause.
struct AbsentPackage {
  std::vector<std::string> Headers;
  std::string Cause, Remedy;
};

/// One file, and how Clang can read it as nvcc does.
struct Unit {
  /// Absolute.
  std::string File;
  std::string Directory;
  /// For the host side. Empty if the file is not to be parsed.
  std::vector<std::string> ClangFlags;
  /// What to add for the device side of each architecture, the highest
  /// first. Empty for a file of the host compiler.
  std::vector<std::vector<std::string>> DeviceFlags;

  /// No database gave the flags, so the parser may try others.
  bool Guessed = false;
  /// NAME or NAME=VALUE, as the project's build files define them somewhere.
  std::vector<std::string> BuildDefines;
  /// The database compiles the file again, in ways that may read differently.
  std::vector<Unit> Variants;
  /// At most one: a file that includes this one, should it not stand alone.
  std::vector<Unit> Includer;

  /// The user's files that it appears to include, whatever its #if lines say.
  std::vector<std::string> Included;
  /// The C++ and library headers that the user's code appears to include.
  std::vector<std::string> StandardHeaders, LibraryHeaders;
  /// Grows with the time that a parse takes.
  size_t Weight = 0;
  /// How often it is likely to be parsed: once for each side that can differ.
  size_t Parses = 1;

  /// For each of Included, the index there of the file that includes it; -1
  /// for this one.
  std::vector<int> IncludedBy;
  /// Those of BuildDefines that a build with no options gives this file. They
  /// are not in ClangFlags, so that files can share precompiled headers.
  std::vector<std::string> DefaultDefines;
  /// The macros that the user's flags define or undefine, which no guess may
  /// change. __CUDA_ARCH__ is among them if an architecture is given.
  std::vector<std::string> FixedMacros;
  std::vector<GeneratedHeader> Generated;
  std::vector<GuessedHeader> GuessedHeaders;
  /// Those that went into ClangFlags.
  std::vector<std::string> Guesses;
  /// The build's targets that compile it this way, where the database shows
  /// them.
  std::vector<std::string> Targets;

  /// NAME=VALUE: macros that are no guess, and that no system header needs.
  std::vector<std::string> OwnMacros;
  /// PyTorch's largest headers, each of which includes the one before.
  std::vector<std::string> UmbrellaHeaders;
  AbsentPackage Absent;
  /// File is Python, and this is an index into its inlineSources().
  std::optional<size_t> InlineSource;
};

} // namespace cudalint

#endif
