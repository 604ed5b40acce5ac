#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class CallInHostCallback : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Given) override {
    const bool NamesAnError = Given.Operands.size() == 1 &&
                              api::statusLibrary(Given.Operands[0].Type);
    if (Given.isCuda() && Given.Is.From != api::Library::User && !NamesAnError)
      check(Given.At, Given.Is.Name);
  }
  void onLaunch(const Launch &Given) override {
    check(Given.At.At, "the launch of " + words::kernel(Given.Kernel.Is));
  }

private:
  void check(Location At, StringRef What) {
    if (world().Callback)
      flag(At, What + " is not allowed inside a host callback")
          .advise("queue it on the stream after the callback, or hand it to "
                  "another thread");
  }
};

} // namespace

CUDA_DEFINE_RULE(CallInHostCallback)

} // namespace cudalint
