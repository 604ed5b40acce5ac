#include "checks/config/Text.h"
#include "driver/cli/OptionTable.h"
#include <getopt.h>

using namespace llvm;

namespace cudalint {

static Error checkCombination(const Options &O) {
  const bool Writes = !O.WriteBaseline.empty(), Diffs = !O.DiffBase.empty();
  const bool Shards = O.ShardCount != 0, Fixes = O.Fix || O.FixDiff;
  const std::pair<bool, StringRef> Mistakes[] = {
      {O.Fix && O.FixDiff, "give either --fix or --fix-diff"},
      {O.UnsafeFixes && !Fixes, "--unsafe-fixes needs --fix or --fix-diff"},
      {O.FixDiff && O.Style != Format::Text,
       "--fix-diff prints a patch, so it takes no --format"},
      {Writes && (Diffs || Fixes || !O.Baseline.empty()),
       "--write-baseline records every finding, so it takes no --baseline, "
       "--diff or --fix"},
      {O.PruneBaseline && O.Baseline.empty(),
       "--prune-baseline needs --baseline FILE"},
      {Shards && (Writes || O.PruneBaseline),
       "a shard sees only some findings; change the baseline with --merge"},
      {O.Merge && O.Asked.Paths.empty(), "--merge needs the shards' reports"},
      {O.Merge && (Shards || Diffs || Fixes || !O.Checks.empty()),
       "--merge reads no source file; give --shard, --diff, --fix and --checks "
       "to "
       "the shards"},
      {(O.DumpIr || !O.ExportFolder.empty()) &&
           (Shards || O.Merge || Diffs || Fixes || Writes || O.PruneBaseline ||
            !O.Depfile.empty()),
       "--dump-ir and --export-compile-commands report no findings, so they "
       "take no --shard, --merge, --diff, --fix or --depfile, and change no "
       "baseline"},
      {O.Merge && !O.Depfile.empty(),
       "--merge reads no source file, so it takes no --depfile"},
      {O.WhyLine &&
           (Shards || O.Merge || Diffs || Fixes || Writes || O.PruneBaseline ||
            O.DumpIr || !O.ExportFolder.empty() || O.Style != Format::Text),
       "--why prints notes in place of the report, and changes no file"},
      {O.Lsp &&
           (Shards || O.Merge || Diffs || Fixes || Writes || O.PruneBaseline ||
            O.DumpIr || O.WhyLine || !O.ExportFolder.empty() ||
            O.Style != Format::Text || !O.Output.empty() || !O.Depfile.empty()),
       "--lsp serves an editor, so it writes no report or file, and takes no "
       "--diff, --shard or --merge"},
      {!O.Depfile.empty() && !StringRef(O.Depfile).ends_with(".d"),
       "the name after --depfile must end in .d"}};
  for (const auto &[Made, Text] : Mistakes)
    if (Made)
      return createStringError(Text);
  return Error::success();
}

static Error unknownOption(StringRef Word, ArrayRef<const OptionInfo *> All) {
  std::vector<std::string> Names;
  for (const OptionInfo *Info : All)
    Names.push_back(std::string("--") + Info->Name);
  Word = Word.split('=').first;
  if (is_contained(Names, Word))
    return createStringError(Word + " takes no value");
  const std::string Hint =
      Word.starts_with("--")
          ? suggest(Word, SmallVector<StringRef>(Names.begin(), Names.end()))
          : "; compiler flags go after '--'";
  return createStringError("unknown option '" + Word + "'" +
                           (Hint.empty() ? "; see cuda-lint --help" : Hint));
}

Expected<Options> parseOptions(ArrayRef<const char *> Words) {
  // getopt returns the letter, or for a long form this plus the index.
  constexpr int FirstLong = 256, Operand = 1;
  std::vector<const OptionInfo *> All;
  std::vector<option> Long;
  std::string Short = "-:";
  for (const OptionGroup &Group : optionTable())
    for (const OptionInfo &Info : Group.Members) {
      Long.push_back({Info.Name,
                      Info.Value.empty() ? no_argument : required_argument,
                      nullptr, FirstLong + static_cast<int>(All.size())});
      All.push_back(&Info);
      if (Info.Letter)
        Short += Info.Letter + std::string(Info.Value.empty() ? "" : ":");
    }
  Long.emplace_back();

  Options Result;
  optind = 0;
  while (true) {
    const int Current = std::max(optind, 1);
    const int Code =
        getopt_long(Words.size(), const_cast<char *const *>(Words.data()),
                    Short.c_str(), Long.data(), nullptr);
    if (Code == -1)
      break;
    StringRef Value = optarg;
    if (Code == Operand) {
      Result.Asked.Paths.emplace_back(Value);
      continue;
    }
    if (Code == '?')
      return unknownOption(Words[Current], All);
    const StringRef Word = StringRef(Words[Current]).split('=').first;
    if (Code == ':')
      return createStringError(Word + " needs a value");
    const OptionInfo &Info =
        Code >= FirstLong
            ? *All[Code - FirstLong]
            : **find_if(All, [&](auto *Each) { return Each->Letter == Code; });
    if (Code < FirstLong)
      Value.consume_front("=");
    // An unset variable in a CI script must not switch an option off.
    if (!Info.Value.empty() && (Value.empty() || Value == "--"))
      return createStringError(Word + " needs a value");
    if (Error Problem = Info.Apply(Result, Value))
      return createStringError(Twine("--") + Info.Name + ": " +
                               toString(std::move(Problem)));
  }
  Result.Asked.Flags.assign(Words.begin() + optind, Words.end());
  if (Result.Output == "-")
    Result.Output.clear();
  if (Error Problem = checkCombination(Result))
    return Problem;
  return Result;
}

} // namespace cudalint
