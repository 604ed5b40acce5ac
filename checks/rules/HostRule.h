#ifndef CUDA_LINT_CHECKS_RULES_HOSTRULE_H
#define CUDA_LINT_CHECKS_RULES_HOSTRULE_H

#include "checks/host/World.h"
#include "checks/models/Library.h"
#include "checks/rules/Rule.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint {

using namespace symbolic;
using api::Action;
using api::Role;
using host::Access;
using host::Agent;
using host::Call;
using host::Launch;
using host::Operand;
using host::Operation;
using host::Release;
using host::Status;
using llvm::formatv;
using llvm::StringRef;

/// Adds to a finding the places that its facts came from. The calls that lead
/// to it and the advice come last, when the report goes out of scope.
class Report {
public:
  Report(Finding &Found, const CallSite *Within);
  Report(Report &&Other) noexcept
      : Found(Other.Found), Within(std::exchange(Other.Within, nullptr)),
        Advice(std::exchange(Other.Advice, {})) {}
  ~Report();

  /// With the calls that lead to the place, and without them.
  Report &because(const Place &At, const llvm::Twine &Text);
  Report &from(const Place &At, const llvm::Twine &Text);
  /// "allocated here", or what else fits the object.
  Report &origin(const Value &Pointer);
  Report &advise(const llvm::Twine &Text);
  /// Names what is to be repaired, so that the findings which blame the same
  /// are shown as one. Nothing is blamed if none of the places is known.
  Report &blame(llvm::ArrayRef<Place> Places, std::string Detail = "");
  Report &blameAllocation(const Value &Pointer);
  /// A pointer that has no value, whichever rule meets it.
  Report &blameUnset(const Value &Pointer, std::string Field = "");
  /// The function that the finding lies in, whoever calls it.
  Report &blameFunction(std::string Detail = "");

  /// As in Finding.
  Report &fixAt(Location Where, Location Other = {}) {
    Found.fixAt(Where, Other);
    return *this;
  }
  Report &with(const symbolic::InputValues &Inputs) {
    addInputs(Found, Inputs);
    return *this;
  }

private:
  Finding &Found;
  const CallSite *Within;
  std::string Advice;
};

/// A rule that judges what the host's code and the kernels it launches do.
class HostRule : public Rule {
public:
  using Rule::Rule;

protected:
  Report flag(Location At, const llvm::Twine &Message);
  Report flag(const Place &At, const llvm::Twine &Message);
  /// A kernel's access is reported at the launch argument that led to it.
  Report flag(const Access &Use, const llvm::Twine &Message);

  /// The expression without its casts, in quotes.
  static std::string quoted(Expression Written);
  /// The pointer of an access, as the reported place names it.
  std::string quoted(const Access &Use) const;
  Place here(Location At) const { return {At, world().Stack}; }

  /// Where a wait for an operation is missing: after the last work that is now
  /// on its stream. Uses with no such work between them need only one wait.
  Place lastQueuedWith(const Operation &Pending) const;
  /// Where a stream was created. None for a default one.
  static Place creationOf(const host::Queue &Stream) {
    return Stream.Of ? Stream.Of->Created : Place();
  }
  /// The number of the field that an access has its pointer from, or "".
  std::string fieldOf(const Access &Use) const;

  Status statusOf(const Value &Pointer) const {
    return world().status(Pointer);
  }
  Space spaceOf(const Value &Pointer) const { return world().space(Pointer); }
  /// Whether a count of bytes or rows exceeds another for all usual sizes. One
  /// that a branch chose must do so on both ways.
  bool exceeds(const Polynomial &Count, const Polynomial &Limit) const;
  /// Whether an access runs past the end of its object.
  bool overruns(const Access &Use) const;
  /// Whether the way here rests on a value that was lost, or on an unseen count
  /// of zero. Either may be what says that some earlier step was taken.
  bool isBehindLostBranch() const;
  /// Memory that the device cannot reach on the user's target.
  bool isPageable(const Value &Pointer) const;

private:
  bool exceedsAsItIs(const Polynomial &Count, const Polynomial &Limit) const;
  const host::Argument *argumentOf(const Access &Use) const;
};

bool isScalarRole(Role As);

} // namespace cudalint

#endif
