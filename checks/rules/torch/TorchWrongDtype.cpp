#include "checks/rules/torch/TorchRule.h"

namespace cudalint {
namespace {

class TorchWrongDtype : public TorchRule {
public:
  using TorchRule::TorchRule;

  void onTensor(const TensorEvent &Met) override {
    if (const auto Found = Suspects.find(&Met.Of);
        Found != Suspects.end() && Met.Is == TensorEvent::Returned)
      explain(Met.Of, Found->second);
    if (Met.Is != TensorEvent::Pointer)
      return;
    const api::Dtype *Asked = api::dtypeOf(Met.AsType),
                     *Holds = Asked ? world().dtypeOf(Met.Of) : nullptr;
    if (Holds && Holds != Asked)
      flag(Location(), formatv("{0} holds {1} here, so PyTorch refuses a "
                               "pointer to {2}",
                               quoted(Met.Written), Holds->Name, Asked->Name))
          .blameFunction(formatv("{0} {1}", Holds->Name, Asked->Name))
          .origin(world().Make.base(*Met.Of.Data))
          .advise(
              formatv("ask for a pointer to {0}, or convert {1} to {2} first",
                      Holds->Name, quoted(Met.Written), Asked->Name));
  }

  void onLaunch(const Launch &Given) override {
    for (const host::Argument &Each : Given.Arguments) {
      const TensorStorage *Used = torch().storageOf(Each.Is);
      const api::Dtype *Asked =
                           Used ? api::dtypeOf(Each.Type.pointee()) : nullptr,
                       *Holds = Asked ? world().dtypeOf(*Used) : nullptr;
      if (!Holds || !contradicts(*Asked, *Holds))
        continue;
      // PyTorch has refused a pointer that was asked for with this type.
      if (Used->ElementSize && Each.Is->Pointee == Each.Type.pointee())
        continue;
      // A tensor that nobody else sees may be mere space.
      const Cast Made{here(Each.Written), Each.Written, Asked, Holds};
      if (Used->Argument || Used->Original)
        explain(*Used, Made);
      else
        Suspects.try_emplace(Used, Made);
    }
  }

private:
  struct Cast {
    Place At;
    Expression Written;
    const api::Dtype *Asked, *Holds;
  };

  /// A wider type moves several elements at once, and bytes move any.
  static bool contradicts(const api::Dtype &Asked, const api::Dtype &Holds) {
    return &Asked != &Holds && Asked.IsFloating == Holds.IsFloating &&
           Asked.Size <= Holds.Size &&
           (Asked.IsFloating || (Asked.Size == 4 && Holds.Size == 8));
  }

  void explain(const TensorStorage &Used, const Cast &Made) {
    flag(Made.At,
         formatv("the kernel takes {0} for {1}, but its tensor holds "
                 "{2}",
                 quoted(Made.Written), Made.Asked->Name, Made.Holds->Name))
        .origin(world().Make.base(*Used.Data))
        .advise(formatv("a cast converts no element: let the kernel take {0}, "
                        "or make the tensor {1}",
                        Made.Holds->Name, Made.Asked->Name));
  }

  llvm::DenseMap<const TensorStorage *, Cast> Suspects;
};

} // namespace

CUDA_DEFINE_RULE(TorchWrongDtype)

} // namespace cudalint
