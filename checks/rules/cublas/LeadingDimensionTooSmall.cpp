#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class LeadingDimensionTooSmall : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) override {
    for (const api::LeadingDimension &Each : Made.Is.LeadingDimensions) {
      const std::optional<int64_t> Selector =
          Each.Selector ? Made.Operands[*Each.Selector].Is.constant() : 0;
      if (!Selector)
        continue;
      const Operand &Leading = Made.Operands[Each.Position];
      const Operand &Rows =
          Made.Operands[*Selector ? Each.RowsOtherwise : Each.Rows];
      if (Leading.Is.isNumber() && Rows.Is.isNumber() &&
          (Leading.Is.constant() ? Rows.Is.constant() > Leading.Is.constant()
                                 : exceeds(Rows.Is.Amount, Leading.Is.Amount)))
        flag(Leading.Written,
             formatv("the leading dimension {0} is smaller than the matrix's "
                     "{1} rows",
                     quoted(Leading.Written), quoted(Rows.Written)))
            .advise("matrices are column-major: pass the distance between two "
                    "columns");
    }
  }
};

} // namespace

CUDA_DEFINE_RULE(LeadingDimensionTooSmall)

} // namespace cudalint
