#include "driver/cli/Destinations.h"
#include "checks/config/Config.h"
#include "driver/commands/BuildFiles.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

namespace fs = sys::fs;

static bool isSameFile(StringRef A, StringRef B) {
  return !B.empty() &&
         (fs::equivalent(A, B) || (!exists(A) && realPath(A) == realPath(B)));
}

/// What the name alone shows the file to be, if that is precious.
static StringRef kindByName(StringRef Path) {
  const StringRef Name = sys::path::filename(Path);
  // As in "--write-baseline *.cu", with the option's own value forgotten.
  if (languageOfName(Name) || isHeaderName(Name) ||
      (isPythonName(Name) && !isBuildFile(Name)))
    return "the source file";
  if (is_contained(ConfigNames, Name))
    return "the configuration";
  if (Name == "compile_commands.json" || (isBuildFile(Name) && exists(Path)))
    return "the build file";
  return "";
}

static StringRef whyPrecious(const std::string &Path, const Options &Given,
                             ArrayRef<std::string> Inputs) {
  for (const std::string &Name : {Path, realPath(Path)})
    if (const StringRef Kind = kindByName(Name); !Kind.empty())
      return Kind;
  const auto IsIt = [&](const std::string &Other) {
    return &Other != &Path && isSameFile(Path, Other);
  };
  if (IsIt(Given.ConfigFile))
    return "the configuration";
  if (IsIt(Given.Baseline) || IsIt(Given.WriteBaseline))
    return "the baseline";
  if (IsIt(Given.Output))
    return "the report";
  if (IsIt(Given.Asked.Database) || any_of(Given.Asked.Paths, IsIt) ||
      (exists(Path) && any_of(Inputs, IsIt)))
    return "the input";
  return "";
}

Error checkDestinations(const Options &Given, ArrayRef<std::string> Inputs) {
  for (const std::string *Path :
       {&Given.Output, &Given.WriteBaseline, &Given.Depfile}) {
    if (Path->empty())
      continue;
    const StringRef Folder = sys::path::parent_path(*Path);
    if (!Folder.empty() && !fs::is_directory(Folder))
      return createStringError("cannot write '" + *Path + "': no such folder");
    if (fs::is_directory(*Path))
      return createStringError("cannot write '" + *Path + "': it is a folder");
    if (exists(*Path) && !fs::is_regular_file(*Path))
      continue;
    if (const StringRef Kind = whyPrecious(*Path, Given, Inputs); !Kind.empty())
      return createStringError("will not write over " + Kind + " '" + *Path +
                               "'");
  }
  return Error::success();
}

} // namespace cudalint
