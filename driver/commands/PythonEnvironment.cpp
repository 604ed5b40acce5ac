#include "driver/commands/PythonEnvironment.h"
#include "checks/config/Text.h"
#include "driver/commands/Paths.h"
#include "driver/commands/Walk.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

using Folders = std::vector<std::string>;

bool holdsTorch(StringRef Folder) {
  return exists(Folder + "/ATen/Functions.h") && exists(Folder + "/c10");
}

bool holdsPython(StringRef Folder) {
  return exists(Folder + "/Python.h") && exists(Folder + "/patchlevel.h");
}

bool holdsPybind11(StringRef Folder) {
  return exists(Folder + "/pybind11/pybind11.h");
}

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

/// The version that pyenv's scripts under Home would start.
static std::string pyenvVersion(const std::string &Home) {
  std::string Text = variable("PYENV_VERSION");
  const auto Try = [&](const Twine &File) {
    if (Text.empty())
      Text = expectedToOptional(readText(File.str(), 1)).value_or("");
  };
  const std::string Here = currentDirectory();
  for (StringRef Up = Here; !Up.empty(); Up = path::parent_path(Up))
    Try(Up + "/.python-version");
  Try(Home + "/version");
  return getToken(Text, " :\r\n").first.str();
}

static std::string prefixOfInterpreter(StringRef Program) {
  const auto Above = [](StringRef Path) {
    return path::parent_path(path::parent_path(Path)).str();
  };
  const std::string Own = Above(absolutePath(currentDirectory(), Program));
  if (path::parent_path(Program).ends_with("/shims"))
    return Own + "/versions/" + pyenvVersion(Own);
  // A virtual environment's interpreter is a link to that of another prefix.
  return exists(Own + "/pyvenv.cfg") ? Own : Above(realPath(Program));
}

Expected<std::string> pythonPrefix(StringRef Given) {
  if (sys::fs::is_directory(Given))
    return realPath(Given);
  const ErrorOr<std::string> Program = sys::findProgramByName(Given);
  if (Program && exists(*Program))
    return prefixOfInterpreter(*Program);
  return createStringError("--python: '" + Given +
                           "' is neither an interpreter nor an environment");
}

/// Folder's python3.13 and their like: those of Version, or all, newest first.
static Folders versionsIn(const std::string &Folder, StringRef Version) {
  Folders Found;
  for (const auto &Entry : entriesOf(Folder))
    if (StringRef Name = path::filename(Entry.path());
        Name.consume_front("python") && Name.starts_with("3") &&
        (Version.empty() || Name == "3" || Name.rtrim("dmt") == Version))
      Found.push_back(Entry.path());
  sort(Found,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Found;
}

static void addSitePackages(const std::string &Prefix, StringRef Version,
                            Folders &Sites) {
  for (const char *Library : {"/local/lib", "/lib", "/lib64"})
    for (const std::string &Each : versionsIn(Prefix + Library, Version))
      append_values(Sites, Each + "/site-packages", Each + "/dist-packages");
}

static StringMap<std::string> readVenvSettings(const std::string &Prefix) {
  const std::string Text =
      expectedToOptional(readText(Prefix + "/pyvenv.cfg", 1)).value_or("");
  StringMap<std::string> Settings;
  for (const StringRef Line : split(Text, '\n'))
    Settings[Line.split('=').first.trim()] = Line.split('=').second.trim();
  return Settings;
}

/// As in "3.13". Empty if the prefix does not tell.
static std::string versionOf(const std::string &Prefix) {
  const std::string Program = realPath(Prefix + "/bin/python3");
  StringRef Name = path::filename(Program);
  return Name.consume_front("python") && Name.starts_with("3.")
             ? Name.rtrim("dmt").str()
             : "";
}

static std::string firstThat(function_ref<bool(StringRef)> Holds,
                             const Folders &Candidates) {
  const auto Found = find_if(Candidates, Holds);
  return Found == Candidates.end() ? "" : realPath(*Found);
}

static PythonEnvironment environmentAt(const std::string &Prefix) {
  const StringMap<std::string> Venv = readVenvSettings(Prefix);
  const std::string Home = Venv.lookup("home"), Version = versionOf(Prefix);
  const std::string Base =
      Home.empty() ? Prefix : path::parent_path(Home).str();
  const bool SeesBase =
      Home.empty() || StringRef(Venv.lookup("include-system-site-packages"))
                          .equals_insensitive("true");

  Folders Sites;
  if (Base != Prefix)
    addSitePackages(Prefix, "", Sites);
  if (SeesBase) {
    addSitePackages(Base, Version, Sites);
    if (!Version.empty())
      addSitePackages(variable("HOME") + "/.local", Version, Sites);
  }
  // Wheels keep their headers to themselves, and conda has them in the prefix.
  const auto PlacesOf = [&](StringRef Package) {
    Folders Places;
    for (const std::string &Site : Sites)
      Places.push_back((Site + "/" + Package + "/include").str());
    Places.push_back((SeesBase ? Base : Prefix) + "/include");
    return Places;
  };
  PythonEnvironment Found{Prefix, firstThat(holdsTorch, PlacesOf("torch"))};
  Found.Python = firstThat(holdsPython, versionsIn(Base + "/include", Version));
  Found.Pybind11 = !Found.Torch.empty() && holdsPybind11(Found.Torch)
                       ? Found.Torch
                       : firstThat(holdsPybind11, PlacesOf("pybind11"));
  return Found;
}

static Folders usualPrefixes(StringRef Folder, StringRef Root) {
  Folders Prefixes = {variable("VIRTUAL_ENV"), variable("CONDA_PREFIX")};
  for (; !Folder.empty() && isWithin(Root, Folder);
       Folder = path::parent_path(Folder))
    Prefixes.push_back((Folder + "/.venv").str());
  const std::string Path = variable("PATH");
  for (const StringRef Each : split(Path, ':'))
    for (const char *Name : {"python3", "python"})
      if (const auto Program = sys::findProgramByName(Name, {Each}))
        Prefixes.push_back(prefixOfInterpreter(*Program));
  erase_if(Prefixes, [](StringRef Each) { return !exists(Each); });
  return Prefixes;
}

PythonEnvironment findPythonEnvironment(StringRef Prefix, StringRef Folder,
                                        StringRef Root) {
  PythonEnvironment Best;
  for (const std::string &Each :
       Prefix.empty() ? usualPrefixes(Folder, Root) : Folders{Prefix.str()}) {
    PythonEnvironment Found = environmentAt(Each);
    if (!Found.Torch.empty())
      return Found;
    if (Best.Prefix.empty() || (Best.Python.empty() && !Found.Python.empty()))
      Best = std::move(Found);
  }
  return Best;
}

} // namespace cudalint
