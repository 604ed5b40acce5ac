#ifndef CUDA_LINT_DRIVER_RESULT_FILERESULT_H
#define CUDA_LINT_DRIVER_RESULT_FILERESULT_H

#include "checks/RuleTable.h"
#include "checks/syntax/fixes/Repair.h"
#include "driver/parse/Parse.h"
#include <map>
#include <string>
#include <vector>

namespace cudalint {

/// A stretch of one line of a user's file.
struct Place {
  /// Absolute, with no symbolic links.
  std::string File;
  /// From 1. Columns count bytes, and EndColumn is past the last one.
  unsigned Line = 0, Column = 0, EndColumn = 0;
  /// The line's bytes, so that a report needs no file. Of a long line, only
  /// those near the place.
  std::string Source;
  /// How much of the line comes before Source.
  unsigned SkippedBytes = 0, SkippedCharacters = 0;
  /// In the file, from 0.
  unsigned Offset = 0;

  /// The most bytes that are shown before, in and after the stretch.
  static constexpr unsigned Context = 400;

  /// Sets the three members above. Text begins with the line.
  void quote(llvm::StringRef Text, bool IsAscii);

  auto operator<=>(const Place &) const = default;
};

struct Remark {
  Place At;
  std::string Text;

  auto operator<=>(const Remark &) const = default;
};

struct Edit {
  /// Where the replaced bytes begin and end.
  Place From, To;
  unsigned Offset = 0;
  std::string OldText, NewText;

  auto operator<=>(const Edit &) const = default;
};

/// A call that leads to a finding. The members are as in Record.
struct CallSite {
  Place At;
  std::vector<Place> MacroTrail;
  std::string Function, Code;
  unsigned FirstLine = 0, LastLine = 0;

  auto operator<=>(const CallSite &) const = default;
};

/// A Culprit that has outlived its IR.
struct Blame {
  /// Files and offsets.
  std::vector<std::pair<std::string, unsigned>> At;
  std::string Detail;
  bool SpansRules = false;

  auto operator<=>(const Blame &) const = default;
};

/// One step on the path to a fault.
struct FlowStep {
  Place At;
  std::string Text;
  /// A launch is a call.
  enum Kind : uint8_t { Event, Call, Branch, Fault } Is = Event;
  /// How many calls it lies in.
  unsigned Depth = 0;

  auto operator<=>(const FlowStep &) const = default;
};

/// A Finding that has outlived its IR.
struct Record {
  Place At;
  std::string Rule;
  std::string Message;
  std::vector<Remark> Notes;
  /// The user's macros that At expands, outermost first.
  std::vector<Remark> Expansions;
  /// The places in and at macros where clang-tidy looks for a suppression.
  std::vector<Place> MacroTrail;
  /// One repair, to be applied whole or not at all.
  std::vector<Edit> Fix;
  /// What identifies the fault when lines move: the enclosing function, and
  /// the statement's tokens.
  std::string Function, Code;
  /// The lines that the statement spans.
  unsigned FirstLine = 0, LastLine = 0;
  /// What GitHub code scanning knows the line of At by; see LineHashes.
  std::string LineHash;
  /// As in Finding: the last is the cause.
  std::vector<CallSite> Calls;
  /// A hash of the statements at the notes. It tells a fault that has moved
  /// from a like statement in other code.
  std::string Origins;
  /// The values of the inputs that show it, by name.
  std::vector<std::pair<std::string, int64_t>> Inputs;
  /// For a fix: the unit to parse again, and the places as in Finding.
  std::string Unit;
  fixes::FileRange FixAt, Counterpart;
  /// As in Finding.
  std::vector<Blame> Culprits;
  unsigned Order = 0;
  /// The path to the fault, in the order of execution.
  std::vector<FlowStep> Flow;

  // The gate sets the rest.
  Severity Level = Severity::Warning;
  /// The configuration makes it an error, so it is printed as one.
  bool Promoted = false;
  /// The lowest severity that fails the gate here; an index into SeverityNames.
  unsigned FailOn = 0;
  /// False if --diff was given and the change has no part in it.
  bool Touched = true;
  std::string Fingerprint;
  /// The fingerprint of the finding that leads its group.
  std::string Group;
  /// In Verdict::Groups: the group's other places.
  std::vector<Remark> Others;

  auto operator<=>(const Record &) const = default;
};

/// All that the analysis of one unit yields, before any filter.
struct FileResult {
  std::string File;
  ParseOutcome Outcome;
  /// Those of its syntax, and then those of its roots in their order.
  std::vector<Record> Findings;
  /// The files outside the system's folders that were read, File among them.
  std::vector<std::string> UserFiles;
  /// The functions whose analysis stopped at the step budget, with their names.
  std::vector<Remark> OverBudget;
  /// It uses no CUDA, and was read only for the sake of the files that do.
  bool IsSupporting = false;
  /// It shares no header, variable or callee with other files.
  bool StandsAlone = false;
  /// A root that may reach it failed, or ran out of budget.
  bool WasCutShort = false;
  bool FromCache = false;
  /// CPU seconds under the name of each stage; elapsed under each rule's.
  std::map<std::string, double> Seconds;
  /// Of the worker, as its parent saw it.
  uint64_t PeakBytes = 0;
};

/// Launches, or calls of CUDA and its libraries, each counted once by its
/// place.
struct SiteCounts {
  size_t All = 0, Reached = 0, WithKnownBuffers = 0;
};
struct Sites {
  SiteCounts Launches, Calls;
};

/// What a run cost, beyond what its files say.
struct Effort {
  size_t Roots = 0, RootsRun = 0, IrBytes = 0;
  /// CPU seconds of this process, by stage.
  std::map<std::string, double> Seconds;
};

/// A statement's tokens, or for a huge one their beginning and their hash.
std::string boundedCode(llvm::StringRef Tokens);

bool haveSameRuleAndPlace(const Record &A, const Record &B);

/// Sorts by place, and keeps one finding for each rule, place and cause: the
/// first that is touched, or else the first.
void keepEachCauseOnce(std::vector<Record> &Findings);

constexpr llvm::StringLiteral OtherCauseText =
    "this call leads to the same fault";

/// Likewise for each rule and place, among findings that are sorted. Each other
/// cause becomes a note with that text.
void keepEachPlaceOnce(std::vector<Record> &Findings);

/// For moving a result to another checkout.
using PathVisitor = llvm::function_ref<void(std::string &)>;
void forEachPath(Record &Found, PathVisitor Visit);
void forEachPath(FileResult &Result, PathVisitor Visit);
template <typename T>
void forEachPath(std::map<std::string, T> &ByPath, PathVisitor Visit) {
  for (auto &[Old, Value] : std::exchange(ByPath, {})) {
    std::string Path = Old;
    Visit(Path);
    ByPath.try_emplace(std::move(Path), std::move(Value));
  }
}

} // namespace cudalint

#endif
