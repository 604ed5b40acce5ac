#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class PointerEscapesToChild : public HostRule {
public:
  using HostRule::HostRule;

  void onLaunch(const Launch &Given) override {
    if (Given.FromDevice)
      for (const host::Argument &Each : Given.Arguments)
        check(Each, "a child kernel");
  }
  void onCall(const Call &Given) override {
    const bool RunsAsChild = Given.Is.Does == Action::Compute ||
                             Given.Is.Does == Action::Copy ||
                             Given.Is.Does == Action::Fill;
    if (Given.FromDevice && Given.isCuda() && RunsAsChild)
      for (const Operand &Each : Given.Operands)
        if (Each.As != Role::Output && Each.As != Role::Handle)
          check(Each, Given.Is.Name);
  }

private:
  void check(const host::Argument &Given, StringRef Receiver) {
    // A struct is copied, so only the pointers inside it count.
    const bool IsCopied = Given.Type.isRecord();
    world().forEachReachable(Given.Is, [&](const Value &Reached) {
      const Space In = spaceOf(Reached);
      if ((In == Space::Shared || In == Space::Local) &&
          !(IsCopied && Reached.target() == Given.Is.target()))
        flag(Given.Written,
             formatv("{0} points to {1} memory, which {2} cannot reach",
                     quoted(Given.Written),
                     In == Space::Shared ? "shared" : "thread-local", Receiver))
            .origin(Reached)
            .advise(
                "keep " +
                words::object(*Reached.target(), world().Stack, "the data") +
                " in global memory: from malloc or new on the device, or from "
                "cudaMalloc");
    });
  }
};

} // namespace

CUDA_DEFINE_RULE(PointerEscapesToChild)

} // namespace cudalint
