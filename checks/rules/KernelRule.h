#ifndef CUDA_LINT_CHECKS_RULES_KERNELRULE_H
#define CUDA_LINT_CHECKS_RULES_KERNELRULE_H

#include "checks/device/Facts.h"
#include "checks/device/LaunchRecord.h"
#include "checks/rules/Rule.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint {

using namespace symbolic;
using llvm::StringRef;

/// A rule that judges launches, or what the threads of a kernel do.
class KernelRule : public Rule {
public:
  using Rule::Rule;

protected:
  using Notes = std::vector<Note>;

  /// Reports at the fact's place. Own notes come first, then the calls that
  /// lead there, then the launch.
  Finding &reportAt(const device::Fact &Any, const llvm::Twine &Message,
                    const Notes &Own = {});
  /// The same for an overrun, which a launch or its caller may be the cause of.
  Finding &reportOverrun(const device::Overrun &Fact,
                         const llvm::Twine &Message, const Notes &Own);
  /// Reports at the launch or a part of it, with the fact's place as a note.
  Finding &reportAtLaunch(const device::Fact &Any, Location Part,
                          const llvm::Twine &Message,
                          const llvm::Twine &InKernel);
  /// Reports at a part of the launch, or at the launch if it is not written.
  Finding &reportLaunch(const host::Launch &Launched, Location Part,
                        const llvm::Twine &Message, const Notes &Own = {});

  /// With --edge-inputs: the inputs that make an amount of the launch's shape 0
  /// or take it past a limit, and what it is then.
  struct Edge {
    symbolic::InputValues Inputs;
    int64_t Amount;
  };
  std::optional<Edge> findEmpty(const host::Launch &Launched,
                                const Term *Amount) const;
  std::optional<Edge> findPast(const host::Launch &Launched, const Term *Amount,
                               int64_t Limit) const;
  /// Reports at a part of the launch, with the inputs that take it there.
  Finding &reportEdge(const host::Launch &Launched, Location Part,
                      const Edge &Reached, const llvm::Twine &Message,
                      const Notes &Own = {}) {
    Finding &Found = reportLaunch(Launched, Part, Message, Own);
    addInputs(Found, Reached.Inputs);
    return Found;
  }

  /// Tells the fix of two accesses, as the function that leads to both has
  /// them.
  static void fixBetween(Finding &Found, const device::Witness &Earlier,
                         const device::Witness &Later);

  /// "thread 0 writes tile[0]".
  static std::string action(const device::Witness &Who);
  /// A note at a place, then the calls that lead there. None for no place.
  static Notes trail(const device::Witness &To, const llvm::Twine &Text);
  /// The earlier access of a conflict, and the calls that lead to it.
  static Notes otherSide(const device::Conflict &Fact);
  static Note at(Location Place, const llvm::Twine &Text) {
    return {Place, Text.str()};
  }
  static std::string quoted(const Declaration &Named);
  static std::string quoted(FunctionRef Named) {
    return "'" + Named->Is.Name + "'";
  }
};

} // namespace cudalint

#endif
