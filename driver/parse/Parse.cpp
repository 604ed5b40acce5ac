#include "driver/parse/Parse.h"
#include "checks/ir/Module.h"
#include "driver/commands/Fragments.h"
#include "driver/commands/Paths.h"
#include "driver/parse/Attempt.h"
#include "driver/parse/Guesses.h"
#include "driver/parse/Inline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace clang;

namespace cudalint {
namespace {

constexpr unsigned MaxSwitchesTried = 4;

struct SideResult {
  ParseOutcome Outcome;
  ParseSettings Way;
  UserDirectives Seen;
  std::optional<SwitchedOff> Hidden;
  bool Analysed = false;
};

using Filter = llvm::function_ref<bool(const Attempt &)>;
using Analyser = llvm::function_ref<void(ASTContext &, const Attempt &)>;

bool always(const Attempt &) { return true; }

bool prefixFailed(const Attempt &Try) {
  return llvm::any_of(Try.Log.Errors, [](const ParseError &Error) {
    return Error.Id >= diag::DIAG_START_SERIALIZATION &&
           Error.Id < diag::DIAG_START_LEX;
  });
}

std::optional<ParseOutcome> whyUnreadable(StringRef File) {
  const auto Text = llvm::MemoryBuffer::getFile(File);
  if (!Text)
    return ParseOutcome{FileStatus::Failed,
                        "cannot read the file: " + Text.getError().message(),
                        "",
                        "check its permissions; if the build generates it, "
                        "build first; if it has moved, make the database anew"};
  if (isUtf16((*Text)->getBuffer()))
    return ParseOutcome{FileStatus::Failed, "the file is in UTF-16", "",
                        "save it as UTF-8"};
  return std::nullopt;
}

/// Adds another side, architecture or database entry. The first failure
/// counts, and code that one of them reads is not skipped.
void combine(ParseOutcome &Kept, ParseOutcome Other) {
  llvm::append_range(Other.Guesses, Kept.Guesses);
  if (Kept.Status == FileStatus::Skipped ||
      (Kept.Status == FileStatus::Analysed &&
       Other.Status >= FileStatus::Partial)) {
    Kept = std::move(Other);
    Kept.Status = std::min(Kept.Status, FileStatus::Partial);
  } else {
    Kept.Guesses = std::move(Other.Guesses);
  }
}

/// Obstacle is what went wrong with the code switched on.
ParseOutcome outcomeOf(const SwitchedOff &Why, const std::string &Obstacle) {
  const std::string Cause =
      "its CUDA code is switched off by " +
      (Why.Macros.empty()
           ? "'#if 0'"
           : llvm::join(ArrayRef(Why.Macros).take_front(3), " and "));
  if (Why.Macros.empty())
    return {FileStatus::Skipped, Cause, Why.Place, "none is needed"};
  return {Why.OnPurpose ? FileStatus::Skipped : FileStatus::Partial,
          Obstacle.empty() ? Cause : Cause + "; once on, " + Obstacle,
          Why.Place,
          "give the macros of a build that has this code, with '-- -D NAME' or "
          "in a compilation database (-p), or exclude the file"};
}

/// Parses one unit for the sake of one file: its own, or one that it includes.
class UnitParser {
public:
  UnitParser(const Unit &Source, StringRef File, const ParseOptions &Options,
             TreeUser Analyse)
      : Source(Source), Chain(includeChain(Source, File)), Options(Options),
        Analyse(Analyse) {
    if (Chain.empty())
      Chain = {File.str()};
  }

  enum Demand {
    /// Analyse whatever can be read.
    Anything,
    /// Give up unless the file is read, with no error.
    Whole,
    /// Give up too if it would have to be switched on.
    WholeAsItIs
  };

