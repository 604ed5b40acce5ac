#include "driver/commands/FileKinds.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

std::optional<Language> languageOfName(StringRef File) {
  const StringRef Extension = sys::path::extension(File);
  if (Extension == ".C")
    return Language::Cxx;
  return StringSwitch<std::optional<Language>>(Extension.lower())
      .Case(".cu", Language::Cuda)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".cp"}, Language::Cxx)
      .Case(".c", Language::C)
      .Default(std::nullopt);
}

bool isPythonName(StringRef File) { return File.ends_with(".py"); }

bool isHeaderName(StringRef File) {
  return is_contained({".cuh", ".cuhpp", ".hu", ".h", ".hpp", ".hh", ".hxx",
                       ".h++", ".inl", ".inc", ".icc", ".ipp", ".tcc", ".tpp",
                       ".txx"},
                      sys::path::extension(File).lower());
}

} // namespace cudalint
