#include "driver/commands/StandardHeaders.h"
#include "driver/commands/Flags.h"
#include "driver/commands/Paths.h"

using namespace llvm;

namespace cudalint {

static bool holdsCxxLibrary(ArrayRef<std::string> Folders) {
  return any_of(Folders,
                [](StringRef Folder) { return exists(Folder + "/cmath"); });
}

static bool choosesLibrary(StringRef Flag) {
  return Flag.contains("sysroot") || Flag.starts_with("--gcc-") ||
         Flag.starts_with("-stdlib");
}

Error requireStandardHeaders(const CompileSettings &Command) {
  static const bool OnMachine = holdsCxxLibrary(compilerIncludeFolders());
  if (OnMachine || holdsCxxLibrary(Command.SystemFolders) ||
      holdsCxxLibrary(Command.IncludeFolders) ||
      any_of(Command.HostFlags, choosesLibrary))
    return Error::success();
  return createStringError(
      "cannot find the C++ standard headers; install g++ (gcc-c++ on Fedora), "
      "or, if cuda-lint came from conda, gxx in its environment");
}

} // namespace cudalint
