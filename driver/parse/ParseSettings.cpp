#include "driver/parse/ParseSettings.h"
#include "driver/commands/Flags.h"
#include "driver/commands/TorchFlags.h"
#include "driver/dialect/Headers.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace cudalint {

static constexpr size_t MaxReadings = 10;

static StringRef nameOf(StringRef Macro) { return Macro.split('=').first; }

void ParseSettings::remove(StringRef Name) {
  llvm::erase_if(Macros, [&](StringRef Old) { return nameOf(Old) == Name; });
}

void ParseSettings::define(StringRef Macro) {
  remove(nameOf(Macro));
  Macros.push_back(Macro.str());
}

ParseSettings ParseSettings::with(const Switch &Settings) const {
  ParseSettings Changed = *this;
  for (const Setting &Each : Settings) {
    Changed.remove(Each.Name);
    if (Each.Value)
      Changed.define(Each.Name + "=" + *Each.Value);
    else
      Changed.Undefined.push_back(Each.Name);
    // In "defined(A) && A == 2" the later test knows better.
    llvm::erase(Changed.MadeUp, Each.Name);
    if (Each.MadeUp)
      Changed.MadeUp.push_back(Each.Name);
  }
  return Changed;
}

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

/// Whether the error may come of this macro's absence: it is the unknown name,
/// or has a library declare it, or its #if hid that name or led to an #error.
static bool explains(StringRef Define, const ParseError &Error,
                     const UserDirectives &Seen) {
  const auto [Macro, Value] = Define.split('=');
  if (isLibraryMacro(Macro) && !Value.empty() && Value == Error.name())
    return true;
  if (Error.Id == diag::err_pp_hash_error)
    return hasWord(Error.Before, Macro);
  const StringRef Name = Error.name();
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

/// GCC lets a program define __rdtsc and the like, which Clang has built in.
static bool redefinesBuiltin(const ParseError &Error) {
  return Error.Id == diag::err_builtin_definition ||
         Error.Id == diag::err_builtin_redeclare ||
         (Error.Id == diag::err_static_non_static &&
          Error.name().starts_with("_"));
}

void SettingsSearch::proposeMacros(const ErrorLog &Log,
                                   const UserDirectives &Seen) {
  ParseSettings Together = Best;
  for (const ParseError &Error : Log.Errors) {
    bool IsFirst = true;
    const auto IsTheName = [&](StringRef Define) {
      return nameOf(Define) == Error.name();
    };
    // Any other macro would then only switch on code that the build leaves out.
    const bool NameIsMacro = llvm::any_of(Source.BuildDefines, IsTheName);
    for (const StringRef Define : Source.BuildDefines) {
      if (llvm::is_contained(Best.Macros, Define) ||
          (NameIsMacro && !IsTheName(Define)) || !explains(Define, Error, Seen))
        continue;
      if (&Error == &Log.Errors.front())
        variation().define(Define);
      if (std::exchange(IsFirst, false))
        Together.define(Define);
    }
  }
  Proposed.push_back(std::move(Together));
}

void SettingsSearch::propose(const ErrorLog &Log, const UserDirectives &Seen,
                             ArrayRef<Switch> Cures) {
  Proposed.clear();
  const auto ProposeWithout = [&](const llvm::StringSet<> &Names) {
    ParseSettings &Plain = variation();
    for (const std::string &Macro : Source.DefaultDefines)
      if (Names.contains(nameOf(Macro)))
        llvm::erase(Plain.Macros, Macro);
  };
  // Others could not make up for the header, and each costs a parse.
  if (Log.MissingHeader) {
    Fallback = Best;
    return ProposeWithout(Seen.HarmfulMacros);
  }

  if (!Log.Patches.empty())
    variation().Patches.insert(Log.Patches.begin(), Log.Patches.end());

  ParseSettings &Renamed = variation();
  for (const ParseError &Error : Log.Errors)
    if (redefinesBuiltin(Error))
      Renamed.Internal.push_back(
          (Error.name() + "=__cuda_lint" + Error.name()).str());

  proposeMacros(Log, Seen);

  // Many builds take back the macros with which PyTorch limits __half.
  if (Source.Guessed &&
      anyMentions(Log, {"half", "bfloat16", "overloaded", "no matching"}) &&
      llvm::any_of(TorchHalfMacros, [&](StringRef Name) {
        return llvm::is_contained(Source.ClangFlags, ("-D" + Name).str()) &&
               !llvm::is_contained(Source.FixedMacros, Name);
      })) {
    ParseSettings &WithOperators = variation();
    WithOperators.Flags.clear();
    for (const StringRef Name : TorchHalfMacros)
      WithOperators.Flags.push_back(("-U" + Name).str());
  }

  unsigned RivalsLeft = 3;
  for (const GuessedHeader &Header : Source.GuessedHeaders)
    for (const std::string &Folder : Header.Rivals)
      if (Seen.Paths.contains(Header.Path) && RivalsLeft > 0 &&
          !llvm::is_contained(Best.Rivals, Folder)) {
        variation().Rivals.push_back(Folder);
        --RivalsLeft;
      }

  ProposeWithout(Seen.UsedMacros);

  ToCure = Log.Errors.front();
  for (const Switch &Cure : Cures.take_front(3))
    if (ParseSettings Way = Best.with(Cure); !llvm::is_contained(Proposed, Way))
      Cured.insert(Proposed.emplace_back(std::move(Way)));

  if (Source.Guessed && llvm::is_contained(Source.ClangFlags, "-std=gnu17"))
    variation().Flags = {"-xc++", "-std=gnu++17"};

  // An assertion may name what only a build without NDEBUG declares.
  if (llvm::any_of(Log.Errors, [](const auto &E) { return E.InAssertion; }))
    variation().Flags.emplace_back("-D__CUDA_LINT_EMPTY_ASSERT");

  if (Seen.AsksForCompiler)
    variation().AsClang = true;

  if (anyMentions(Log, {"in namespace 'thrust'"}))
    variation().Flags = {"-include",
                         (DialectFolder + "/cuda_lint_thrust.h").str()};

  if (llvm::any_of(Log.Errors, [](const auto &E) { return E.InTemplate; }))
    variation().DelayTemplates = true;

  // Hoisting may make a name ambiguous.
  variation().Hoisted = ParseSettings::Nothing;

  if (Seen.AsksAboutClosures)
    for (const char *Space : {"host_device", "host"})
      variation().Flags = {
          std::string("-DCUDA_LINT_CLOSURE_SPACE=__cuda_lint_") + Space};

  // The rest cure unknown names and syntax, which show before instantiation.
  if (llvm::all_of(Log.Errors, [](const auto &E) { return E.InInstantiation; }))
    return;
  // An older library's headers brought more of the others along.
  variation().Hoisted = ParseSettings::StandardLibrary;
  // A macro of the user's may break a library that is included after it.
  const bool InLibrary =
      llvm::any_of(Log.Errors, [](const auto &E) { return E.InSystemHeader; });
  variation().Hoisted =
      InLibrary ? ParseSettings::AllLibraries : ParseSettings::SharedLibraries;

  if (llvm::is_contained(Source.ClangFlags, "-std=gnu++17")) {
    if (Source.Guessed)
      variation().Flags = {"-std=gnu++20"};
    if (anyMentions(Log, {"ambiguous", "C++17", "in namespace 'std'"}))
      variation().Flags = {"-std=gnu++14"};
  }
}

/// A cure must neither hide the faulty code, nor have it compute with a value
/// that is made up.
bool SettingsSearch::cheats(const UserDirectives &Seen) const {
  const auto Holds = [&](std::pair<unsigned, unsigned> Range) {
    return Range.first <= ToCure.Position.second &&
           ToCure.Position.second < Range.second;
  };
  return llvm::any_of(Current.MadeUp,
                      [&](const std::string &Name) {
                        return Seen.ExpandedMacros.contains(Name);
                      }) ||
         (ToCure.Id != diag::err_pp_hash_error &&
          llvm::any_of(Seen.SkippedOffsets.lookup(ToCure.Position.first),
                       Holds));
}

bool SettingsSearch::accept(const ErrorLog &Log, const UserDirectives &Seen,
                            ArrayRef<Switch> Cures) {
  if (Settled)
    return true;
  Tried.insert(Current);
  const unsigned Errors = Log.MissingHeader ? UINT_MAX - 1 : Log.Count;
  // One unknown name hides the next in its expression, so a tie is progress.
  const bool IsBetter =
      Errors < FewestErrors ||
      (Errors == FewestErrors && Current.Macros.size() > Best.Macros.size());
  if (Seen.ConfiguresPrefix && Current.Hoisted != ParseSettings::Nothing) {
    if (Current == Best) {
      Current.Hoisted = Best.Hoisted = ParseSettings::Nothing;
      return false;
    }
  } else if (const bool IsCure = Cured.contains(Current);
             IsBetter && !(IsCure && cheats(Seen))) {
    if (IsCure && !Fallback)
      Fallback = Best;
    FewestErrors = Errors;
    Best = Current;
    if (Errors == 0)
      return true;
    propose(Log, Seen, Cures);
  }

  const auto Next = llvm::find_if(Proposed, [&](const ParseSettings &Each) {
    return !Tried.contains(Each);
  });
  Settled = Next == Proposed.end() || Tried.size() >= MaxReadings;
  if (Settled && Fallback)
    Best = *Fallback;
  if (Settled && Current == Best)
    return true;
  Current = Settled ? Best : *Next;
  return false;
}

} // namespace cudalint
