#include "driver/parse/Parse.h"
#include "driver/commands/Paths.h"
#include "driver/parse/Attempt.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace clang;

namespace cudalint {
namespace {

struct SideResult {
  ParseOutcome Outcome;
  Reading Way;
  UserDirectives Seen;
};

using Analyser = llvm::function_ref<void(ASTContext &, const Attempt &)>;

bool prefixFailed(const Attempt &Try) {
  return llvm::any_of(Try.Log.Errors, [](const ParseError &Error) {
    return Error.Id >= diag::DIAG_START_SERIALIZATION &&
           Error.Id < diag::DIAG_START_LEX;
  });
}

SideResult parseSide(const Unit &Source, const Reading &First,
                     ParseOptions Options, Analyser Analyse) {
  ReadingSearch Search(Source, First);
  while (true) {
    const Reading Way = Search.current();
    Attempt Try;
    bool Accepted = false;
    Try.run(
        Source, Way, Options,
        [&] {
          return Accepted =
                     !prefixFailed(Try) && Search.accept(Try.Log, Try.Seen);
        },
        [&](ASTContext &Context) { Analyse(Context, Try); });
    if (Accepted)
      return {Try.Log.outcome(), Way, Try.Seen};
    if (Try.Finished && !prefixFailed(Try))
      continue;
    // Another run may just have evicted the precompiled header.
    if (std::exchange(Options.Prefixes, nullptr))
      continue;
    ParseOutcome Failure = Try.Log.outcome();
    Failure.Status = FileStatus::Failed;
    return {Failure};
  }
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

void keepFirstFailure(ParseOutcome &Kept, ParseOutcome Other) {
  if (Kept.Status != FileStatus::Analysed ||
      Other.Status == FileStatus::Analysed)
    return;
  Kept = std::move(Other);
  Kept.Status = FileStatus::Partial;
}

bool reads(const ASTContext &Context, StringRef File) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto Entry = Sources.getFileManager().getOptionalFileRef(File);
  return Entry && Sources.hasFileInfo(*Entry);
}

/// Wanted is asked once, about the host's tree. If it says no, nothing is
/// analysed.
ParseOutcome parseSides(
    const Unit &Source, const ParseOptions &Options, TreeUser Analyse,
    llvm::function_ref<bool(const ASTContext &, const Attempt &)> Wanted) {
  bool Differ = false;
  Reading First;
  if (Options.Prefixes)
    First.Hoisted = Reading::AllLibraries;
  SideResult Host = parseSide(
      Source, First, Options, [&](ASTContext &Context, const Attempt &Try) {
        if (!Wanted(Context, Try))
          return;
        Differ = Try.Seen.AsksForSide && !Source.DeviceFlags.empty();
        Analyse(Context, Differ ? CodeSide::Host : CodeSide::Both);
      });
  if (!Differ)
    return Host.Outcome;

  for (const std::vector<std::string> &Flags : Source.DeviceFlags) {
    Reading Way = Host.Way;
    for (const StringRef Flag : Flags)
      Way.Macros.push_back(Flag.drop_front(2).str());
    if (Host.Seen.AsksThroughLibrary)
      Way.Hoisted = std::min(Way.Hoisted, Reading::StandardLibrary);
    const SideResult Device = parseSide(
        Source, Way, Options, [&](ASTContext &Context, const Attempt &) {
          Analyse(Context, CodeSide::Device);
        });
    keepFirstFailure(Host.Outcome, Device.Outcome);
    if (!Device.Seen.AsksForArchitecture)
      break;
  }
  return Host.Outcome;
}

/// For a file that is a part of another, and does not parse alone.
ParseOutcome parsePart(const Unit &Part, const ParseOptions &Options,
                       TreeUser Analyse) {
  bool Done = false;
  // A missing header is the true cause of whatever else goes wrong.
  const auto IfWhole = [&](const ASTContext &Context, const Attempt &Try) {
    return Done = (Try.Log.Count == 0 || Try.Log.MissingHeader) &&
                  reads(Context, Part.File);
  };
  for (const Unit *Source : {&Part, &Part.Includer.front()})
    if (ParseOutcome Outcome = parseSides(*Source, Options, Analyse, IfWhole);
        Done)
      return Outcome;
  return parseSides(Part, Options, Analyse, [](auto &...) { return true; });
}

} // namespace

ParseOutcome parseUnit(const Unit &Source, const ParseOptions &Options,
                       TreeUser Analyse) {
  if (std::optional<ParseOutcome> Failure = whyUnreadable(Source.File))
    return *Failure;
  if (Source.ClangFlags.empty())
    return {};
  ParseOutcome Outcome =
      Source.Includer.empty()
          ? parseSides(Source, Options, Analyse, [](auto &...) { return true; })
          : parsePart(Source, Options, Analyse);
  for (const Unit &Variant : Source.Variants)
    keepFirstFailure(Outcome, parseUnit(Variant, Options, Analyse));
  return Outcome;
}

} // namespace cudalint
