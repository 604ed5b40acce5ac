#include "checks/config/Config.h"
#include "checks/config/Text.h"
#include "checks/models/Api.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cudalint {
namespace {

constexpr unsigned FormatVersion = 1, MostMebibytes = 1;

enum Key {
  VersionKey,
  ChecksKey,
  SeveritiesKey,
  FailOnKey,
  ExcludesKey,
  FlagsKey,
  PageableKey,
  FunctionsKey,
  EdgeKey
};
constexpr StringRef KeyNames[] = {
    "Version",   "Checks", "Severities",           "FailOn",
    "Excludes",  "Flags",  "PageableMemoryAccess", "Functions",
    "EdgeInputs"};

Error checkVersion(StringRef Text) {
  unsigned Version = 0;
  if (Text.getAsInteger(10, Version) || Version < 1 || Version > FormatVersion)
    return createStringError("this release reads version " +
                             Twine(FormatVersion) + ", not '" + Text + "'");
  return Error::success();
}

class Reader {
public:
  Reader(StringRef Text, Config &Result)
      : Stream(MemoryBufferRef(Text, Result.File), Sources), Result(Result) {
    Sources.setDiagHandler(
        [](const SMDiagnostic &Said, void *This) {
          auto &Self = *static_cast<Reader *>(This);
          // An error about a node that is missing has no place.
          if (!Self.failed())
            Self.Problem =
                formatv("{0}:{1}:{2}: {3}", Self.Result.File,
                        std::max(Said.getLineNo(), 1),
                        std::max(Said.getColumnNo() + 1, 1), Said.getMessage());
        },
        this);
  }

  Error read() {
    for (yaml::Document &Document : Stream) {
      eachEntry(Document.getRoot(), [&](StringRef Name, yaml::Node *Value) {
        Expected<unsigned> Which = choose("key", Name, KeyNames);
        if (!Which)
          return Which.takeError();
        if (!Seen.insert(Name).second)
          return createStringError("'" + Name + "' is given twice");
        setting(static_cast<Key>(*Which), Value);
        return Error(Error::success());
      });
      if (failed())
        break;
    }
    return Problem.empty() ? Error::success() : createStringError(Problem);
  }

private:
  using TakeText = function_ref<Error(StringRef)>;

  void setting(Key Which, yaml::Node *Value) {
    switch (Which) {
    case VersionKey:
      return text(Value, checkVersion);
    case ChecksKey:
      return eachText(Value, [&](StringRef Globs) {
        Result.Checks += ("," + Globs).str();
        return checkRuleGlobs(Globs);
      });
    case SeveritiesKey:
      return eachEntry(Value, [&](StringRef Globs, yaml::Node *Level) {
        Result.Severities.emplace_back(
            Globs,
            static_cast<Severity>(
                word(Level, "severity", ArrayRef(SeverityNames).drop_back())));
        return checkRuleGlobs(Globs);
      });
    case FailOnKey:
      Result.FailOn = word(Value, "severity", SeverityNames);
      return;
    case ExcludesKey:
      return eachText(Value, [&](StringRef Pattern) {
        Result.Excludes.add(Result.Folder, Pattern);
        return Error::success();
      });
    case FlagsKey:
      return eachText(Value, [&](StringRef Flag) {
        Result.Flags.emplace_back(Flag);
        return Error::success();
      });
    case PageableKey:
      Result.Options.PageableMemoryAccess =
          word(Value, "value", {"false", "true"});
      return;
    case EdgeKey:
      Result.Options.EdgeInputs = word(Value, "value", {"false", "true"});
      return;
    case FunctionsKey:
      return eachText(Value, [&](StringRef Description) {
        Result.Options.UserFunctions.emplace_back(Description);
        return api::parseUserFunction(Description).takeError();
      });
    }
  }

  /// Going on would skip the faulty node, and LLVM recurses to do so.
  bool failed() const { return !Problem.empty(); }

  void blame(yaml::Node *At, Error Failure) {
    if (Failure)
      Stream.printError(At, toString(std::move(Failure)));
  }

  void text(yaml::Node *Value, TakeText Take) {
    SmallString<64> Storage;
    StringRef Text;
    if (auto *Plain = dyn_cast_or_null<yaml::ScalarNode>(Value))
      Text = Plain->getValue(Storage);
    else if (auto *Block = dyn_cast_or_null<yaml::BlockScalarNode>(Value))
      Text = Block->getValue();
    else
      return Stream.printError(
          Value, "expected text; quote it if it holds ':' or starts with '*'");
    if (Text.contains("\xEF\xBF\xBD"))
      return Stream.printError(Value, "not UTF-8; save the file as UTF-8");
    blame(Value, Take(Text));
  }

  unsigned word(yaml::Node *Value, StringRef What, ArrayRef<StringRef> Known) {
    unsigned Index = 0;
    text(Value, [&](StringRef Typed) {
      return choose(What, Typed, Known).moveInto(Index);
    });
    return Index;
  }

  /// One text stands for a list of one.
  void eachText(yaml::Node *Value, TakeText Take) {
    if (auto *List = dyn_cast_or_null<yaml::SequenceNode>(Value)) {
      for (yaml::Node &Item : *List)
        if (text(&Item, Take); failed())
          return;
    } else if (!isa_and_nonnull<yaml::NullNode>(Value)) {
      text(Value, Take);
    }
  }

  void eachEntry(yaml::Node *Value,
                 function_ref<Error(StringRef, yaml::Node *)> Take) {
    if (auto *Map = dyn_cast_or_null<yaml::MappingNode>(Value)) {
      for (yaml::KeyValueNode &Entry : *Map) {
        text(Entry.getKey(),
             [&](StringRef Name) { return Take(Name, Entry.getValue()); });
        if (failed())
          return;
      }
    } else if (!isa_and_nonnull<yaml::NullNode>(Value)) {
      Stream.printError(Value, "expected lines of the form 'key: value'");
    }
  }

  SourceMgr Sources;
  yaml::Stream Stream;
  Config &Result;
  StringSet<> Seen;
  std::string Problem;
};

} // namespace

Expected<Config> parseConfig(StringRef Path, StringRef Text) {
  Config Result;
  Result.File = Path;
  Result.Folder = sys::path::parent_path(Path).rtrim('/');
  if (Error Problem = Reader(Text, Result).read())
    return Problem;
  return Result;
}

Expected<Config> readConfig(StringRef Path) {
  if (Path.empty())
    return Config();
  Expected<std::string> Text = readText(Path, MostMebibytes);
  if (!Text)
    return Text.takeError();
  return parseConfig(Path, *Text);
}

} // namespace cudalint
