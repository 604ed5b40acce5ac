#include "driver/run/UnitKey.h"
#include "driver/commands/Fragments.h"
#include "driver/commands/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

static constexpr StringLiteral RootMark = "<root>";

std::string PortablePaths::withoutRoot(StringRef Path) const {
  return isWithin(Root, Path) ? (RootMark + Path.substr(Root.size())).str()
                              : Path.str();
}

std::string PortablePaths::withRoot(StringRef Path) const {
  return Path.consume_front(RootMark) ? Root + Path.str() : Path.str();
}

std::string describe(const Unit &Source, const PortablePaths &Paths) {
  std::vector<std::string> Parts = {Paths.withoutRoot(Source.File),
                                    Source.Guessed ? "guessed" : "given"};
  for (const std::string &Flag : Source.ClangFlags)
    Parts.push_back(Paths.withoutRoot(Flag));
  for (const auto &Flags : Source.DeviceFlags)
    append_range(Parts, Flags);
  for (const auto *List :
       {&Source.BuildDefines, &Source.DefaultDefines, &Source.FixedMacros,
        &Source.Guesses, &Source.OwnMacros})
    Parts.push_back(join(*List, "\n"));
  append_values(Parts, Source.Absent.Cause, Source.Absent.Remedy,
                Source.InlineSource ? utostr(*Source.InlineSource) : "");
  for (const GeneratedHeader &Header : Source.Generated)
    append_values(Parts, Paths.withoutRoot(Header.Path), Header.Text,
                  Header.Guess);
  for (const GuessedHeader &Header : Source.GuessedHeaders) {
    append_values(Parts, Paths.withoutRoot(Header.Path), Header.Guess,
                  Header.Suspicion);
    for (const std::string &Folder : Header.Rivals)
      Parts.push_back(Paths.withoutRoot(Folder));
  }
  for (const Unit &Whole : Source.Includer)
    for (const std::string &File : includeChain(Whole, Source.File))
      Parts.push_back(Paths.withoutRoot(File));
  for (const Unit &Other : concat<const Unit>(Source.Variants, Source.Includer))
    Parts.push_back(describe(Other, Paths));
  return "(" + join(Parts, StringRef("\0", 1)) + ")";
}

} // namespace cudalint
