#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {
namespace {

class GridRoundedDown : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onShortfall(const device::Shortfall &Fact) override {
    // With no value for the count, only ceil() shows that it leaves a
    // remainder.
    const bool Ceiling = Fact.UnderCeiling;
    if (!Fact.Covered && !Ceiling)
      return;
    const std::string Effect =
        Fact.Covered ? llvm::formatv("covers only {0} of {1} elements",
                                     *Fact.Covered, *Fact.Wanted)
                           .str()
                     : "misses the last, partial block";
    const Expression Quotient = words::expressionAt(Fact.Division);
    reportAtLaunch(Fact, Fact.Division,
                   llvm::formatv("{0} rounds down{1}, so the grid {2}",
                                 words::quote(Quotient, "the integer division"),
                                 Ceiling ? " before ceil() sees it" : "",
                                 Effect),
                   "the kernel has no loop that covers the rest")
        .fixIf(Fact.Guarded)
        .advise(remedy(Quotient.withoutCasts()));
  }

private:
  static std::string remedy(Expression Quotient) {
    const ir::Instruction *Step = Quotient.source();
    if (!Step || Step->Op != ir::Opcode::Compute ||
        ir::Operator(Step->Index) != ir::Operator::Div ||
        words::code(Quotient).empty())
      return "round up: add the divisor less one before dividing";
    const auto Bracketed = [&](unsigned Side) {
      const Expression Part = Quotient.operand(Side);
      const std::string Text = words::code(Part);
      return llvm::all_of(Text,
                          [](char Each) {
                            return llvm::isAlnum(Each) || Each == '_' ||
                                   Each == '.';
                          })
                 ? Text
                 : "(" + Text + ")";
    };
    return llvm::formatv("round up: ({0} + {1} - 1) / {1}", Bracketed(0),
                         Bracketed(1));
  }
};

} // namespace

CUDA_DEFINE_RULE(GridRoundedDown)

} // namespace cudalint
