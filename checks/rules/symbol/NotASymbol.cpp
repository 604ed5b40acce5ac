#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class NotASymbol : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    const Operand *Given = Called[Role::Symbol];
    const Object *Target = Given ? Given->Is.target() : nullptr;
    if (!Target || (spaceOf(Given->Is) == Space::Unknown && !Target->Allocator))
      return;
    const bool IsSymbol = Target->isSymbol() && Target->In != Space::Device;
    if (IsSymbol && Given->Is.amount().constant().value_or(0) == 0)
      return;
    flag(Given->Written,
         formatv("{0} needs the device variable itself, but {1} is {2}",
                 Called.Is.Name, quoted(Given->Written),
                 IsSymbol                         ? "a part of one"
                 : !Target->Text.empty()          ? "a string"
                 : Target->Is != Object::Variable ? "a pointer"
                 : Target->isSymbol()             ? "its address on the device"
                                                  : "a host variable"))
        .origin(Given->Is)
        .advise(IsSymbol ? "pass '" + Target->Named.Name.str() +
                               "' itself, and the offset in bytes as an "
                               "argument of its own"
                : !Target->Text.empty()
                    ? "pass the variable's name without quotes"
                : words::code(Given->Written).starts_with('&')
                    ? "pass the name of a __device__ or __constant__ variable, "
                      "without '&'"
                    : "pass the name of a __device__ or __constant__ variable");
  }
};

} // namespace

CUDA_DEFINE_RULE(NotASymbol)

} // namespace cudalint
