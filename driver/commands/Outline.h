#ifndef CUDA_LINT_DRIVER_COMMANDS_OUTLINE_H
#define CUDA_LINT_DRIVER_COMMANDS_OUTLINE_H

#include "llvm/ADT/StringSet.h"
#include <string>
#include <vector>

namespace cudalint {

/// What a glance at one file shows, with no preprocessing.
struct Outline {
  struct Include {
    std::string Name;
    bool Angled = false;
    /// Under an #if other than the include guard.
    bool Conditional = false;
  };
  std::vector<Include> Includes;
  /// The names in its #if lines, and in its #define lines.
  llvm::StringSet<> TestedMacros, DefinedMacros;
  bool CallsCuda = false;
  /// A kernel or a launch.
  bool HasDeviceCode = false;
  /// It declares a texture<...> or a surface<...>.
  bool HasTextureReference = false;
  size_t Size = 0;
};

Outline outlineOf(llvm::StringRef Text);

} // namespace cudalint

#endif