  std::optional<ParseOutcome> run(Demand Wanted) {
    ParseSettings First{.Macros = Source.DefaultDefines,
                        .Internal = Source.OwnMacros};
    if (Options.Prefixes)
      First.Hoisted = ParseSettings::SharedLibraries;
    bool Differ = false, OnlyOnDevice = false;
    const auto AnalyseHost = [&](ASTContext &Context, const Attempt &Try) {
      OnlyOnDevice = Try.Hidden && isForDevice(*Try.Hidden);
      Differ =
          (Try.Seen.AsksForSide || OnlyOnDevice) && !Source.DeviceFlags.empty();
      Analyse(Context, Differ ? ir::Side::Host : ir::Side::Both);
    };
    SideResult Host = parseSide(First, AnalyseHost, [&](const Attempt &Try) {
      // A missing header is the true cause of whatever else goes wrong.
      return (!Try.Hidden || isForDevice(*Try.Hidden)) &&
             (Wanted == Anything ||
              (Try.ReadsFile && (Try.Log.Count == 0 || Try.Log.MissingHeader)));
    });
    if (!Host.Analysed && Host.Hidden && Wanted != WholeAsItIs)
      Host = switchOn(std::move(Host), AnalyseHost, Wanted);
    if (!Host.Analysed && Wanted != Anything &&
        Host.Outcome.Status != FileStatus::Skipped)
      return std::nullopt;
    if (Differ && OnlyOnDevice && Host.Outcome.Status == FileStatus::Analysed)
      Host.Outcome.Status = FileStatus::Skipped;
    if (Differ)
      parseDeviceSides(Host, OnlyOnDevice);
    return Host.Outcome;
  }

private:
  bool isForDevice(const SwitchedOff &Why) const {
    return !Source.DeviceFlags.empty() &&
           llvm::any_of(Why.Macros, [](StringRef Name) {
             return Name.starts_with("__CUDA_ARCH");
           });
  }

  /// Finds the best reading, and analyses it if Wanted says so.
  SideResult parseSide(const ParseSettings &First, Analyser Use,
                       Filter Wanted) {
    SettingsSearch Search(Source, First);
    while (true) {
      SideResult Result{.Way = Search.current()};
      Attempt Try;
      bool Accepted = false;
      Try.run(
          Source, Chain, Result.Way, Options,
          [&] {
            Accepted = !prefixFailed(Try) &&
                       Search.accept(Try.Log, Try.Seen, Try.Cures);
            return Result.Analysed = Accepted && Wanted(Try);
          },
          [&](ASTContext &Context) {
            if (Options.Chosen)
              Options.Chosen(Source, Result.Way);
            Use(Context, Try);
          });
      Result.Outcome = Try.Log.outcome(Source.Absent);
      if (Accepted) {
        noteGuesses(Source, Result.Way, Try.Seen, Result.Outcome);
        Result.Seen = std::move(Try.Seen);
        Result.Hidden = std::move(Try.Hidden);
        return Result;
      }
      if (Try.Finished && !prefixFailed(Try))
        continue;
      // Another run may just have evicted the precompiled header.
      if (std::exchange(Options.Prefixes, nullptr))
        continue;
      Result.Outcome.Status = FileStatus::Failed;
      return Result;
    }
  }

  /// For a parse that was not analysed, as it left out all the CUDA code.
  SideResult switchOn(SideResult Off, Analyser Use, Demand Wanted) {
    std::deque<ParseSettings> Untried;
    const auto Propose = [&](const SideResult &From) {
      for (const Switch &Each : llvm::reverse(From.Hidden->Switches))
        Untried.push_front(From.Way.with(Each));
    };
    Propose(Off);
    std::string Obstacle;
    for (unsigned Left = MaxSwitchesTried; Left > 0 && !Untried.empty();
         --Left) {
      const ParseSettings Way = std::move(Untried.front());
      Untried.pop_front();
      std::string MadeUp;
      SideResult On = parseSide(Way, Use, [&](const Attempt &Try) {
        for (const std::string &Name : Way.MadeUp)
          if (Try.Seen.ExpandedMacros.contains(Name))
            MadeUp = "it needs the value of " + Name;
        return MadeUp.empty() && !Try.Hidden && Try.ReadsFile &&
               Try.Log.Count == 0 && !Try.Log.MissingHeader;
      });
      if (On.Analysed)
        return On;
      if (On.Hidden)
        Propose(On);
      else if (Obstacle.empty())
        Obstacle = MadeUp.empty() ? On.Outcome.Cause : MadeUp;
    }

    ParseOutcome Hidden = outcomeOf(*Off.Hidden, Obstacle);
    if (Wanted == Anything)
      Off = parseSide(Off.Way, Use, always);
    if (Off.Outcome.Status == FileStatus::Analysed ||
        Hidden.Status == FileStatus::Partial) {
      Hidden.Guesses = std::move(Off.Outcome.Guesses);
      Off.Outcome = std::move(Hidden);
    }
    return Off;
  }

