#include "driver/gate/IdleSettings.h"
#include "clang-tidy/GlobList.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/Paths.h"
#include "driver/run/Project.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cudalint {

static void addUnknownFlags(ArrayRef<std::string> Flags, StringRef Where,
                            std::vector<std::string> &Sentences) {
  CompileSettings Settings;
  translateFlags(Flags, currentDirectory(), Settings);
  for (const std::string &Flag : Settings.Unknown)
    Sentences.push_back("the flag '" + Flag + "' " + Where.str() +
                        " has no effect: neither nvcc nor Clang knows it");
}

std::vector<std::string> idleSettings(const Project &Code,
                                      const Options &Given) {
  ConfigTree &Configs = Code.configs();
  const auto Named = [&](StringRef File) {
    return "'" + relativeTo(Code.root(), File).str() + "'";
  };
  std::vector<std::string> Sentences;
  for (const std::string &File : Configs.misnamed())
    Sentences.push_back(Named(File) + " is not read; name it " +
                        ConfigNames[0].str() + ", or give it to --config");
  addUnknownFlags(Given.Asked.Flags, "after '--'", Sentences);

  StringSet<> Compiled;
  for (const Job &Work : Code.jobs())
    Compiled.insert(cantFail(Configs.governing(Work.Source.File)).File);
  for (const auto &[File, Each] : Configs.files()) {
    addUnknownFlags(Each.compilerFlags(), "in " + Named(File), Sentences);
    if ((!Each.Flags.empty() || Each.Options.PageableMemoryAccess ||
         Each.Options.EdgeInputs) &&
        !Compiled.contains(File) &&
        any_of(Code.inputs().Includable, [&](StringRef Header) {
          return isHeaderName(Header) && findConfig(Header) == File;
        }))
      Sentences.push_back(
          "EdgeInputs, Flags and PageableMemoryAccess in " + Named(File) +
          " have no effect: a header takes those of the file that includes it");
    for (const std::string &Globs : make_first_range(Each.Severities)) {
      const clang::tidy::GlobList Matcher(Globs);
      const auto IsNamed = [&](const RuleInfo *Info) {
        return Matcher.contains(Info->Name);
      };
      if (none_of(Each.rules(), IsNamed) &&
          none_of(Each.rules(Given.Checks), IsNamed))
        Sentences.push_back("the severity of '" + Globs + "' in " +
                            Named(File) +
                            " has no effect: Checks leaves it off");
    }
  }
  return Sentences;
}

} // namespace cudalint
