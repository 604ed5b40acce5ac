#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class CopyPastSymbol : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Transfer ||
        spaceOf(Use.Address) == Space::Placeholder || !overruns(Use))
      return;
    const Object &Symbol = *Use.Address.target();
    if (Symbol.isSymbol())
      flag(Use, formatv("{0} runs past the end of '{1}'{2}",
                        Use.Through->Is.Name, Symbol.Named.Name,
                        words::excess(Use.Writes, *Use.Size,
                                      Polynomial(Symbol.size()) -
                                          Use.Address.amount(),
                                      Symbol.Named.Type)))
          .from(Use.Through->valueOf(Role::Bytes)->Origin,
                "the size is computed here")
          .origin(Use.Address)
          .advise(
              formatv("copy at most sizeof({0}) bytes{1}, or make it larger",
                      Symbol.Named.Name,
                      Use.Address.amount().isZero() ? "" : " less the offset"));
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyPastSymbol)

} // namespace cudalint
