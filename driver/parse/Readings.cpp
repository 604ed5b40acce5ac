#include "driver/parse/Readings.h"
#include "driver/dialect/Headers.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticLex.h"

using namespace clang;

namespace cudalint {

static constexpr size_t MaxReadings = 10;

static bool hasWord(StringRef Text, StringRef Word) {
  for (size_t At = Text.find(Word); At != StringRef::npos && !Word.empty();
       At = Text.find(Word, At + 1)) {
    const StringRef After = Text.substr(At + Word.size());
    if ((At == 0 || !isAsciiIdentifierContinue(Text[At - 1])) &&
        (After.empty() || !isAsciiIdentifierContinue(After.front())))
      return true;
  }
  return false;
}

static StringRef nameIn(const ParseError &Error) {
  return StringRef(Error.Message).split('\'').second.split('\'').first;
}

/// Whether the error may come of this macro's absence: it is the unknown name,
/// or its #if hid that name, or its #if led to an #error.
static bool explains(StringRef Macro, const ParseError &Error,
                     const UserDirectives &Seen) {
  if (Error.Id == diag::err_pp_hash_error)
    return hasWord(Error.Before, Macro);
  const StringRef Name = nameIn(Error);
  return Name == Macro || llvm::any_of(Seen.Skipped, [&](StringRef Text) {
           return hasWord(Text.split('\n').first, Macro) && hasWord(Text, Name);
         });
}

static bool anyMentions(const ErrorLog &Log, ArrayRef<StringRef> Words) {
  return llvm::any_of(Log.Errors, [&](const ParseError &Error) {
    return llvm::any_of(Words, [&](StringRef Word) {
      return StringRef(Error.Message).contains(Word);
    });
  });
}

void ReadingSearch::propose(const ErrorLog &Log, const UserDirectives &Seen) {
  Proposed.clear();
  const auto Variation = [&]() -> Reading & {
    return Proposed.emplace_back(Best);
  };
  // They could not make up for the header, and each costs a parse.
  if (Log.MissingHeader)
    return;

  if (!Log.Patches.empty())
    Variation().Patches.insert(Log.Patches.begin(), Log.Patches.end());

  std::vector<std::string> Together;
  for (const ParseError &Error : Log.Errors) {
    bool IsFirst = true;
    const auto IsTheName = [&](StringRef Define) {
      return Define.split('=').first == nameIn(Error);
    };
    // Any other macro would then only switch on code that the build leaves out.
    const bool NameIsMacro = llvm::any_of(Source.BuildDefines, IsTheName);
    for (const StringRef Define : Source.BuildDefines) {
      if (llvm::is_contained(Best.Macros, Define) ||
          (NameIsMacro && !IsTheName(Define)) ||
          !explains(Define.split('=').first, Error, Seen))
        continue;
      if (&Error == &Log.Errors.front())
        Variation().Macros.push_back(Define.str());
      if (std::exchange(IsFirst, false) &&
          !llvm::is_contained(Together, Define))
        Together.push_back(Define.str());
    }
  }
  llvm::append_range(Variation().Macros, Together);

  if (anyMentions(Log, {"in namespace 'thrust'"}))
    Variation().Flags = {"-include",
                         (DialectFolder + "/cuda_lint_thrust.h").str()};

  if (llvm::any_of(Log.Errors, [](const auto &E) { return E.InTemplate; }))
    Variation().DelayTemplates = true;

  // Hoisting may make a name ambiguous.
  Variation().Hoisted = Reading::Nothing;

  if (Seen.AsksAboutClosures)
    for (const char *Space : {"host_device", "host"})
      Variation().Flags = {
          std::string("-DCUDA_LINT_CLOSURE_SPACE=__cuda_lint_") + Space};

  // The rest cure unknown names and syntax, which show before instantiation.
  if (llvm::all_of(Log.Errors, [](const auto &E) { return E.InInstantiation; }))
    return;
  // An older library's headers brought more of the others along.
  Variation().Hoisted = Reading::StandardLibrary;
  Variation().Hoisted = Reading::AllLibraries;

  if (llvm::is_contained(Source.ClangFlags, "-std=gnu++17")) {
    if (Source.Guessed)
      Variation().Flags = {"-std=gnu++20"};
    if (anyMentions(Log, {"ambiguous", "C++17", "in namespace 'std'"}))
      Variation().Flags = {"-std=gnu++14"};
  }
}

bool ReadingSearch::accept(const ErrorLog &Log, const UserDirectives &Seen) {
  if (Settled)
    return true;
  Tried.insert(Current);
  const unsigned Errors = Log.MissingHeader ? UINT_MAX - 1 : Log.Count;
  // One unknown name hides the next in its expression, so a tie is progress.
  const bool IsBetter =
      Errors < FewestErrors ||
      (Errors == FewestErrors && Current.Macros.size() > Best.Macros.size());
  if (Seen.ConfiguresPrefix && Current.Hoisted != Reading::Nothing) {
    if (Current == Best) {
      Current.Hoisted = Best.Hoisted = Reading::Nothing;
      return false;
    }
  } else if (IsBetter) {
    FewestErrors = Errors;
    Best = Current;
    if (Errors == 0)
      return true;
    propose(Log, Seen);
  }

  const auto Next = llvm::find_if(
      Proposed, [&](const Reading &Each) { return !Tried.contains(Each); });
  Settled = Next == Proposed.end() || Tried.size() >= MaxReadings;
  if (Settled && Current == Best)
    return true;
  Current = Settled ? Best : *Next;
  return false;
}

} // namespace cudalint
