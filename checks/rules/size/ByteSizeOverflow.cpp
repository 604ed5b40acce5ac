#include "checks/rules/size/SizeRule.h"

namespace cudalint {
namespace {

class ByteSizeOverflow : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Called, const Operand &Bytes) override {
    if (Bytes.Is->Overflow)
      flag(Bytes.Written,
           formatv("the size that {0} gets has overflowed 32 bits",
                   Called.Is.Name))
          .because({Bytes.Is->Overflow}, "the value does not fit here")
          .advise("compute it in size_t from the first factor on");
  }
};

} // namespace

CUDA_DEFINE_RULE(ByteSizeOverflow)

} // namespace cudalint
