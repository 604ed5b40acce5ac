#include "driver/parse/Guesses.h"
#include "driver/commands/Flags.h"
#include "driver/commands/SourceTree.h"
#include "driver/commands/TorchFlags.h"
#include "driver/support/Files.h"

using namespace llvm;

namespace cudalint {

static std::string describeMacro(StringRef Macro, const Unit &Source) {
  StringRef Bare = Macro;
  Bare.consume_back("=1");
  const bool FromBuild = is_contained(Source.BuildDefines, Macro) ||
                         is_contained(Source.BuildDefines, Bare);
  return ("-D" + Bare +
          (FromBuild ? ", from the build files" : ", to switch on code"))
      .str();
}

void noteGuesses(const Unit &Source, const ParseSettings &Way,
                 const UserDirectives &Seen, ParseOutcome &Outcome) {
  std::vector<std::string> &Guesses = Outcome.Guesses;
  append_range(Guesses, Source.Guesses);
  for (const StringRef Macro : Way.Macros)
    if (const StringRef Name = Macro.split('=').first;
        Seen.UsedMacros.contains(Name) || isLibraryMacro(Name))
      Guesses.push_back(describeMacro(Macro, Source));
  for (const std::string &Name : Way.Undefined)
    Guesses.push_back("-U" + Name + ", to switch on code");
  for (const std::string &Flag : Way.Flags)
    if (StringRef(Flag).starts_with("-std=") && Flag != "-std=gnu++17")
      Guesses.push_back(Flag);
  if (is_contained(Way.Flags, ("-U" + TorchHalfMacros[0]).str()))
    Guesses.emplace_back("the operators of __half stay on");
  if (is_contained(Way.Flags, "-xc++"))
    Guesses.emplace_back("-x c++");
  if (Seen.AsksForArchitecture && !Source.DeviceFlags.empty() &&
      !is_contained(Source.FixedMacros, "__CUDA_ARCH__") &&
      !Seen.UsedMacros.contains("__CUDA_ARCH__"))
    Guesses.push_back("-arch=sm_" + std::to_string(DefaultArchitecture.Number));

  for (const GeneratedHeader &Header : Source.Generated)
    if (Seen.Paths.contains(Header.Path))
      Guesses.push_back(Header.Guess);
  for (const std::string &Header : Way.Rivals)
    Guesses.push_back("-I" +
                      relativeTo(projectRoot(Source.File), Header).str() +
                      ", as a header of the same name elsewhere does not fit");
  // A header that is missing explains a failure well enough.
  const bool Failed = Outcome.Status == FileStatus::Partial &&
                      !StringRef(Outcome.Cause).contains("not found");
  for (const GuessedHeader &Header : Source.GuessedHeaders)
    if (Seen.Paths.contains(Header.Path))
      Guesses.push_back(Failed && !Header.Suspicion.empty() ? Header.Suspicion
                                                            : Header.Guess);
}

} // namespace cudalint
