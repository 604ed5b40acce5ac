#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class ReadBeforeSync : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Space In = spaceOf(Use.Address);
    if (Use.By != Agent::Host || Use.Writes ||
        (In != Space::Pinned && In != Space::Managed))
      return;
    for (const Operation *Writer : world().pendingOn(*Use.Address.target()))
      if (Writer->Writes && Writer->By != Agent::Runtime &&
          (Writer->Bytes.overlaps(Use.span()) ||
           reachesLastElement(*Writer, Use)))
        flag(Use, quoted(Use) + " is read while " + words::worker(*Writer) +
                      " may not have written it yet")
            .blame(lastQueuedWith(*Writer))
            .because(Writer->At, "this only queues the write")
            .fixAt(Writer->At.At, Use.Written)
            .advise(words::awaiting(*Writer));
  }

private:
  /// Work is only split into parts on streams of its own.
  static bool reachesLastElement(const Operation &Writer, const Access &Use) {
    return Writer.Bytes.Spread && Writer.Bytes.Begin.isZero() &&
           Writer.Stream.isDefault() && Use.Size &&
           Use.Address.amount() + *Use.Size == Use.Address.target()->size();
  }
};

} // namespace

CUDA_DEFINE_RULE(ReadBeforeSync)

} // namespace cudalint
