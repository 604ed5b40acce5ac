#ifndef CUDA_LINT_DRIVER_PARSE_PREFIXPLAN_H
#define CUDA_LINT_DRIVER_PARSE_PREFIXPLAN_H

#include "driver/commands/Unit.h"
#include "llvm/ADT/StringMap.h"

namespace cudalint {

using HeaderList = std::vector<std::string>;

/// The unit's flags, less those that lead to the user's own files. Units that
/// agree in them can share precompiled system headers.
std::vector<std::string> systemFlags(llvm::ArrayRef<std::string> ClangFlags);

/// The compatibility header that comes before everything, if there is one.
HeaderList preludeOf(const Unit &Source);

/// The much-used part of the C and C++ libraries. Empty for a C file.
HeaderList commonHeadersOf(const Unit &Source);

/// The system headers of the unit that are slow to read.
HeaderList slowHeadersOf(const Unit &Source);

/// Decides which system headers are worth precompiling, and for which units.
class PrefixPlan {
public:
  PrefixPlan() = default;
  /// A run on a file or two precompiles all that it can, for the next such run.
  explicit PrefixPlan(llvm::ArrayRef<const Unit *> Units);

  /// Each layer is precompiled on top of the one before, and the first on top
  /// of the prelude. Beyond the common ones, no header is foreign to the unit.
  std::vector<HeaderList> layers(const Unit &Source) const;

private:
  struct Member {
    llvm::StringRef File;
    HeaderList Remaining;
    size_t Parses;
  };
  void share(std::vector<Member> Group, unsigned Depth);

  llvm::StringMap<std::vector<HeaderList>> Layers;
};

} // namespace cudalint

#endif
