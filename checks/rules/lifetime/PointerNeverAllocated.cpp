#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class PointerNeverAllocated : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Value &Missing = Use.Address;
    if (Use.By == Agent::Host || !Use.Certain ||
        (Use.By == Agent::Kernel && !Use.Under))
      return;
    // The other libraries take null for many operands that a mode leaves
    // unused.
    const bool MayBeNull = Use.Through &&
                           Use.Through->Is.From != api::Library::Runtime &&
                           Use.Through->Is.From != api::Library::Cublas;
    // Null may stand for an empty array, whose launch the host skips.
    const Term *Blocks = Use.Under ? Use.Under->Grid[0].Is : nullptr;
    const bool MayBeEmpty =
        Blocks && !Blocks->isConstant() &&
        (Polynomial(Blocks).has(Lost) || world().wasTested(Blocks));
    const bool IsNull = Missing.isNull() && !MayBeNull && !MayBeEmpty;
    // No branch can have set a variable of this very call.
    const bool IsOwnUnset =
        Missing.isUndefined() && Missing->Origin.Within == world().Stack;
    if (IsOwnUnset ||
        ((IsNull || Missing.isUndefined()) && !isBehindLostBranch()))
      flag(Use,
           formatv("{0} uses {1}, but nothing was allocated or created for it",
                   words::worker(Use), quoted(Use)))
          .blameUnset(Missing, fieldOf(Use))
          .from(Missing->Origin, IsNull ? "it becomes null here"
                                        : "it is left without a value here")
          .advise(Use.Written.withoutCasts().constant()
                      ? "pass something that was allocated or created"
                      : "allocate or create " + quoted(Use) + " before this");
  }

  void onRelease(const Release &Ending) override {
    if (Ending.What.isUndefined() && Ending.Through && Ending.Through->isCuda())
      flag(Ending.Written,
           formatv(
               "{0} is released, but nothing was allocated or created for it",
               quoted(Ending.Written)))
          .from(Ending.What->Origin, "it is left without a value here")
          .advise("initialise " + quoted(Ending.Written) +
                  " to null, or remove this call");
  }
};

} // namespace

CUDA_DEFINE_RULE(PointerNeverAllocated)

} // namespace cudalint
