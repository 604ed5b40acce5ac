#ifndef CUDA_LINT_DRIVER_COMMANDS_FLAGS_H
#define CUDA_LINT_DRIVER_COMMANDS_FLAGS_H

#include "driver/commands/Toolkit.h"
#include "driver/commands/Translate.h"

namespace cudalint {

/// With no architecture given, the one under which most code is enabled.
inline constexpr Architecture DefaultArchitecture{90};

/// How one file is to be read, beyond what its command says.
struct Dialect {
  Language Source = Language::Cuda;
  /// Declare what older runtimes had. Always so for CUDA.
  bool OldRuntime = false;
  /// Declare texture<> and surface<>, names that newer code may use itself.
  bool TextureReferences = false;
  /// The file uses Thrust, CUB or libcu++.
  bool UsesCccl = false;
};

/// The flags with which Clang reads the file as nvcc's host pass does.
std::vector<std::string> clangFlags(const CompileSettings &Settings,
                                    const Toolkit &Cuda, const Dialect &Needs);

/// See Unit::DeviceFlags.
std::vector<std::vector<std::string>>
deviceFlags(const CompileSettings &Settings, const Toolkit &Cuda);

/// It configures the toolkit's headers, which must then see it.
bool isLibraryMacro(llvm::StringRef Name);

/// Where nvcc looks for headers unasked.
std::vector<std::string> toolkitFolders(const Toolkit &Cuda);

/// Where Clang looks for the C and C++ libraries.
llvm::ArrayRef<std::string> compilerIncludeFolders();

} // namespace cudalint

#endif
