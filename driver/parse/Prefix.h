#ifndef CUDA_LINT_DRIVER_PARSE_PREFIX_H
#define CUDA_LINT_DRIVER_PARSE_PREFIX_H

#include "driver/cache/Dependencies.h"
#include "driver/cache/Store.h"
#include "driver/parse/PrefixPlan.h"

namespace cudalint {

/// System headers, precompiled with their function bodies skipped. It never
/// holds the user's code, so no edit to the project makes it stale.
struct Prefix {
  /// Its path is empty if the headers did not parse.
  Dependency Precompiled;
  std::vector<Dependency> Inputs;
  /// What its #include lines name: a file of the user's could hide these.
  std::vector<std::string> IncludedNames;
  /// The macros that its #if lines ask about, past the prelude.
  std::vector<std::string> TestedMacros;
};

inline auto fields(Prefix &P) {
  return std::tie(P.Precompiled, P.Inputs, P.IncludedNames, P.TestedMacros);
}

/// As many of the layers as can stand in for a parse with these flags, built if
/// they are not in the cache. Empty if not even the first can.
std::optional<Prefix> obtainPrefix(const Store &Cache,
                                   llvm::ArrayRef<std::string> ClangFlags,
                                   llvm::ArrayRef<HeaderList> Layers,
                                   WatchedDisk &Disk);

} // namespace cudalint

#endif
