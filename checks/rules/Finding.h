#ifndef CUDA_LINT_CHECKS_RULES_FINDING_H
#define CUDA_LINT_CHECKS_RULES_FINDING_H

#include "checks/RuleTable.h"
#include "checks/ir/Source.h"
#include "llvm/ADT/Twine.h"
#include <map>
#include <optional>

namespace cudalint {

using ir::Note;

/// What is to be repaired: a missing wait, an allocation, a guard. Equal ones
/// have the same places and detail, and one with no place equals none.
struct Culprit {
  std::vector<ir::Location> At;
  std::string Detail;
  /// Only the files of the places count.
  bool IsWholeFile = false;
  /// Other rules report what follows from it.
  bool SpansRules = false;
};

/// Texts are plain: a '%' in them is no diagnostic placeholder.
struct Finding {
  const RuleInfo *Rule = nullptr;
  ir::Location At;
  std::string Message;
  std::vector<Note> Notes;
  /// For a fault that takes a caller's part: the calls and launches from At
  /// out to the function where its facts meet. The last is the cause.
  std::vector<ir::Location> Calls;

  /// The values of the inputs that show it, by name.
  std::vector<std::pair<std::string, int64_t>> Inputs;
  /// The host instruction that was running: the access, call or launch.
  ir::Location During;

  /// The findings of a rule that share one of these are shown as one.
  std::vector<Culprit> Culprits;
  /// How many findings its execution had met before.
  unsigned Order = 0;

  /// All calls that lead to At, outermost first. Only a launch has a text.
  std::vector<Note> Stack;
  /// The tests on the way to the fault.
  std::vector<Note> Branches;
  struct Context {
    std::vector<Note> Stack;
    /// It happens after the fault.
    bool IsLater = false;
  };
  /// By index in Notes, for those of which it is known.
  std::map<size_t, Context> Contexts;
  /// It is reported where the fault arose, and its notes tell where it shows.
  bool PrecedesNotes = false;

  /// The expression that a fix starts from, if it is not At. No place, no fix.
  std::optional<ir::Location> FixAt;
  /// For a fault that takes two places, the one that is not FixAt.
  ir::Location Counterpart;

  Finding &fixAt(ir::Location Where, ir::Location Other = {}) {
    FixAt = Where;
    Counterpart = Other;
    return *this;
  }
  /// Withholds the rule's fix from a form of the fault that it would not cure.
  Finding &fixIf(bool Cures) { return Cures ? *this : fixAt({}); }

  Finding &note(ir::Location Where, const llvm::Twine &Text) {
    if (Where)
      Notes.push_back({Where, Text.str()});
    return *this;
  }
  Finding &note(ir::Location Where, const llvm::Twine &Text, Context Within) {
    if (Where)
      Contexts[Notes.size()] = std::move(Within);
    return note(Where, Text);
  }
  /// Says what to do at this place. It comes after the other notes.
  Finding &advise(const llvm::Twine &Remedy) { return note(At, Remedy); }
};

} // namespace cudalint

#endif
