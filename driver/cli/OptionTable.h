#ifndef CUDA_LINT_DRIVER_CLI_OPTIONTABLE_H
#define CUDA_LINT_DRIVER_CLI_OPTIONTABLE_H

#include "driver/cli/CommandLine.h"

namespace cudalint {

struct OptionInfo {

  const char *Name;
  /// 0 if there is no short form.
  char Letter;
  /// The value's name in the help; empty for a switch.
  llvm::StringRef Value;
  llvm::StringRef Help;
  llvm::Error (*Apply)(Options &, llvm::StringRef Value);
};

struct OptionGroup {
  llvm::StringRef Title;
  std::vector<OptionInfo> Members;
};

llvm::ArrayRef<OptionGroup> optionTable();

} // namespace cudalint

#endif
