#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class SourceChangedInFlight : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Host && Use.Writes && !Use.Coordinated &&
        Use.Address.target())
      if (const Operation *Reader = readerOf(Use.Address, Use.span()))
        explain(flag(Use, quoted(Use) + " is rewritten while " +
                              words::worker(*Reader) +
                              " may still have to read it"),
                *Reader, Use.Written, ", or write to another buffer");
  }
  void onRelease(const Release &Ending) override {
    if (const Operation *Reader =
            readerOf(Ending.What, {{}, std::nullopt, true});
        Reader && Ending.Written)
      explain(flag(Ending.Written,
                   quoted(Ending.Written) + " is released while " +
                       words::worker(*Reader) + " may still have to read it"),
              *Reader, Ending.Written, "");
  }

private:
  const Operation *readerOf(const Value &Source,
                            const host::Span &Bytes) const {
    if (spaceOf(Source) == Space::Pinned)
      for (const Operation *Each : world().pendingOn(*Source.target()))
        if (!Each->Writes && !Each->Coordinated && Each->As != Role::ScalarIn &&
            Each->Bytes.overlaps(Bytes))
          return Each;
    return nullptr;
  }
  void explain(Report Explained, const Operation &Reader, Location Change,
               StringRef Alternative) const {
    Explained.blame(lastQueuedWith(Reader))
        .because(Reader.At, "this only queues the read")
        .fixAt(Reader.At.At, Change)
        .advise(words::awaiting(Reader) + Alternative);
  }
};

} // namespace

CUDA_DEFINE_RULE(SourceChangedInFlight)

} // namespace cudalint
