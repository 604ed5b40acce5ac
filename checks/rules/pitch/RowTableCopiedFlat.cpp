#include "checks/rules/HostRule.h"
#include "checks/rules/pitch/Rows.h"

namespace cudalint {
namespace {

class RowTableCopiedFlat : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Transfer && isRowTableTakenForRows(Use))
      flag(Use, formatv("{0} holds pointers to rows, but it is copied as if it "
                        "held their elements",
                        quoted(Use)))
          .origin(Use.Address)
          .advise("copy each row of " + quoted(Use) +
                  " on its own, or keep all rows in one block");
  }
};

} // namespace

CUDA_DEFINE_RULE(RowTableCopiedFlat)

} // namespace cudalint
