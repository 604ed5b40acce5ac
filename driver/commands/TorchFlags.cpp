#include "driver/commands/TorchFlags.h"
#include "driver/commands/Paths.h"

using namespace llvm;

namespace cudalint {

static constexpr StringLiteral NameMacro = "TORCH_EXTENSION_NAME";

/// Flag is -DNAME, -DNAME=VALUE or -UNAME.
static StringRef macroIn(StringRef Flag) {
  return Flag.drop_front(2).split('=').first;
}

static bool sets(const CompileSettings &Settings, StringRef Name) {
  return any_of(Settings.Macros,
                [&](StringRef Flag) { return macroIn(Flag) == Name; });
}

void addExtensionFlags(const BuildHints &Hints, bool IsCuda,
                       CompileSettings &Settings, Unit &Source) {
  CompileSettings Script;
  translateFlags(Hints.Options, Source.Directory, Script);
  const auto Define = [&](StringRef Name) {
    if (!sets(Settings, Name) && !sets(Script, Name))
      Settings.Macros.push_back(("-D" + Name).str());
  };
  Define("TORCH_API_INCLUDE_EXTENSION_H");
  if (!sets(Settings, NameMacro))
    Source.OwnMacros = {(NameMacro + "=").str() + (Hints.Extension.empty()
                                                       ? "extension"
                                                       : Hints.Extension)};
  for (const StringRef Name : TorchHalfMacros)
    if (IsCuda && !is_contained(Source.FixedMacros, Name)) {
      // Always in one order, even if the build files gave some of them.
      erase(Settings.Macros, ("-D" + Name).str());
      Define(Name);
    }
  for (const StringRef Flag : Script.Macros)
    if (Flag.starts_with("-U"))
      erase_if(Source.DefaultDefines, [&](StringRef Macro) {
        return Macro.split('=').first == macroIn(Flag);
      });
    else if (!sets(Settings, macroIn(Flag)))
      Settings.Macros.push_back(Flag.str());

  // PyTorch needs C++17, which is the default, whatever an old script says.
  if (Settings.Standard.empty() && StringRef(Script.Standard).contains("++2"))
    Settings.Standard = Script.Standard;
  Settings.HostFlags.insert(Settings.HostFlags.begin(),
                            Script.HostFlags.begin(), Script.HostFlags.end());
  if (Settings.Architectures.empty() &&
      Settings.Range == CompileSettings::Listed &&
      !Script.Architectures.empty()) {
    Settings.Architectures = Script.Architectures;
    Source.FixedMacros.emplace_back("__CUDA_ARCH__");
  }
}

/// The stable ABI's headers are few and small, and must not meet the others.
static bool isStable(StringRef Header) {
  return Header.starts_with("torch/csrc/stable/") ||
         Header.starts_with("torch/headeronly/") ||
         Header.starts_with("torch/csrc/inductor/aoti_torch/");
}

void shareTorchHeaders(const Reach &Seen, CompileSettings &Settings,
                       Unit &Source) {
  // Each extension has a name of its own, and no header reads it.
  erase_if(Settings.Macros, [&](StringRef Flag) {
    if (!Flag.consume_front("-D") || Flag.split('=').first != NameMacro)
      return false;
    Source.OwnMacros = {Flag.str()};
    return true;
  });
  // A build of PyTorch for the CPU has CUDA's headers, but for one that CMake
  // writes.
  if (none_of(Settings.PackageFolders, [](StringRef Folder) {
        return exists(Folder + "/c10/cuda/impl/cuda_cmake_macros.h");
      }))
    Settings.Macros.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");

  const auto Includes = [&](function_ref<bool(StringRef)> Test) {
    return any_of(Seen.PackageHeaders, Test);
  };
  if (!Includes([](StringRef Name) {
        return (Name.starts_with("ATen/") || Name.starts_with("torch/")) &&
               !isStable(Name);
      }))
    return;
  Source.UmbrellaHeaders = {"ATen/ATen.h"};
  if (Includes([&](StringRef Name) {
        return Name == "torch/extension.h" || Name == "torch/python.h" ||
               (Name == "torch/torch.h" &&
                sets(Settings, "TORCH_API_INCLUDE_EXTENSION_H"));
      }))
    append_values(Source.UmbrellaHeaders, "torch/types.h", "torch/all.h",
                  "torch/extension.h");
  else if (Includes([](StringRef Name) {
             return Name == "torch/all.h" || Name == "torch/torch.h";
           }))
    append_values(Source.UmbrellaHeaders, "torch/types.h", "torch/all.h");
  else if (Includes([](StringRef Name) { return Name == "torch/types.h"; }))
    Source.UmbrellaHeaders.emplace_back("torch/types.h");
}

} // namespace cudalint
