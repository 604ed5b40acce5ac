#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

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

  void onTensor(const host::TensorEvent &Met) override {
    const Object &Data = *Met.Of.Data;
    if (Met.Is == host::TensorEvent::Overwritten)
      Tainted.erase(&Data);
    else if (Tainted.contains(&Data) && (Met.Is == host::TensorEvent::Read ||
                                         Met.Is == host::TensorEvent::Returned))
      explain(Data).advise("empty() does not clear a tensor: use zeros()");
  }

private:
  /// Scatters test their indices, so their atomics are never certain.
  bool isMeant(const Access &Use) const {
    return Use.Certain ||
           (Use.Coordinated && world().Torch.storageOf(Use.Address));
  }

  void noteWrite(const Access &Use, const Object &Used) {
    if (!Use.Updates &&
        (Use.By != Agent::Kernel || LastRead.lookup(&Used) != Use.Address.Is))
      Tainted.erase(&Used);
    else if (isMeant(Use) && (Use.Under || Use.Through) &&
             world().isBlank(Used))
      Tainted.try_emplace(
          &Used, Sum{Use.Under ? Use.Under->At : here(Use.Written),
                     here(Use.Written), words::worker(Use), quoted(Use)});
  }

  /// A benchmark may compute on garbage, but it does not fetch the result.
  void checkDownload(const Access &Use, const Object &Used) {
    if (Tainted.contains(&Used) && world().Blank.contains(&Used) &&
        spaceOf(Use.Through->valueOf(Role::Destination)) != Space::Device)
      explain(Used)
          .because(here(Use.Written), "the result is fetched here")
          .advise("an allocation is not cleared: set " +
                  Tainted.at(&Used).Name + " first, as with cudaMemset");
  }

  Report explain(const Object &Used) {
    const auto &[Call, Update, Worker, Name] = Tainted.at(&Used);
    Report Explained = flag(Call, Worker + " accumulates into " + Name +
                                      ", which nothing has set");
    if (Update.At != Call.At)
      Explained.from(Update, "the old value counts here");
    Explained.origin(world().Make.base(Used));
    return Explained;
  }

  llvm::DenseMap<const Object *, const Term *> LastRead;
  struct Sum {
    /// The call or launch that updated it, and the update itself.
    Place Call, Update;
    std::string Worker, Name;
  };
  llvm::DenseMap<const Object *, Sum> Tainted;
};

} // namespace

CUDA_DEFINE_RULE(UninitialisedAccumulator)

} // namespace cudalint
