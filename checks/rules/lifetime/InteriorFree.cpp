#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class InteriorFree : public HostRule {
public:
  using HostRule::HostRule;

  void onRelease(const Release &Ending) override {
    const Value &Freed = Ending.What;
    if (!Freed.target() || !Ending.Through || !Ending.Through->isCuda() ||
        Ending.Through->Is.From == api::Library::User)
      return;
    if (Freed->Mapped &&
        Ending.Through->Is.Kind == api::Resource::DeviceMemory &&
        !isBehindLostFlag())
      flag(Ending.Written,
           quoted(Ending.Written) +
               " is the device's alias of host memory, not an allocation")
          .because(*Freed->Mapped, "mapped here")
          .advise(
              "remove this call, and release the host pointer that was mapped");
    else if (Freed.target()->Allocator && isPastStart(Freed))
      flag(Ending.Written, quoted(Ending.Written) +
                               " points into an allocation, not to its start")
          .origin(Freed)
          .advise("free only the pointer that " +
                  Freed.target()->Allocator->Name + " returned");
  }

private:
  /// Such a flag may say whether the memory was mapped or allocated.
  bool isBehindLostFlag() const {
    const Path *Last = world().Now.Taken;
    for (unsigned Left = 2; Last && Left > 0; Last = Last->Parent, --Left)
      if (Last->Why == Path::Branch &&
          Last->Condition->has(OnUnknown | OnUnseen) &&
          !Last->Condition->has(OnCaller))
        return true;
    return false;
  }

  /// An unknown offset may be zero, unless it is a share of the block's size.
  bool isPastStart(const Value &Freed) const {
    if (Freed.amount().onlyCountsUp())
      return Freed.amount().offset() > 0;
    const Term *Size = Freed.target()->size();
    return exceeds(Freed.amount(), {}) &&
           (Freed.amount().offset() > 0 ||
            (Size && exceeds(Size, Freed.amount())));
  }
};

} // namespace

CUDA_DEFINE_RULE(InteriorFree)

} // namespace cudalint
