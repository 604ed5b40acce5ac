#include "driver/commands/Variants.h"
#include "driver/commands/Flags.h"
#include <map>

using namespace llvm;

namespace cudalint {
namespace {

struct SortedFlags {
  /// The last -D of each name, unless a -U follows.
  std::map<StringRef, StringRef> Macros;
  std::vector<StringRef> Folders, Others;

  explicit SortedFlags(ArrayRef<std::string> Flags) {
    while (!Flags.empty()) {
      StringRef Flag = Flags.consume_front();
      if ((Flag == "-I" || Flag == "-iquote") && !Flags.empty()) {
        Folders.emplace_back(Flags.consume_front());
      } else if (Flag.consume_front("-D")) {
        const StringRef Name = Flag.take_front(Flag.find_first_of("=("));
        Macros[Name] = Name == Flag ? "=1" : Flag.substr(Name.size());
      } else if (Flag.consume_front("-U")) {
        Macros.erase(Flag);
      } else {
        Others.push_back(Flag);
      }
    }
  }
};

} // namespace

bool mayReadDifferently(const Unit &A, const Unit &B, const Reach &Seen,
                        IncludeScanner &Scanner) {
  const SortedFlags First(A.ClangFlags), Second(B.ClangFlags);
  if (First.Others != Second.Others || A.Included != B.Included ||
      (First.Folders != Second.Folders &&
       Seen.any(&Outline::HasComputedInclude)))
    return true;

  const auto Mentioned = [&](StringRef Word) {
    return Scanner.mentions(Seen, Word) ||
           any_of(Second.Macros, [&](const auto &Macro) {
             return Macro.second.contains(Word);
           });
  };
  if (A.DeviceFlags != B.DeviceFlags &&
      any_of(ArrayRef<StringRef>{"__CUDA_ARCH", "NV_IF_", "NV_DISPATCH_TARGET",
                                 "CUB_PTX_ARCH"},
             Mentioned))
    return true;

  const auto Matters = [&](StringRef Name) {
    if (Name == "NDEBUG")
      return Mentioned("assert");
    // A library's macros begin with its name.
    const bool OfLibrary = any_of(B.LibraryHeaders, [&](StringRef Header) {
      return Name.starts_with_insensitive(Header.split('/').first);
    });
    return OfLibrary || isLibraryMacro(Name) || Mentioned(Name) ||
           (Name.starts_with("_") && !Name.starts_with("__CUDA"));
  };
  std::vector<std::pair<StringRef, StringRef>> Different;
  std::set_symmetric_difference(First.Macros.begin(), First.Macros.end(),
                                Second.Macros.begin(), Second.Macros.end(),
                                std::back_inserter(Different));
  return any_of(make_first_range(Different), Matters);
}

} // namespace cudalint
