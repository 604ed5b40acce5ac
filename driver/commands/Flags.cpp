#include "driver/commands/Flags.h"
#include "driver/commands/Paths.h"
#include "driver/dialect/Headers.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;

namespace cudalint {

static std::set<Architecture> architectures(const CompileSettings &Settings,
                                            const Toolkit &Cuda) {
  // The releases that have each, as 100 * major + minor.
  static constexpr struct {
    unsigned Number, First, Last;
  } Known[] = {{50, 0, 1299},     {52, 0, 1299},     {53, 0, 1299},
               {60, 0, 1299},     {61, 0, 1299},     {62, 0, 1299},
               {70, 0, 1299},     {72, 0, 1299},     {75, 0, 9999},
               {80, 0, 9999},     {86, 0, 9999},     {87, 0, 9999},
               {88, 1300, 9999},  {89, 0, 9999},     {90, 0, 9999},
               {100, 1208, 9999}, {101, 1208, 1299}, {103, 1209, 9999},
               {110, 1300, 9999}, {120, 1208, 9999}, {121, 1209, 9999}};
  std::set<Architecture> All = Settings.Architectures;
  const unsigned Release = Cuda.Major * 100 + Cuda.Minor;
  bool IsLowest = true;
  for (const auto &[Number, First, Last] : Known)
    if (Settings.Range != CompileSettings::Listed && First <= Release &&
        Release <= Last &&
        (std::exchange(IsLowest, false) || Number % 10 == 0 ||
         Settings.Range == CompileSettings::All))
      All.insert({Number});
  return All.empty() ? std::set{DefaultArchitecture} : All;
}

/// That of the GCC whose C++ library is read, as 100 * major + minor.
static unsigned gccVersion() {
  for (const StringRef Folder : compilerIncludeFolders()) {
    VersionTuple Version;
    // A folder that gives no minor version serves the whole series, from x.1.
    if (sys::path::parent_path(Folder).ends_with("/c++") &&
        !Version.tryParse(sys::path::filename(Folder)))
      return Version.getMajor() * 100 + Version.getMinor().value_or(1);
  }
  return 0;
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
  for (const Architecture &Each : architectures(Settings, Cuda))
    if (!is_contained(List, utostr(Each.Number * 10ULL)))
      List.push_back(utostr(Each.Number * 10ULL));
  append_values(Flags, "-D__NVCC__", "-D__NVCC_DIAG_PRAGMA_SUPPORT__",
                "-D__CUDA_API_VER_MAJOR__=" + utostr(Cuda.Major),
                "-D__CUDA_API_VER_MINOR__=" + utostr(Cuda.Minor),
                "-D__CUDACC_VER_MAJOR__=" + utostr(Cuda.Major),
                "-D__CUDACC_VER_MINOR__=" + utostr(Cuda.Minor),
                "-D__CUDACC_VER_BUILD__=0", "-U__CUDA_ARCH_LIST__",
                "-D__CUDA_ARCH_LIST__=" + join(List, ","));
  if (Cuda.Major * 100 + Cuda.Minor >= 1208)
    Flags.emplace_back("-D__CUDACC_DEVICE_ATOMIC_BUILTINS__");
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
    append_values(Flags, "-Xclang", "--hipstdpar", "-D__CUDACC__");
  }
  // nvcc gives these to the host compiler's files too.
  if (IsCuda || !Settings.Nvcc.empty())
    addNvccIdentity(Settings, Cuda, Flags);
  if (static const unsigned Gcc = gccVersion(); Gcc && !Settings.HostIsClang)
    Flags.push_back("-DCUDA_LINT_GCC=" + utostr(Gcc));
  append_range(Flags, Settings.HostFlags);
  for (const std::string &Macro : Settings.Macros)
    if (IsCuda || Settings.Nvcc.empty() ||
        !StringRef(Macro).starts_with("-D__CUDACC_"))
      Flags.push_back(Macro);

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
  AddEach("-isystem", Settings.PackageFolders);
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
deviceFlags(const CompileSettings &Settings, const Toolkit &Cuda) {
  const std::set<Architecture> All = architectures(Settings, Cuda);
  std::vector<std::vector<std::string>> Flags;
  append_range(Flags, map_range(reverse(All), macrosOf));
  return Flags;
}

bool isLibraryMacro(StringRef Name) {
  return any_of(ArrayRef<StringRef>{"THRUST_", "CUB_", "CCCL_", "_CCCL_",
                                    "LIBCUDACXX_", "_LIBCUDACXX_", "_CG_",
                                    "CUDA_API_", "CUDA_NO_", "__CUDA_NO_"},
                [&](StringRef Start) { return Name.starts_with(Start); });
}

std::vector<std::string> toolkitFolders(const Toolkit &Cuda) {
  std::vector<std::string> Folders = {Cuda.Include};
  if (exists(Cuda.Include + "/cccl"))
    Folders.push_back(Cuda.Include + "/cccl");
  append_range(Folders, Cuda.MoreFolders);
  return Folders;
}

ArrayRef<std::string> compilerIncludeFolders() {
  static const std::vector<std::string> Known = [] {
    std::vector<std::string> Folders;
    if (const auto Plain =
            clang::createInvocation({clangProgram().data(), "-x", "c++", "-"}))
      for (const auto &Entry : Plain->getHeaderSearchOpts().UserEntries)
        Folders.push_back(absolutePath("/", Entry.Path));
    return Folders;
  }();
  return Known;
}

} // namespace cudalint
