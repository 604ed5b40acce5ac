#include "checks/rules/HostRule.h"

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
    const Integer *Blocks = Use.Under ? &Use.Under->Grid[0].Amount : nullptr;
    const bool MayBeEmpty =
        Blocks && !Blocks->constant() &&
        (Blocks->has(Integer::Lost) || Use.Under->WasTested(*Blocks));
    const bool IsNull = Missing.isNull() && !MayBeNull && !MayBeEmpty;
    if (IsNull || Missing.Is == Value::Uninitialised)
      flag(Use,
           formatv("{0} is used, but nothing was allocated or created for it",
                   quoted(Use)))
          .because({Missing.Origin}, IsNull
                                         ? "it becomes null here"
                                         : "it is left without a value here");
  }

  void onRelease(const Release &Ending) override {
    if (Ending.What.Is == Value::Uninitialised && Ending.Through &&
        Ending.Through->isCuda())
      flag(Ending.Written,
           formatv(
               "{0} is released, but nothing was allocated or created for it",
               quoted(Ending.Written)))
          .because({Ending.What.Origin}, "it is left without a value here");
  }
};

} // namespace

CUDA_DEFINE_RULE(PointerNeverAllocated)

} // namespace cudalint
