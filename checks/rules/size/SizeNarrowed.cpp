#include "checks/rules/HostRule.h"
#include "checks/symbolic/InputSearch.h"

namespace cudalint {
namespace {

class SizeNarrowed : public HostRule {
public:
  using HostRule::HostRule;

  void onLaunch(const Launch &Given) override {
    for (const host::Argument &Each : Given.Arguments)
      visit(Each);
  }

private:
  void visit(const host::Argument &Given) {
    if (Given.Type.isInteger() && Given.Is.isNumber() && Given.Is->Truncated)
      check(Given, *Given.Is->Truncated);
    if (!Given.Type.isRecord() || Given.Type->IsUnion)
      return;
    for (const ir::Field &Each : Given.Type->Fields)
      if (const TypeRef Type = Given.Type.of(Each);
          Type.isInteger() && !Each.Bits)
        visit({Given.Written, world().read(Given.Is, Type.size(), Each.Offset),
               Type});
  }

  void check(const host::Argument &Given, const NarrowResult &Cut) {
    // Seeds and hashes use all 64 bits, and no size does.
    constexpr int64_t LargestSize = int64_t{1} << 40;
    const Number Limit = Range::ofInteger(32, Cut.IsSigned).High;
    if (Cut.Exact->Bounds.within({Limit + 1, LargestSize})) {
      explain(Given, Cut);
      return;
    }
    // A parameter of 32 bits states a limit, and one of 64 denies it. Python,
    // which passes tensors of any size, sees neither.
    if (!triesEdges() || (Given.Type.size() < PointerSize &&
                          !world().Torch.Counts.contains(Cut.Exact)))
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
             (Given.Written.type().pointee().isRecord() ? "a field of " : "") +
                 quoted(Given.Written) +
                 " does not fit in the 32 bits that it was converted to");
    Explained.blame(Place{Cut.At})
        .because({Cut.At}, "it is converted to 32 bits here")
        .advise("keep it in a 64-bit type from that conversion to the kernel's "
                "parameter");
    return Explained;
  }
};

} // namespace

CUDA_DEFINE_RULE(SizeNarrowed)

} // namespace cudalint
