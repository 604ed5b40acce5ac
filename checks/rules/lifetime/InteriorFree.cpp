#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class InteriorFree : public HostRule {
public:
  using HostRule::HostRule;

  void onRelease(const Release &Ending) override {
    const Value &Freed = Ending.What;
    if (!Freed.Target || !Ending.Through || !Ending.Through->isCuda() ||
        Ending.Through->Is.From == api::Library::User)
      return;
    if (Freed.Mapped && Ending.Through->Is.Kind == api::Resource::DeviceMemory)
      flag(Ending.Written,
           quoted(Ending.Written) +
               " is the device's alias of host memory, not an allocation")
          .because(*Freed.Mapped, "mapped here")
          .advise("release the host pointer");
    else if (Freed.Target->Allocator && isPastStart(Freed))
      flag(Ending.Written, quoted(Ending.Written) +
                               " points into an allocation, not to its start")
          .origin(Freed)
          .advise("free the pointer that the allocation returned, once");
  }

private:
  /// An unknown offset may be zero, unless it is a share of the block's size.
  bool isPastStart(const Value &Freed) const {
    if (host::onlyCountsUp(Freed.Amount))
      return Freed.Amount.offset() > 0;
    const std::optional<Integer> Size = Freed.Target->size();
    return exceeds(Freed.Amount, 0) && (Freed.Amount.offset() > 0 ||
                                        (Size && exceeds(*Size, Freed.Amount)));
  }
};

} // namespace

CUDA_DEFINE_RULE(InteriorFree)

} // namespace cudalint
