#include "checks/rules/KernelRule.h"

using namespace clang;

namespace cudalint {
namespace {

bool isCeiling(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && Callee->getIdentifier() && Call.getNumArgs() == 1 &&
         llvm::is_contained({"ceil", "ceilf", "ceill"}, Callee->getName());
}

class GridRoundedDown : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onFunction(const FunctionDecl &Function) override {
    SmallVector<const Stmt *> Pending{Function.getBody()};
    while (!Pending.empty()) {
      const Stmt *Next = Pending.pop_back_val();
      if (!Next)
        continue;
      if (const auto *Call = dyn_cast<CallExpr>(Next); Call && isCeiling(*Call))
        UnderCeiling.insert(Call->getArg(0)->IgnoreParenCasts());
      llvm::append_range(Pending, Next->children());
    }
  }

  void onShortfall(const device::Shortfall &Fact) override {
    // With an unknown count, only ceil() shows that a remainder is expected.
    const bool Ceiling = UnderCeiling.contains(Fact.Division);
    if (!Fact.Covered && !Ceiling)
      return;
    const std::string Effect =
        Fact.Covered ? llvm::formatv("covers only {0} of {1} elements",
                                     *Fact.Covered, *Fact.Wanted)
                           .str()
                     : "misses the last, partial block";
    reportAtLaunch(Fact, Fact.Division,
                   llvm::formatv("the integer division rounds down{0}, so the "
                                 "grid {1}; write (n + b - 1) / b",
                                 Ceiling ? " before ceil() sees it" : "",
                                 Effect),
                   "the kernel has no loop that covers the rest");
  }

private:
  llvm::DenseSet<const Expr *> UnderCeiling;
};

} // namespace

CUDA_DEFINE_RULE(GridRoundedDown)

} // namespace cudalint
