#include "driver/commands/PythonCallers.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

/// Tests and benchmarks call the extension, but they wrap it for nobody.
static bool mayWrap(StringRef File) {
  const auto IsTrial = [](StringRef Part) {
    return Part.starts_with("test") || Part.starts_with("bench") ||
           Part.ends_with("_test.py");
  };
  return File.ends_with(".py") && path::filename(File) != "setup.py" &&
         std::none_of(path::begin(File), path::end(File), IsTrial);
}

StringRef pythonCallersFlag(SourceTree &Tree) {
  bool HasWrappers = false;
  for (const StringRef File : Tree.files()) {
    if (!mayWrap(File.substr(Tree.root().size())))
      continue;
    const auto Content = MemoryBuffer::getFile(File);
    if (!Content)
      return "";
    const StringRef Text = (*Content)->getBuffer();
    if (Text.contains("set_device") || Text.contains("cuda.device(") ||
        Text.contains("cuda.device_of("))
      return "";
    HasWrappers |= Text.contains("torch");
  }
  return HasWrappers ? "-DCUDA_LINT_PYTHON_KEEPS_DEVICE"
                     : "-DCUDA_LINT_NO_PYTHON_WRAPPERS";
}

} // namespace cudalint