  void parseDeviceSides(SideResult &Host, bool MustRead) {
    const auto AnalyseDevice = [&](ASTContext &Context, const Attempt &) {
      Analyse(Context, ir::Side::Device);
    };
    std::set<uint64_t> Known;
    const auto IsNew = [&](const ParseSettings &Way) {
      // For one more architecture, to parse it costs no more than to ask.
      return Source.DeviceFlags.size() <= 2 ||
             Known.insert(hashUserTokens(Source, Way, Options)).second;
    };
    std::optional<ParseSettings> Highest;
    for (const std::vector<std::string> &Flags : Source.DeviceFlags) {
      ParseSettings Way = Host.Way;
      for (const StringRef Flag : Flags)
        Way.Internal.push_back(Flag.drop_front(2).str());
      if (Host.Seen.AsksThroughLibrary)
        Way.Hoisted = std::min(Way.Hoisted, ParseSettings::StandardLibrary);
      if (Highest && Known.empty())
        IsNew(*Highest);
      if (Highest && !IsNew(Way))
        continue;
      SideResult Device =
          parseSide(Way, AnalyseDevice, [&](const Attempt &Try) {
            return !MustRead || !Try.Hidden;
          });
      if (!Device.Analysed && Device.Hidden)
        Device = switchOn(std::move(Device), AnalyseDevice, Anything);
      combine(Host.Outcome, std::move(Device.Outcome));
      if (!Highest && !Device.Seen.AsksForArchitecture)
        return;
      Highest = std::move(Way);
    }
  }

  const Unit &Source;
  std::vector<std::string> Chain;
  ParseOptions Options;
  TreeUser Analyse;
};

/// A file that does not parse alone may be a part of another.
ParseOutcome parseEntry(const Unit &Source, const ParseOptions &Options,
                        TreeUser Analyse) {
  if (Source.InlineSource)
    if (const InlineText Inline = readInline(Source, Options); Inline.Failure)
      return *Inline.Failure;
  UnitParser Alone(Source, Source.File, Options, Analyse);
  if (!Source.Includer.empty()) {
    if (auto Outcome = Alone.run(UnitParser::WholeAsItIs))
      return *Outcome;
    if (auto Outcome =
            UnitParser(Source.Includer.front(), Source.File, Options, Analyse)
                .run(UnitParser::Whole))
      return *Outcome;
  }
  return *Alone.run(UnitParser::Anything);
}

} // namespace

ParseOutcome parseUnit(const Unit &Source, const ParseOptions &Options,
                       TreeUser Analyse) {
  if (std::optional<ParseOutcome> Failure = whyUnreadable(Source.File))
    return *Failure;
  if (Source.ClangFlags.empty())
    return {};
  ParseOutcome Outcome = parseEntry(Source, Options, Analyse);
  for (const Unit &Variant : Source.Variants) {
    ParseOutcome Other = parseEntry(Variant, Options, Analyse);
    // A Python file's variants are other code, and make up for nothing.
    if (Source.InlineSource && Outcome.Status == FileStatus::Skipped &&
        Other.Status == FileStatus::Analysed)
      continue;
    combine(Outcome, std::move(Other));
  }
  llvm::sort(Outcome.Guesses);
  Outcome.Guesses.erase(llvm::unique(Outcome.Guesses), Outcome.Guesses.end());
  return Outcome;
}

} // namespace cudalint
