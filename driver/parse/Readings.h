#ifndef CUDA_LINT_DRIVER_PARSE_READINGS_H
#define CUDA_LINT_DRIVER_PARSE_READINGS_H

#include "driver/parse/ErrorLog.h"
#include "driver/parse/MacroWatch.h"
#include <set>

namespace cudalint {

/// One way of parsing a unit, on top of its flags.
struct Reading {
  enum Ahead { Nothing, StandardLibrary, AllLibraries };
  /// Which system headers are read before the user's first line.
  Ahead Hoisted = Nothing;
  /// Like nvcc, parse a template's body only when it is instantiated.
  bool DelayTemplates = false;
  /// Flags that system headers see too.
  std::vector<std::string> Flags;
  /// NAME or NAME=VALUE, for the user's code alone.
  std::vector<std::string> Macros;

  std::set<Patch> Patches;

  auto operator<=>(const Reading &) const = default;
};

/// Looks for a reading with no errors, by changing one thing at a time in the
/// best one so far. Only changes that the errors point to are tried.
class ReadingSearch {
public:
  ReadingSearch(const Unit &Source, Reading First)
      : Source(Source), Current(First), Best(std::move(First)) {}

  const Reading &current() const { return Current; }

  /// Told how current() went. True if that parse is the one to analyse;
  /// otherwise current() is now the next to try.
  bool accept(const ErrorLog &Log, const UserDirectives &Seen);

private:
  void propose(const ErrorLog &Log, const UserDirectives &Seen);

  const Unit &Source;
  Reading Current, Best;
  unsigned FewestErrors = UINT_MAX;
  std::vector<Reading> Proposed;
  std::set<Reading> Tried;
  bool Settled = false;
};

} // namespace cudalint

#endif
