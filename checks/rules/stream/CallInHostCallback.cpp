#include "checks/analysis/Callees.h"
#include "checks/rules/HostRule.h"

using namespace clang;

namespace cudalint {
namespace {

class CallInHostCallback : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) override {
    const bool NamesAnError =
        Made.Operands.size() == 1 &&
        statusLibrary(Made.Operands[0].Written->getType());
    if (Made.isCuda() && Made.Is.From != api::Library::User && !NamesAnError)
      check(Made.Written, Made.Is.Name);
  }
  void onLaunch(const Launch &Made) override {
    check(Made.Written, "a launch");
  }

private:
  void check(const Expr *At, StringRef What) {
    if (memory().Callback)
      flag(At, What + " is not allowed inside a host callback")
          .advise("queue it on the stream, or hand it to another thread");
  }
};

} // namespace

CUDA_DEFINE_RULE(CallInHostCallback)

} // namespace cudalint
