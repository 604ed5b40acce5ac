#include "driver/commands/Toolkit.h"
#include "driver/commands/Paths.h"
#include "driver/commands/Translate.h"
#include "driver/support/Files.h"
#include "driver/support/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudalint {

static constexpr StringLiteral HowToInstall =
    "install the CUDA toolkit; or its headers alone, with 'pip install "
    "nvidia-cuda-runtime nvidia-cuda-crt nvidia-cuda-cccl' in an active "
    "virtual environment, or with 'micromamba create -p "
    "DIR -c conda-forge --no-deps cuda-cudart-dev_linux-64 "
    "cuda-crt-dev_linux-64 cuda-cccl_linux-64 libcublas-dev', and pass "
    "--cuda-path=DIR or set CUDA_PATH";

/// What Folder holds under names with this start, the highest number first.
static std::vector<std::string> entries(const Twine &Folder, StringRef Start) {
  std::vector<std::string> Found;
  std::error_code Problem;
  for (sys::fs::directory_iterator Entry(Folder, Problem), End;
       Entry != End && !Problem; Entry.increment(Problem))
    if (sys::path::filename(Entry->path()).starts_with(Start))
      Found.push_back(Entry->path());
  llvm::sort(Found,
             [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Found;
}

/// NVIDIA's wheels for CUDA 12 have a folder each in site-packages/nvidia.
/// Those for CUDA 13 share one, but for libraries with releases of their own.
static std::vector<std::string> otherWheels(StringRef Include) {
  const bool Shared = Include.ends_with("/nvidia/cu13/include");
  if (!Shared && !Include.ends_with("/nvidia/cuda_runtime/include"))
    return {};
  const StringRef Own = sys::path::parent_path(Include);
  std::vector<std::string> Folders;
  for (const std::string &Wheel : entries(sys::path::parent_path(Own), "")) {
    const StringRef Name = sys::path::filename(Wheel);
    const bool Fits =
        Shared ? is_contained({"cudnn", "cusparselt", "nccl", "nvshmem"}, Name)
               : Name != "cu13" && Wheel != Own;
    if (Fits && exists(Wheel + "/include"))
      Folders.push_back(Wheel + "/include");
  }
  return Folders;
}

static std::optional<Toolkit> readHeaders(const Twine &Folder) {
  const auto Header = MemoryBuffer::getFile(Folder + "/cuda_runtime_api.h");
  if (!Header)
    return std::nullopt;
  StringRef Number =
      (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
  unsigned Version = 0;
  if (Number.consumeInteger(10, Version))
    return std::nullopt;
  const std::string Include = realPath(Folder.str());
  Toolkit Found{Include, Version / 1000, Version % 1000 / 10,
                otherWheels(Include)};
  const auto HasCompilerHeaders = [](StringRef Place) {
    return exists(Place + "/crt/host_defines.h");
  };
  if (!HasCompilerHeaders(Include) &&
      none_of(Found.MoreFolders, HasCompilerHeaders))
    return std::nullopt;
  return Found;
}

/// Folder is a toolkit's root, a conda environment, or the headers' own folder.
static std::optional<Toolkit> installedAt(StringRef Folder) {
  if (Folder.empty())
    return std::nullopt;
  for (const StringRef Layout :
       {"/include", "/targets/x86_64-linux/include",
        "/targets/sbsa-linux/include", "/targets/aarch64-linux/include", ""})
    if (std::optional<Toolkit> Found = readHeaders(Folder + Layout))
      return Found;
  return std::nullopt;
}

/// Folder is as for installedAt, or a Python environment, its site-packages, or
/// the folder nvidia in that.
static std::optional<Toolkit> toolkitOrWheelsAt(const std::string &Folder) {
  if (Folder.empty())
    return std::nullopt;
  if (std::optional<Toolkit> Found = installedAt(Folder))
    return Found;
  std::vector<std::string> Homes = {Folder, Folder + "/nvidia"};
  for (const std::string &Python : entries(Folder + "/lib", "python3"))
    Homes.push_back(Python + "/site-packages/nvidia");
  for (const std::string &Home : Homes)
    for (const StringRef Runtime : {"/cu13/include", "/cuda_runtime/include"})
      if (std::optional<Toolkit> Found = readHeaders(Home + Runtime))
        return Found;
  return std::nullopt;
}

static std::string rootOfNvcc(StringRef Program) {
  if (Program.empty())
    return "";
  const ErrorOr<std::string> Path = sys::findProgramByName(Program);
  if (!Path)
    return "";
  return sys::path::parent_path(sys::path::parent_path(realPath(*Path))).str();
}

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

Expected<Toolkit> findToolkit(StringRef CudaPath,
                              const CompileSettings &Command) {
  if (!CudaPath.empty()) {
    if (std::optional<Toolkit> Found = toolkitOrWheelsAt(CudaPath.str()))
      return *Found;
    return createStringError(
        "no CUDA headers under '" + CudaPath +
        "', which lacks cuda_runtime_api.h or crt/host_defines.h; " +
        HowToInstall);
  }

  std::vector<std::string> Places = {Command.CudaPath};
  if (sys::path::is_absolute(Command.Nvcc))
    Places.push_back(rootOfNvcc(Command.Nvcc));
  llvm::append_range(Places, Command.IncludeFolders);
  llvm::append_range(Places, Command.SystemFolders);
  for (const StringRef Name :
       {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDAToolkit_ROOT"})
    Places.push_back(variable(Name));
  llvm::append_values(Places, rootOfNvcc(variable("CUDACXX")),
                      rootOfNvcc("nvcc"));
  // The few headers that the conda package brings must not hide a toolkit.
  const std::string Own = installPrefix(), Conda = variable("CONDA_PREFIX");
  if (!sys::fs::equivalent(Conda, Own))
    Places.push_back(Conda);
  llvm::append_values(Places, "/usr/local/cuda", "/opt/cuda");
  llvm::append_range(Places, entries("/usr/local", "cuda-"));
  Places.emplace_back("/usr");
  for (const std::string &Place : Places)
    if (std::optional<Toolkit> Found = installedAt(Place))
      return *Found;

  // These come last, since they seldom hold every library. The wheel's own
  // folder lies in site-packages, and scripts/set-up fetches into share.
  for (const std::string &Place :
       {variable("VIRTUAL_ENV"), Conda, Own, sys::path::parent_path(Own).str(),
        Own + "/share/cuda-lint/toolkit"})
    if (std::optional<Toolkit> Found = toolkitOrWheelsAt(Place))
      return *Found;
  return createStringError("cannot find the CUDA headers; " + HowToInstall);
}

} // namespace cudalint
