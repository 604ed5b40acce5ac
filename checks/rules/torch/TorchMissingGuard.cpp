#include "checks/rules/torch/TorchRule.h"

namespace cudalint {
namespace {

class TorchMissingGuard : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onLaunch(const Launch &Given) override {
    forEachStorage(Given, [&](const TensorStorage &Used,
                              const host::Argument &) { add(Used, Given.At); });
  }

  void onAccess(const Access &Use) override {
    if (Use.By == Agent::Library && storageOf(Use))
      add(*storageOf(Use), here(Use.Written));
  }

  void onOperatorEnd() override {
    if (!Argument || world().wasTested(torch().FirstDevice) ||
        !answersToPython(ir::PythonCallers::KeepDevice))
      return;
    Finding &Found =
        report(Argument.At,
               formatv("'{0}' never selects the device of '{1}', so its work "
                       "runs on whichever GPU is current",
                       torch().Operator->Is.Name, Argument.Name));
    for (Place Step = Work; Step; Step = {Step.Within->At, Step.Within->Caller})
      if (Step.At == Work.At || !Step.Within->Caller)
        Found.note(Step.At, Step.At == Work.At ? "the work is queued here"
                                               : "through this call");
    Found.Culprits.push_back({{Found.At}, "", /*IsWholeFile=*/true});
    Found.advise(formatv("begin with 'const c10::OptionalDeviceGuard "
                         "guard(at::device_of({0}));'",
                         Argument.Name));
  }

private:
  void add(const TensorStorage &Used, const Place &At) {
    if (Argument || world().Now.Device.Ordinal != torch().FirstDevice)
      return;
    // What is made with an argument's options lies on its device.
    for (const TensorStorage &Each : torch().Storages)
      if (Each.Argument && Each.Lies.Index == Used.Lies.Index) {
        Argument = Each.Argument;
        Work = At;
      }
  }

  Declaration Argument;
  Place Work;
};

} // namespace

CUDA_DEFINE_RULE(TorchMissingGuard)

} // namespace cudalint
