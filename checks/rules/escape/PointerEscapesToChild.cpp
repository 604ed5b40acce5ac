#include "checks/rules/HostRule.h"

using namespace clang;

namespace cudalint {
namespace {

class PointerEscapesToChild : public HostRule {
public:
  using HostRule::HostRule;

  void onLaunch(const Launch &Made) override {
    if (Made.FromDevice)
      for (const host::Argument &Each : Made.Arguments)
        check(Each, "a child kernel");
  }
  void onCall(const Call &Made) override {
    const bool RunsAsChild = Made.Is.Does == Action::Compute ||
                             Made.Is.Does == Action::Copy ||
                             Made.Is.Does == Action::Fill;
    if (Made.FromDevice && Made.isCuda() && RunsAsChild)
      for (const Operand &Each : Made.Operands)
        if (Each.As != Role::Output && Each.As != Role::Handle)
          check(Each, Made.Is.Name);
  }

private:
  void check(const host::Argument &Given, StringRef Receiver) {
    // A struct is copied, so only the pointers inside it count.
    const bool IsCopied =
        Given.Written->isPRValue() && Given.Written->getType()->isRecordType();
    memory().forEachReachable(Given.Is, [&](const Value &Reached) {
      const Space In = Reached.space();
      if ((In == Space::Shared || In == Space::Local) &&
          !(IsCopied && Reached.Target == Given.Is.Target))
        flag(Given.Written,
             formatv("{0} leads to {1} memory, which {2} cannot reach",
                     quoted(Given.Written),
                     In == Space::Shared ? "shared" : "thread-local", Receiver))
            .origin(Reached)
            .advise("use device malloc or new, or a buffer from cudaMalloc");
    });
  }
};

} // namespace

CUDA_DEFINE_RULE(PointerEscapesToChild)

} // namespace cudalint
