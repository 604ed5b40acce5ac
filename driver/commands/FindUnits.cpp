#include "driver/commands/Unit.h"
#include "driver/dialect/Headers.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

Expected<std::vector<Unit>> findUnits(const Inputs &Asked) {
  SmallString<128> Here;
  sys::fs::current_path(Here);
  const std::string Cuda =
      Asked.CudaPath.empty() ? "/usr/local/cuda" : Asked.CudaPath;
  std::vector<std::string> Flags = {
      "-x", "cuda", "--cuda-host-only", "-nocudainc", "-nocudalib",
      "--cuda-path=" + DialectFolder.str(), "-fgpu-rdc", "-Xclang", "-aux-triple", "-Xclang", "",
      "-nobuiltininc", "-idirafter", clang::GetResourcesPath(clangProgram()) + "/include",
      "-isystem", Cuda + "/include", "-isystem", Cuda + "/include/cccl",
      "-D__CUDACC__", "-D__NVCC__", "-D__CUDACC_RDC__",
      "-D__CUDACC_EXTENDED_LAMBDA__", "-D__CUDACC_VER_MAJOR__=13",
      "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0",
      "-std=gnu++17", "-Wno-everything", "-ferror-limit=0", "-include",
      DialectFolder.str() + "/cuda_lint_nvcc.h"};
  for (StringRef Flag : Asked.Flags)
    if (Flag.starts_with("-D") || Flag.starts_with("-I") || Flag.starts_with("-std=") || Flag == "-fopenmp")
      Flags.push_back(Flag.str());
  std::vector<Unit> Units;
  for (const std::string &Path : Asked.Paths) {
    SmallString<128> File(Path);
    sys::fs::make_absolute(File);
    sys::path::remove_dots(File, true);
    if (!sys::fs::is_regular_file(File))
      return createStringError("no such file: '" + Path + "'");
    Units.push_back({File.str().str(), Here.str().str(), Flags});
  }
  return Units;
}

Error exportCompileCommands(ArrayRef<Unit> Units, StringRef Folder) {
  SmallString<128> Out(Folder);
  sys::fs::make_absolute(Out);
  if (std::error_code Failure = sys::fs::create_directories(Out))
    return createFileError(Out, Failure);
  for (const DialectHeader &Header : dialectHeaders())
    if (Error Failure = writeToOutput((Out + "/" + Header.Name).str(), [&](raw_ostream &OS) {
          OS << Header.Text;
          return Error::success();
        }))
      return Failure;
  json::Array Entries;
  for (const Unit &Source : Units) {
    json::Array Arguments{clangProgram()};
    for (StringRef Flag : Source.ClangFlags)
      Arguments.push_back(Flag.consume_front(DialectFolder) ? (Out + Flag).str() : Flag.str());
    Arguments.push_back("-c");
    Arguments.push_back(Source.File);
    Entries.push_back(json::Object{{"directory", Source.Directory}, {"file", Source.File}, {"arguments", std::move(Arguments)}});
  }
  return writeToOutput((Out + "/compile_commands.json").str(), [&](raw_ostream &OS) {
    OS << formatv("{0:2}\n", json::Value(std::move(Entries)));
    return Error::success();
  });
}

} // namespace cudalint
