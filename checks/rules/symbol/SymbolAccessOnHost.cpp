#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class SymbolAccessOnHost : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Host || spaceOf(Use.Address) != Space::Placeholder)
      return;
    const Object &Symbol = *Use.Address.target();
    // The compiler gives the host a copy of a constant's initial value.
    if (Symbol.Global->IsConst)
      return;
    flag(Use, formatv("host code {0} its own copy of '{1}', not the variable "
                      "on the device",
                      Use.Writes ? "writes" : "reads", Symbol.Named.Name))
        .origin(Use.Address)
        .advise(formatv(Use.Writes ? "set '{0}' with cudaMemcpyToSymbol"
                                   : "fetch '{0}' with cudaMemcpyFromSymbol",
                        Symbol.Named.Name));
  }
};

} // namespace

CUDA_DEFINE_RULE(SymbolAccessOnHost)

} // namespace cudalint
