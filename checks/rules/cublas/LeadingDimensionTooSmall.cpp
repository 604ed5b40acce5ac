#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class LeadingDimensionTooSmall : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    for (const api::LeadingDimension &Each : Called.Is.LeadingDimensions) {
      const std::optional<int64_t> Selector =
          Each.Selector ? Called.Operands[*Each.Selector].Is.constant() : 0;
      if (!Selector)
        continue;
      const Operand &Leading = Called.Operands[Each.Position];
      const Operand &Rows =
          Called.Operands[*Selector ? Each.RowsOtherwise : Each.Rows];
      if (Leading.Is.isNumber() && Rows.Is.isNumber() &&
          (Leading.Is.constant()
               ? Rows.Is.constant() > Leading.Is.constant()
               : exceeds(Rows.Is.amount(), Leading.Is.amount())))
        flag(Leading.Written,
             formatv("the leading dimension {0} is smaller than the matrix's "
                     "{1} rows",
                     quoted(Leading.Written), quoted(Rows.Written)))
            .advise("matrices are column-major: pass the distance between two "
                    "columns, at least " +
                    quoted(Rows.Written));
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(LeadingDimensionTooSmall)

} // namespace cudalint
