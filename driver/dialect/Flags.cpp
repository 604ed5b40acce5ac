#include "driver/dialect/Flags.h"
#include "driver/commands/Paths.h"
#include "driver/dialect/Headers.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

/// With no architecture given, the one under which most code is enabled.
static constexpr Architecture DefaultArchitecture{90};

static std::set<Architecture> architectures(const CompileSettings &Settings) {
  return Settings.Architectures.empty() ? std::set{DefaultArchitecture}
                                        : Settings.Architectures;
}

static std::string standard(const CompileSettings &Settings,
                            const Toolkit &Cuda, const Dialect &Needs) {
  const auto Kind = clang::LangStandard::getLangKind(Settings.Standard);
  const clang::LangStandard *Given =
      Kind == clang::LangStandard::lang_unspecified
          ? nullptr
          : &clang::LangStandard::getLangStandardForKind(Kind);
  if (Needs.Source == Language::C)
    return Given && !Given->isCPlusPlus() ? Settings.Standard : "gnu17";
  // The project may be older than the toolkit that it is read with.
  if (!Given || !Given->isCPlusPlus() ||
      (Needs.UsesCccl && Cuda.Major >= 13 && !Given->isCPlusPlus17()))
    return "gnu++17";
  return Given->isCPlusPlus11() ? Settings.Standard : "gnu++11";
}

static void addNvccIdentity(const CompileSettings &Settings,
                            const Toolkit &Cuda,
                            std::vector<std::string> &Flags) {
  std::vector<std::string> List;
  for (const Architecture &Each : architectures(Settings))
    if (!is_contained(List, utostr(Each.Number * 10ULL)))
      List.push_back(utostr(Each.Number * 10ULL));
  append_values(Flags, "-D__CUDACC__", "-D__NVCC__",
                "-D__CUDACC_VER_MAJOR__=" + utostr(Cuda.Major),
                "-D__CUDACC_VER_MINOR__=" + utostr(Cuda.Minor),
                "-D__CUDACC_VER_BUILD__=0", "-U__CUDA_ARCH_LIST__",
                "-D__CUDA_ARCH_LIST__=" + join(List, ","));
}

std::vector<std::string> clangFlags(const CompileSettings &Settings,
                                    const Toolkit &Cuda, const Dialect &Needs) {
  const std::string Own = DialectFolder.str();
  const bool IsCuda = Needs.Source == Language::Cuda;
  std::vector<std::string> Flags = {"-x",
                                    IsCuda                        ? "cuda"
                                    : Needs.Source == Language::C ? "c"
                                                                  : "c++",
                                    "-std=" + standard(Settings, Cuda, Needs),
                                    "-Wno-everything",
                                    "-ferror-limit=0",
                                    "-DCUDA_LINT_TOOLKIT=" +
                                        utostr(Cuda.Major)};
  if (IsCuda) {
    // Clang's CUDA headers and its device target stay out; cuda_lint_nvcc.h
    // says why.
    append_values(Flags, "--cuda-host-only", "-nocudainc", "-nocudalib",
                  "--cuda-path=" + Own, "-fgpu-rdc", "-Xclang", "-aux-triple",
                  "-Xclang", "", "-nobuiltininc", "-idirafter",
                  clang::GetResourcesPath(clangProgram()) + "/include");
    // In CUDA, all that this does is to let a kernel call a host function.
    append_values(Flags, "-Xclang", "--hipstdpar");
    addNvccIdentity(Settings, Cuda, Flags);
  }
  append_range(Flags, Settings.HostFlags);
  append_range(Flags, Settings.Macros);

  const auto AddEach = [&](const char *Flag, ArrayRef<std::string> Paths) {
    for (const std::string &Path : Paths)
      append_values(Flags, Flag, Path);
  };
  AddEach("-iquote", Settings.QuoteFolders);
  AddEach("-I", Settings.IncludeFolders);
  AddEach("-isystem", Own);
  AddEach("-isystem", Settings.SystemFolders);
  for (const std::string &Folder : toolkitFolders(Cuda))
    if (Folder != "/usr/include")
      AddEach("-isystem", Folder);
  if (IsCuda)
    AddEach("-include", Own + "/cuda_lint_nvcc.h");
  else if (Needs.OldRuntime)
    AddEach("-include", Own + "/cuda_lint_runtime.h");
  if (Needs.TextureReferences)
    AddEach("-include", Own + "/cuda_lint_textures.h");
  AddEach("-include", Settings.PreIncludes);
  return Flags;
}

static std::vector<std::string> macrosOf(Architecture Target) {
  const std::string Number = utostr(Target.Number * 10ULL);
  std::vector<std::string> Flags = {"-D__CUDA_ARCH__=" + Number,
                                    "-DCUDA_DOUBLE_MATH_FUNCTIONS"};
  if (Target.Suffix)
    Flags.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Number);
  if (Target.Suffix == 'a')
    append_values(Flags, "-D__CUDA_ARCH_SPECIFIC__=" + Number,
                  "-D__CUDA_ARCH_FEAT_SM" + utostr(Target.Number) + "_ALL");
  return Flags;
}

std::vector<std::vector<std::string>>
deviceFlags(const CompileSettings &Settings) {
  const std::set<Architecture> All = architectures(Settings);
  if (All.size() == 1)
    return {macrosOf(*All.begin())};
  return {macrosOf(*All.rbegin()), macrosOf(*All.begin())};
}

std::vector<std::string> toolkitFolders(const Toolkit &Cuda) {
  if (exists(Cuda.Include + "/cccl"))
    return {Cuda.Include, Cuda.Include + "/cccl"};
  return {Cuda.Include};
}

std::vector<std::string> compilerIncludeFolders() {
  std::vector<std::string> Folders;
  if (const auto Plain =
          clang::createInvocation({clangProgram().data(), "-x", "c++", "-"}))
    for (const auto &Entry : Plain->getHeaderSearchOpts().UserEntries)
      Folders.push_back(absolutePath("/", Entry.Path));
  return Folders;
}

} // namespace cudalint
