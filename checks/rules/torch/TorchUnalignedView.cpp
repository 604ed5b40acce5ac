#include "checks/rules/torch/TorchRule.h"

namespace cudalint {
namespace {

class TorchUnalignedView : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onAccess(const Access &Use) override {
    const TensorStorage *Used = storageOf(Use);
    if (!Used || !Use.Under || !Use.Certain || !triesEdges() ||
        !torch().Operator || HasReported)
      return;
    const TensorStorage &Given = Used->Original ? *Used->Original : *Used;
    const TypeRef Vector = Use.Written.type().pointee();
    const api::Dtype *Holds = world().dtypeOf(*Used);
    // No element needs more than a double does.
    const int64_t Element =
        Holds ? Holds->Size : Used->ElementSize.value_or(sizeof(double));
    if (!Given.Argument || Given.AddressAsked || Used->AddressAsked ||
        !Vector || int64_t(Vector->Alignment) <= Element)
      return;
    HasReported = true;
    flag(Use, formatv("'{0}' is accessed in vectors that must be aligned to "
                      "{1} bytes, but a view may start at any element",
                      Given.Argument.Name, Vector->Alignment))
        .advise(formatv("contiguous() keeps a view's offset: test the address, "
                        "and use {0}.clone() or single elements",
                        Given.Argument.Name));
  }

private:
  bool HasReported = false;
};

} // namespace

CUDA_DEFINE_RULE(TorchUnalignedView)

} // namespace cudalint
