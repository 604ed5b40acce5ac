#include "driver/commands/PythonCallers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

/// Tests and benchmarks call the extension, but they wrap it for nobody.
static bool mayWrap(StringRef File) {
  const auto IsTrial = [](StringRef Part) {
    // By its first word: "test_ops.py" and "bench2", but not "testudo".
    const StringRef Word = Part.take_while(isLower);
    return is_contained({"test", "tests", "testing", "testsuite", "bench",
                         "benches", "benchmark", "benchmarks", "benchmarking"},
                        Word) ||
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
