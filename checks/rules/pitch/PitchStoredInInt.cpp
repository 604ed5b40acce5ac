#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class PitchStoredInInt : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) override {
    const Operand *Out = Made[Role::PitchResult];
    const int64_t Size = Out ? elementSize(Out->Is) : 0;
    if (Size > 1 && Out->Is.Pointee->isIntegerType() &&
        Size < ast().getTypeSizeInChars(ast().getSizeType()).getQuantity())
      flag(Out->Written,
           formatv(
               "{0} stores the pitch as a size_t, but {1} points to {2} bytes",
               Made.Is.Name, quoted(Out->Written), Size))
          .origin(Out->Is)
          .advise("declare the pitch as size_t");
  }
};

} // namespace

CUDA_DEFINE_RULE(PitchStoredInInt)

} // namespace cudalint
