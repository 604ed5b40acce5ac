#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class SymbolAddressOnDevice : public HostRule {
public:
  using HostRule::HostRule;

  void onLaunch(const Launch &Made) override {
    for (const host::Argument &Each : Made.Arguments)
      if (Each.Is.space() == Space::Placeholder &&
          !Each.Written->getType()->isRecordType())
        explain(flag(Each.Written, message(Each.Is)), Each.Is);
  }
  void onAccess(const Access &Use) override {
    if (Use.onDevice() && Use.Address.space() == Space::Placeholder)
      explain(flag(Use, message(Use.Address)), Use.Address);
  }

private:
  static std::string message(const Value &Address) {
    return formatv(
        "the device gets the address of the host's placeholder for '{0}'",
        Address.Target->Declaration->getName());
  }
  static void explain(Report Made, const Value &Address) {
    Made.origin(Address).advise(
        "get the device's address with cudaGetSymbolAddress");
  }
};

} // namespace

CUDA_DEFINE_RULE(SymbolAddressOnDevice)

} // namespace cudalint
