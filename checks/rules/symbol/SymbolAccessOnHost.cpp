#include "checks/rules/HostRule.h"

using namespace clang;

namespace cudalint {
namespace {

class SymbolAccessOnHost : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Host || Use.Address.space() != Space::Placeholder)
      return;
    const VarDecl &Symbol = *Use.Address.Target->Declaration;
    // The compiler gives the host a copy of a constant's initial value.
    if (Symbol.getType().isConstant(ast()))
      return;
    flag(Use,
         formatv("host code {0} a placeholder, not the device variable '{1}'",
                 Use.Writes ? "writes" : "reads", Symbol.getName()))
        .origin(Use.Address)
        .advise(Use.Writes ? "use cudaMemcpyToSymbol"
                           : "use cudaMemcpyFromSymbol");
  }
};

} // namespace

CUDA_DEFINE_RULE(SymbolAccessOnHost)

} // namespace cudalint
