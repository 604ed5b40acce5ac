#ifndef CUDA_LINT_DRIVER_COMMANDS_SETUPSCRIPT_H
#define CUDA_LINT_DRIVER_COMMANDS_SETUPSCRIPT_H

#include "driver/commands/BuildFiles.h"
#include "driver/commands/PythonScript.h"

namespace cudalint {

/// Reads what a call of torch.utils.cpp_extension gives the compilers.
class ExtensionReader {
public:
  ExtensionReader(const python::Call &Declared, llvm::StringRef Folder,
                  llvm::StringRef Root);

  void addFolders(const python::Value &List);
  void addMacros(const python::Value &Pairs);
  void addFlags(const python::Value &List, bool ForCuda);

  BuildTarget Target;

private:
  const python::Call &Declared;
  llvm::StringRef Root;
  BuildBudget Budget;
};

} // namespace cudalint

#endif
