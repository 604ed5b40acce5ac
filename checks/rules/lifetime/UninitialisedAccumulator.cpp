#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class UninitialisedAccumulator : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    const Object *Used = Use.Address.target();
    if (!Used || Use.By == Agent::Host || Use.By == Agent::Runtime ||
        world().Now.Captures)
      return;
    if (Use.Writes)
      noteWrite(Use, *Used);
    else if (Use.By == Agent::Kernel)
      LastRead[Used] = Use.Address.Is;
    else if (Use.By == Agent::Transfer)
      checkDownload(Use, *Used);
  }
  void onLaunch(const Launch &) override { LastRead.clear(); }

private:
  void noteWrite(const Access &Use, const Object &Used) {
    if (!Use.Updates &&
        (Use.By != Agent::Kernel || LastRead.lookup(&Used) != Use.Address.Is))
      Tainted.erase(&Used);
    else if (Use.Certain && (Use.Under || Use.Through) && world().isBlank(Used))
      Tainted.try_emplace(&Used, Use.Under ? Use.Under->At : here(Use.Written),
                          here(Use.Written));
  }

  /// A benchmark may compute on garbage, but it does not fetch the result.
  void checkDownload(const Access &Use, const Object &Used) {
    const auto Found = Tainted.find(&Used);
    if (Found == Tainted.end() || !world().Blank.contains(&Used) ||
        spaceOf(Use.Through->valueOf(Role::Destination)) == Space::Device)
      return;
    const auto [Call, Update] = Found->second;
    Report Explained =
        flag(Call, "a result is accumulated in memory that nothing has set");
    if (Update.At != Call.At)
      Explained.from(Update, "the old value counts here");
    Explained.origin(Use.Address)
        .because(here(Use.Written), "the result is fetched here")
        .advise("an allocation is not cleared: set it first");
  }

  llvm::DenseMap<const Object *, const Term *> LastRead;
  /// The call or launch that updated it, and the update itself.
  llvm::DenseMap<const Object *, std::pair<Place, Place>> Tainted;
};

} // namespace

CUDA_DEFINE_RULE(UninitialisedAccumulator)

} // namespace cudalint
