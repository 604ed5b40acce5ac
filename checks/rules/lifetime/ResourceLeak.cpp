#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class ResourceLeak : public HostRule {
public:
  using HostRule::HostRule;

  void onLeak(const host::Leak &Lost) override {
    if (!Lost.Repeats || Lost.What.StoredIn)
      return;
    const api::Function &Allocator = *Lost.What.Allocator;
    const ir::Local *Holder = Lost.What.LastHolder.Variable;
    if (Holder &&
        (Holder->Name.empty() ||
         TypeRef(*Lost.What.LastHolder.Within->Callee.In, Holder->Type)
             .isAggregate()))
      Holder = nullptr;
    Report Found =
        flag(Lost.At,
             formatv("{0} from {1} is not released, and each run loses another",
                     Holder ? "'" + Holder->Name + "'" : "the resource",
                     Allocator.Name));
    Found.blameFunction();
    if (Lost.At.At != Lost.What.Created.At)
      Found.origin(Lost.What.Start);
    if (!Allocator.ReleasedBy.empty())
      Found.advise("release it with " + Allocator.ReleasedBy.front());
  }
};

} // namespace

CUDA_DEFINE_RULE(ResourceLeak)

} // namespace cudalint
