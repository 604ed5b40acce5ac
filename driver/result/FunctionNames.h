#ifndef CUDA_LINT_DRIVER_RESULT_FUNCTIONNAMES_H
#define CUDA_LINT_DRIVER_RESULT_FUNCTIONNAMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudalint {

/// The names that baselines know a unit's functions by. They hold no template
/// argument and no place, so they are the same in every instantiation and
/// checkout.
struct FunctionNames {
  /// By file, then by first and last offset.
  std::map<std::string, std::map<std::pair<unsigned, unsigned>, std::string>>
      ByFile;

  void add(llvm::ArrayRef<const clang::FunctionDecl *> Functions);

  /// The outermost function there, or "".
  llvm::StringRef around(const std::string &File, unsigned Offset) const;
};

inline auto fields(FunctionNames &N) { return std::tie(N.ByFile); }

} // namespace cudalint

#endif
