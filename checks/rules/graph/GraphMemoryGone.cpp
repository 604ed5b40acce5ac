#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class GraphMemoryGone : public HostRule {
public:
  using HostRule::HostRule;

  void onReplay(const host::Replay &Each) override {
    const Object &Used = *Each.Recorded.On;
    const Status Now = statusOf(world().Make.base(Used));
    const bool IsOutOfScope =
        Used.Is == Object::Variable && !world().exists(Used);
    const Place &Ended = Now.Is == Status::Released ? Now.Ended : Now.Discarded;
    if (!IsOutOfScope && !Ended)
      return;
    const std::string Name = words::object(Used, world().Stack, "");
    flag(Each.Launched.At,
         formatv("the graph {0} {1} no longer exists",
                 Each.Recorded.Writes ? "writes" : "reads",
                 Name.empty() ? "memory that" : Name + ", which"))
        .because(Each.Recorded.At, "this records only the address")
        .blame(Ended)
        .because(Ended, "released here")
        .origin(world().Make.base(Used))
        .advise("keep " + (Name.empty() ? "the memory" : Name) +
                " until the graph's last launch has finished");
  }
};

} // namespace

CUDA_DEFINE_RULE(GraphMemoryGone)

} // namespace cudalint
