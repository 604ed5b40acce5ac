#ifndef CUDA_LINT_DRIVER_COMMANDS_PACKAGES_H
#define CUDA_LINT_DRIVER_COMMANDS_PACKAGES_H

#include "driver/commands/PythonEnvironment.h"
#include "driver/commands/SourceTree.h"
#include "driver/commands/Unit.h"

namespace cudalint {

/// By its name, the header is PyTorch's.
bool isTorchHeader(llvm::StringRef Name);
/// The same, or it is Python's or pybind11's.
bool isPackageHeader(llvm::StringRef Name);

/// Leads files to the headers of PyTorch, Python and pybind11, always as system
/// headers: only those are precompiled.
class Packages {
public:
  explicit Packages(const Inputs &Asked) : Asked(Asked) {}

  /// Moves their folders from File's -I, -iquote and -isystem flags to
  /// Settings.PackageFolders.
  void takeGiven(llvm::StringRef File, const SourceTree &Tree,
                 CompileSettings &Settings);

  /// Adds the folders of those that no flag leads to.
  void addMissing(llvm::StringRef File, SourceTree &Tree,
                  CompileSettings &Settings);

  /// Why Headers, which File includes, are nowhere. It is empty if their
  /// package is there and lacks them.
  AbsentPackage explain(llvm::ArrayRef<std::string> Headers,
                        llvm::StringRef File, const SourceTree &Tree,
                        const CompileSettings &Settings);

private:
  const PythonEnvironment &environment(llvm::StringRef File,
                                       const SourceTree &Tree);

  const Inputs &Asked;
  /// By the folder of the file that asked.
  llvm::StringMap<PythonEnvironment> Environments;
  llvm::StringMap<bool> IsPackageFolder;
  llvm::StringSet<> Reported;
};

} // namespace cudalint

#endif
