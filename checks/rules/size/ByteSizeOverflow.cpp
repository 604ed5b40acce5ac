#include "checks/rules/Words.h"
#include "checks/rules/size/SizeRule.h"
#include "checks/symbolic/InputSearch.h"

namespace cudalint {
namespace {

class ByteSizeOverflow : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Called, const Operand &Bytes) override {
    if (Bytes.Is->Overflow)
      flag(Bytes.Written, overflowed(Called, Bytes))
          .blame(Place{Bytes.Is->Overflow})
          .because({Bytes.Is->Overflow}, "the value does not fit here")
          .fixAt(Bytes.Is->Overflow)
          .advise(words::widening(Bytes.Is->Overflow));
    else if (triesEdges() && Bytes.Is->Narrow && Called.isCuda())
      checkInputs(Called, Bytes, *Bytes.Is->Narrow);
  }

  void checkInputs(const Call &Called, const Operand &Bytes,
                   const NarrowResult &Narrow) {
    Terms &Make = world().Make;
    InputSearch Search(world(), world().Now.Taken, Narrow.Exact, {});
    const Term *Limit =
        Make.constant(Range::ofInteger(32, Narrow.IsSigned).High);
    const auto Values =
        Search.hasInputs()
            ? Search.large(Make.binary(Op::Less, Limit, Narrow.Exact))
            : std::nullopt;
    // One buffer is enough to tell of a product.
    if (Values && Told.insert(keyOf(Narrow.At)).second)
      flag(Bytes.Written, overflowed(Called, Bytes))
          .because({Narrow.At}, "the value does not fit here")
          .with(Search.describe(*Values))
          .fixAt(Narrow.At)
          .advise(words::widening(Narrow.At));
  }

  static std::string overflowed(const Call &Called, const Operand &Bytes) {
    return formatv("{0} has overflowed 32 bits before {1} gets it",
                   words::quote(Bytes.Written, "the size"), Called.Is.Name);
  }

  llvm::DenseSet<const void *> Told;
};

} // namespace

CUDA_DEFINE_RULE(ByteSizeOverflow)

} // namespace cudalint
