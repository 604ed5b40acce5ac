#ifndef CUDA_LINT_DRIVER_COMMANDS_PYTHONENVIRONMENT_H
#define CUDA_LINT_DRIVER_COMMANDS_PYTHONENVIRONMENT_H

#include "llvm/Support/Error.h"
#include <string>

namespace cudalint {

/// The include folders of one installation of Python, with no symbolic links.
/// Each is empty if the package is not installed.
struct PythonEnvironment {
  std::string Prefix;
  std::string Torch, Python, Pybind11;
};

/// The prefix that the value of --python stands for.
llvm::Expected<std::string> pythonPrefix(llvm::StringRef Given);

/// With no Prefix, tries the active environments, a .venv from Folder up to
/// Root, and PATH. The first with PyTorch wins, or else the first with Python's
/// headers. Nothing is run.
PythonEnvironment findPythonEnvironment(llvm::StringRef Prefix,
                                        llvm::StringRef Folder,
                                        llvm::StringRef Root);

/// Folder holds the headers of a PyTorch that was built, and not its sources.
bool holdsTorch(llvm::StringRef Folder);
bool holdsPython(llvm::StringRef Folder);
bool holdsPybind11(llvm::StringRef Folder);

} // namespace cudalint

#endif
