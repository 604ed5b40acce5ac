#include "driver/commands/Packages.h"
#include "driver/commands/Flags.h"
#include "driver/commands/Paths.h"
#include "driver/commands/Walk.h"
#include "driver/dialect/Headers.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

/// The folder of <torch/torch.h>, below that of <ATen/ATen.h>.
static constexpr StringLiteral FrontEnd = "/torch/csrc/api/include";

bool isTorchHeader(StringRef Name) {
  return Name.contains('/') &&
         is_contained({"torch", "ATen", "c10", "THC"}, Name.split('/').first);
}

bool isPackageHeader(StringRef Name) {
  return isTorchHeader(Name) || Name == "Python.h" ||
         Name.starts_with("pybind11/");
}

/// No header of the project's own may pass for a system header with them.
static bool isPackageFolder(StringRef Folder, StringRef Root) {
  Folder.consume_back(FrontEnd);
  return holdsTorch(Folder) || holdsPython(Folder) ||
         (holdsPybind11(Folder) &&
          (!isWithin(Root, Folder) || entriesOf(Folder).size() == 1));
}

static std::string folderThat(function_ref<bool(StringRef)> Holds,
                              ArrayRef<std::string> Folders) {
  const auto *Found = find_if(Folders, Holds);
  return Found == Folders.end() ? "" : *Found;
}

void Packages::takeGiven(StringRef File, const SourceTree &Tree,
                         CompileSettings &Settings) {
  const auto Moves = [&](const std::string &Folder) {
    const auto [Known, IsNew] = IsPackageFolder.try_emplace(Folder);
    if (IsNew)
      Known->second = isPackageFolder(Folder, Tree.root()) &&
                      !is_contained(compilerIncludeFolders(), Folder);
    if (!Known->second || isWithin(Folder, File))
      return false;
    Settings.PackageFolders.push_back(realPath(Folder));
    return true;
  };
  for (std::vector<std::string> *Folders :
       {&Settings.QuoteFolders, &Settings.IncludeFolders,
        &Settings.SystemFolders})
    erase_if(*Folders, Moves);
}

const PythonEnvironment &Packages::environment(StringRef File,
                                               const SourceTree &Tree) {
  const StringRef Folder = path::parent_path(File);
  const auto [Known, IsNew] = Environments.try_emplace(Folder);
  if (IsNew)
    Known->second = findPythonEnvironment(
        Asked.Python.empty() ? "" : cantFail(pythonPrefix(Asked.Python)),
        Folder, Tree.root());
  return Known->second;
}

void Packages::addMissing(StringRef File, SourceTree &Tree,
                          CompileSettings &Settings) {
  std::vector<std::string> &Folders = Settings.PackageFolders;
  const auto Add = [&](const std::string &Folder) {
    if (!Folder.empty() && !is_contained(Folders, Folder) &&
        !is_contained(compilerIncludeFolders(), Folder))
      Folders.push_back(Folder);
  };
  const auto Provide = [&](function_ref<bool(StringRef)> Holds,
                           const std::string &Installed, StringRef Header) {
    std::string Folder = folderThat(Holds, Folders);
    if (Folder.empty())
      Folder = Installed;
    // The project may carry a copy.
    if (Folder.empty() && !Header.empty())
      Folder = folderThat(
          [&](StringRef Each) {
            return isPackageFolder(Each, Tree.root()) && !isWithin(Each, File);
          },
          Tree.foldersFor(Header, File, File));
    Add(Folder);
    return Folder;
  };
  const PythonEnvironment &Found = environment(File, Tree);
  const std::string Torch =
      Provide(holdsTorch, Found.Torch, "ATen/Functions.h");
  if (!Torch.empty()) {
    Add(Torch + FrontEnd.str());
    Folders.insert(Folders.begin(), (DialectFolder + "/pytorch").str());
    if (Asked.Verbose && Reported.insert(Torch).second)
      errs() << "cuda-lint: using the headers of PyTorch in " << Torch << '\n';
  }
  Provide(holdsPybind11, Found.Pybind11, "pybind11/pybind11.h");
  Provide(holdsPython, Found.Python, "");
}

AbsentPackage Packages::explain(ArrayRef<std::string> Headers, StringRef File,
                                const SourceTree &Tree,
                                const CompileSettings &Settings) {
  const auto Lacks = [&](function_ref<bool(StringRef)> Holds) {
    return none_of(Settings.PackageFolders, Holds) &&
           none_of(compilerIncludeFolders(), Holds);
  };
  const auto Install = [&](StringRef Package) {
    const std::string &Prefix = environment(File, Tree).Prefix;
    const std::string Interpreter = Prefix + "/bin/python3";
    return ("run '" + (exists(Interpreter) ? Interpreter : "python3") +
            " -m pip install " + Package +
            "', or name an environment that has it with --python PATH")
        .str();
  };
  if (any_of(Headers, isTorchHeader) && Lacks(holdsTorch))
    return {Headers, "PyTorch's headers were not found", Install("torch")};
  if (Lacks(holdsPython))
    return {{"Python.h"},
            "Python's headers were not found",
            "install them, as with 'apt install python3-dev', or name an "
            "environment that has them with --python PATH"};
  if (!Lacks(holdsPybind11))
    return {};
  AbsentPackage Absent{{"pybind11/pybind11.h"},
                       "pybind11's headers were not found",
                       Install("pybind11")};
  copy_if(Headers, std::back_inserter(Absent.Headers),
          [](StringRef Name) { return Name.starts_with("pybind11/"); });
  return Absent;
}

} // namespace cudalint
