#include "driver/commands/HeaderTemplates.h"
#include "driver/commands/InlineSources.h"
#include "unit-tests/fuzz/Fuzz.h"

using namespace llvm;
using namespace cudalint;

/// The input is read as a Makefile, a CMake project, Python and a template.
/// What follows a form feed is the text of every file that the first part
/// names.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const auto [Main, Other] =
      StringRef(reinterpret_cast<const char *>(Data), Size).split('\f');
  const auto Read = [&](StringRef Path) {
    return (Path == "/p/Makefile" || Path == "/p/CMakeLists.txt" ? Main : Other)
        .str();
  };
  Build Make, CMake, Setup;
  readMakefile("/p/Makefile", /*IsMain=*/true, "/p", Read, Make);
  readCMakeProject("/p", Read, CMake);
  readSetupScript(
      "/p/setup.py", "/p", [&](StringRef) { return Main.str(); }, Setup);
  inlineSources(Main, "/p/op.py");
  const std::string Value = Other.str();
  configureHeader(
      Main, [&](StringRef Name) { return Name.size() % 2 ? &Value : nullptr; });
  return 0;
}
