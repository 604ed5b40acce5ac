#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class PitchStoredInInt : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    const Operand *Out = Called[Role::PitchResult];
    const int64_t Size = Out ? Out->Is->Pointee.size() : 0;
    if (Size > 1 && Out->Is->Pointee.isInteger() && Size < PointerSize)
      flag(Out->Written, formatv("{0} stores the pitch as a size_t, but {1} "
                                 "points to a narrower '{2}'",
                                 Called.Is.Name, quoted(Out->Written),
                                 Out->Is->Pointee.name()))
          .origin(Out->Is)
          .advise("declare " + words::pointee(Out->Written, "the pitch") +
                  " as size_t");
  }
};

} // namespace

CUDA_DEFINE_RULE(PitchStoredInInt)

} // namespace cudalint
