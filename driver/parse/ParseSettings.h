#ifndef CUDA_LINT_DRIVER_PARSE_PARSESETTINGS_H
#define CUDA_LINT_DRIVER_PARSE_PARSESETTINGS_H

#include "driver/parse/ErrorLog.h"
#include "driver/parse/MacroWatch.h"
#include "driver/parse/Switches.h"
#include <set>

namespace cudalint {

/// One way of parsing a unit, on top of its flags.
struct ParseSettings {
  enum Ahead { Nothing, StandardLibrary, SharedLibraries, AllLibraries };
  /// Which system headers are read before the user's first line. The shared
  /// ones are those that the plan precompiles.
  Ahead Hoisted = Nothing;
  /// Like nvcc, parse a template's body only when it is instantiated.
  bool DelayTemplates = false;
  /// Flags that system headers see too.
  std::vector<std::string> Flags;
  /// Guesses, as NAME or NAME=VALUE. Precompiled headers see only those that
  /// they test.
  std::vector<std::string> Macros;
  /// Names: of macros to take away, and of those whose value is made up.
  std::vector<std::string> Undefined, MadeUp;
  /// Macros that are no guess, for the user's code alone.
  std::vector<std::string> Internal;
  /// The user's code sees Clang's macros, and not GCC's.
  bool AsClang = false;
  /// Folders to search first, for a header that was taken from another.
  std::vector<std::string> Rivals;

  std::set<Patch> Patches;

  /// In place of any other value of the same macro.
  void define(llvm::StringRef Macro);
  void remove(llvm::StringRef Name);
  ParseSettings with(const Switch &Settings) const;

  auto operator<=>(const ParseSettings &) const = default;
};

/// Looks for a reading with no errors, by changing one thing at a time in the
/// best one so far. Only changes that the errors point to are tried.
class SettingsSearch {
public:
  SettingsSearch(const Unit &Source, ParseSettings First)
      : Source(Source), Current(First), Best(std::move(First)) {}

  const ParseSettings &current() const { return Current; }

  /// Told how current() went. True if that parse is the one to analyse;
  /// otherwise current() is now the next to try.
  bool accept(const ErrorLog &Log, const UserDirectives &Seen,
              llvm::ArrayRef<Switch> Cures);

private:
  void propose(const ErrorLog &Log, const UserDirectives &Seen,
               llvm::ArrayRef<Switch> Cures);
  bool cheats(const UserDirectives &Seen) const;
  void proposeMacros(const ErrorLog &Log, const UserDirectives &Seen);
  ParseSettings &variation() { return Proposed.emplace_back(Best); }

  const Unit &Source;
  ParseSettings Current, Best;
  /// The best before a header was done without, or a cure was taken. Only a
  /// reading with no error is better.
  std::optional<ParseSettings> Fallback;
  /// The proposals that are cures, and the error that they are for.
  std::set<ParseSettings> Cured;
  ParseError ToCure;
  unsigned FewestErrors = UINT_MAX;
  std::vector<ParseSettings> Proposed;
  std::set<ParseSettings> Tried;
  bool Settled = false;
};

} // namespace cudalint

#endif
