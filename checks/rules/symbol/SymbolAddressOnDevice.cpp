#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class SymbolAddressOnDevice : public HostRule {
public:
  using HostRule::HostRule;

  void onLaunch(const Launch &Launched) override {
    for (const host::Argument &Each : Launched.Arguments)
      if (spaceOf(Each.Is) == Space::Placeholder && !Each.Type.isRecord())
        explain(flag(Each.Written, message(Each.Is)), Each.Is);
  }
  void onAccess(const Access &Use) override {
    if (Use.onDevice() && spaceOf(Use.Address) == Space::Placeholder)
      explain(flag(Use, message(Use.Address)), Use.Address);
  }

private:
  static std::string message(const Value &Address) {
    return formatv("the address of the device variable '{0}' is taken in host "
                   "code, so the device cannot use it",
                   Address.target()->Named.Name);
  }
  static void explain(Report Launched, const Value &Address) {
    Launched.origin(Address).advise(
        "get the address of '" + Address.target()->Named.Name +
        "' with cudaGetSymbolAddress, or name it in the kernel");
  }
};

} // namespace

CUDA_DEFINE_RULE(SymbolAddressOnDevice)

} // namespace cudalint
