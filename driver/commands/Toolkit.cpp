#include "driver/commands/Toolkit.h"
#include "driver/commands/Paths.h"
#include "driver/commands/Translate.h"
#include "driver/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudalint {

static constexpr StringLiteral HowToInstall =
    "install the CUDA toolkit, or its headers alone with 'micromamba create -p "
    "DIR -c conda-forge --no-deps cuda-cudart-dev_linux-64 "
    "cuda-crt-dev_linux-64 cuda-cccl_linux-64 libcublas-dev', and pass "
    "--cuda-path=DIR or set CUDA_PATH";

static std::optional<Toolkit> readHeaders(const Twine &Folder) {
  if (!exists(Folder + "/crt/host_defines.h"))
    return std::nullopt;
  const auto Header = MemoryBuffer::getFile(Folder + "/cuda_runtime_api.h");
  if (!Header)
    return std::nullopt;
  StringRef Number =
      (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
  unsigned Version = 0;
  if (Number.consumeInteger(10, Version))
    return std::nullopt;
  return Toolkit{realPath(Folder.str()), Version / 1000, Version % 1000 / 10};
}

std::optional<Toolkit> toolkitAt(StringRef Folder) {
  if (Folder.empty())
    return std::nullopt;
  for (const StringRef Layout :
       {"/include", "/targets/x86_64-linux/include",
        "/targets/sbsa-linux/include", "/targets/aarch64-linux/include", ""})
    if (std::optional<Toolkit> Found = readHeaders(Folder + Layout))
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

/// /usr/local/cuda-13.0 and its like, the newest first.
static std::vector<std::string> versionedInstallations() {
  std::vector<std::string> Found;
  std::error_code Problem;
  for (sys::fs::directory_iterator Entry("/usr/local", Problem), End;
       Entry != End && !Problem; Entry.increment(Problem))
    if (sys::path::filename(Entry->path()).starts_with("cuda-"))
      Found.push_back(Entry->path());
  llvm::sort(Found,
             [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Found;
}

Expected<Toolkit> findToolkit(StringRef CudaPath,
                              const CompileSettings &Command) {
  if (!CudaPath.empty()) {
    if (std::optional<Toolkit> Found = toolkitAt(CudaPath))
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
                      rootOfNvcc("nvcc"), variable("CONDA_PREFIX"),
                      "/usr/local/cuda", "/opt/cuda");
  llvm::append_range(Places, versionedInstallations());
  Places.emplace_back("/usr");
  // Where scripts/set-up puts the headers that it fetches.
  Places.push_back(absolutePath(sys::fs::getMainExecutable(nullptr, nullptr),
                                "../../share/cuda-lint/toolkit"));
  for (const std::string &Place : Places)
    if (std::optional<Toolkit> Found = toolkitAt(Place))
      return *Found;
  return createStringError("cannot find the CUDA headers; " + HowToInstall);
}

} // namespace cudalint
