#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class PointerEscapesFrame : public HostRule {
public:
  using HostRule::HostRule;

  void onDeparture(const host::Departure &Left) override {
    flag(Left.At,
         formatv("a pointer to the local variable '{0}' outlives its function",
                 Left.Pointer.target()->Named.Name))
        .origin(Left.Pointer)
        .advise(formatv("let the caller provide the storage for '{0}', or "
                        "allocate it with malloc or new",
                        Left.Pointer.target()->Named.Name));
  }
};

} // namespace

CUDA_DEFINE_RULE(PointerEscapesFrame)

} // namespace cudalint
