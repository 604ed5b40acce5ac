#include "checks/rules/KernelRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class GuardOffByOne : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onOverrun(const device::Overrun &Fact) override {
    if (!Fact.TightGuard)
      return;
    Notes Own{at(Fact.TightGuard, Admits)};
    llvm::append_range(Own, Fact.History);
    reportOverrun(
        Fact, words::overrun(Fact) + ", because the guard is off by one", Own)
        .fixAt(Fact.TightGuard)
        .advise(remedy(Fact.TightGuard));
  }

  void onInclusiveGuard(const device::InclusiveGuard &Fact) override {
    const Expression Test = words::expressionAt(Fact.Guard).withoutCasts();
    const Comparison *Used = comparisonOf(Test);
    const std::string Bound =
        Used ? words::quote(Test.operand(Used->Bound), "n") : "n";
    reportAt(Fact,
             llvm::formatv("the grid is sized for {0} elements, but {1} lets "
                           "index {0} reach {2}",
                           Bound, words::quote(Test, "the guard"),
                           Fact.Where.Element),
             {at(Fact.Guard, Admits)})
        .fixAt(Fact.Guard)
        .advise(remedy(Fact.Guard));
  }

private:
  static constexpr StringRef Admits = "this test admits the bound itself";

  struct Comparison {
    ir::Operator Used;
    /// The one that differs only where both sides are equal.
    const char *Meant;
    /// The operand that is the bound.
    unsigned Bound;
  };

  static const Comparison *comparisonOf(Expression Test) {
    static constexpr Comparison All[] = {{ir::Operator::Le, "<", 1},
                                         {ir::Operator::Ge, ">", 0},
                                         {ir::Operator::Gt, ">=", 1},
                                         {ir::Operator::Lt, "<=", 0}};
    const ir::Instruction *Step = Test.source();
    for (const Comparison &Each : All)
      if (Step && Step->Op == ir::Opcode::Compute &&
          ir::Operator(Step->Index) == Each.Used)
        return &Each;
    return nullptr;
  }

  static std::string remedy(Location Guard) {
    const Expression Test = words::expressionAt(Guard).withoutCasts();
    const Comparison *Used = comparisonOf(Test);
    if (!Used)
      return "use '<' to stay, or '>=' to leave";
    return llvm::formatv("compare with '{0}' in {1}", Used->Meant,
                         words::quote(Test, "the guard"));
  }
};

} // namespace

CUDA_DEFINE_RULE(GuardOffByOne)

} // namespace cudalint
