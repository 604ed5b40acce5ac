#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class MemcpyOnSymbol : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Transfer || spaceOf(Use.Address) != Space::Placeholder)
      return;
    const api::Function &Callee = Use.Through->Is;
    const StringRef Form =
        Use.Writes ? Callee.ToSymbolForm : Callee.FromSymbolForm;
    flag(Use, formatv("'{0}' is a device variable, so host code cannot give "
                      "its address to {1}",
                      Use.Address.target()->Named.Name, Callee.Name))
        .origin(Use.Address)
        .advise(Form.empty() ? "get its address with cudaGetSymbolAddress"
                             : "use " + Form.str() + " instead");
  }
};

} // namespace

CUDA_DEFINE_RULE(MemcpyOnSymbol)

} // namespace cudalint
