#include "driver/gate/RunIdentity.h"
#include "driver/commands/Paths.h"
#include "driver/run/Project.h"
#include "driver/support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudalint {
namespace {

/// An aspect of the run, as a list of words.
class Digest {
public:
  explicit Digest(StringRef Root) : Root(Root) {}

  /// Machines keep the toolkit and other libraries in different places.
  void add(StringRef Word) {
    if (sys::path::is_absolute(Word))
      Word = isWithin(Root, Word) ? Word.substr(Root.size()) : "/outside";
    Text += join(split(Word, Root), "<root>") + '\0';
  }

  void addFiles(const std::set<std::string> &Files) {
    std::set<std::string> Sorted;
    for (const StringRef File : Files)
      Sorted.insert(
          (isWithin(Root, File) ? relativeTo(Root, File) : "").str() +
          stableHash(expectedToOptional(readFile(File)).value_or("")));
    Text += join(Sorted, "\n");
  }

  std::string hash() const { return stableHash(Text); }

private:
  StringRef Root;
  std::string Text;
};

void addUnit(const Unit &Source, Digest &Flags, std::set<std::string> &Files) {
  Files.insert(Source.File);
  Files.insert(Source.Included.begin(), Source.Included.end());
  for (const std::string &Word : concat<const std::string>(
           Source.ClangFlags, Source.BuildDefines, Source.DefaultDefines))
    Flags.add(Word);
  Flags.add(join(Source.Targets, " "));
  for (const GeneratedHeader &Header : Source.Generated)
    Flags.add(Header.Text);
  for (const std::vector<std::string> &Side : Source.DeviceFlags)
    Flags.add(join(Side, " "));
  for (const Unit &Other : concat<const Unit>(Source.Variants, Source.Includer))
    addUnit(Other, Flags, Files);
}

} // namespace

RunIdentity identifyRun(const Project &Code, const Options &Given,
                        Baseline Known, StringRef DiffCommit) {
  Digest Sources(Code.root()), Flags(Code.root()), Settings(Code.root());
  // An #include that a macro spells may lead to any header.
  std::set<std::string> Files(Code.inputs().Includable.begin(),
                              Code.inputs().Includable.end());
  for (const Job &Work : Code.jobsWithSupport()) {
    addUnit(Work.Source, Flags, Files);
    for (const RuleInfo *Info : Work.Rules)
      Settings.add(Info->Name);
  }
  Sources.addFiles(Files);

  const auto Configs = make_first_range(Code.configs().files());
  Settings.addFiles({Configs.begin(), Configs.end()});
  for (const std::string &Pattern : Given.Excludes)
    Settings.add(Pattern);
  Settings.add(Given.Checks);
  for (const unsigned Switch :
       {Given.FailOn.value_or(UINT_MAX), unsigned{Given.UnusedNolint},
        unsigned{Given.PageableMemoryAccess}, unsigned{Given.EdgeInputs}})
    Settings.add(utostr(Switch));

  return {{"--diff", DiffCommit.str()},
          {"baseline", stableHash(printBaseline(std::move(Known)))},
          {"flags", Flags.hash()},
          {"rules or settings", Settings.hash()},
          {"source files or headers", Sources.hash()},
          {"version of cuda-lint", CUDA_LINT_VERSION}};
}

} // namespace cudalint
