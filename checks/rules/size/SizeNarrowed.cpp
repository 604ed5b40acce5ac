#include "checks/rules/HostRule.h"
#include "checks/symbolic/InputSearch.h"

namespace cudalint {
namespace {

class SizeNarrowed : public HostRule {
public:
  using HostRule::HostRule;

  void onLaunch(const Launch &Given) override {
    for (const host::Argument &Each : Given.Arguments)
      if (Each.Type.isInteger() && Each.Is.isNumber() && Each.Is->Truncated)
        check(Each, *Each.Is->Truncated);
  }

private:
  void check(const host::Argument &Given, const NarrowResult &Cut) {
    // Seeds and hashes use all 64 bits, and no size does.
    constexpr int64_t LargestSize = int64_t{1} << 40;
    const Number Limit = Range::ofInteger(32, Cut.IsSigned).High;
    if (Cut.Exact->Bounds.within({Limit + 1, LargestSize})) {
      explain(Given, Cut);
      return;
    }
    // A parameter of 32 bits states a limit, and one of 64 denies it.
    if (!triesEdges() || Given.Type.size() < PointerSize)
      return;
    Terms &Make = world().Make;
    InputSearch Search(world(), world().Now.Taken, Cut.Exact, {});
    if (Search.hasInputs())
      if (const auto Values = Search.large(
              Make.binary(Op::Less, Make.constant(Limit), Cut.Exact),
              LargestSize - 1))
        explain(Given, Cut).with(Search.describe(*Values));
  }

  Report explain(const host::Argument &Given, const NarrowResult &Cut) {
    Report Explained =
        flag(Given.Written,
             quoted(Given.Written) + " has lost the upper half of its 64 bits");
    Explained.because({Cut.At}, "it is converted to 32 bits here")
        .advise("keep it in a 64-bit type all the way");
    return Explained;
  }
};

} // namespace

CUDA_DEFINE_RULE(SizeNarrowed)

} // namespace cudalint
