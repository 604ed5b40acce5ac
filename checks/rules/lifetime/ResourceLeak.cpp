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
    const clang::VarDecl *Holder =
        Lost.What.LastHolder ? Lost.What.LastHolder->Declaration : nullptr;
    if (Holder && !Holder->getType()->isScalarType())
      Holder = nullptr;
    Report Found = flag(
        Lost.At,
        formatv("{0} from {1} is not released, and each run loses another",
                Holder ? "'" + Holder->getNameAsString() + "'" : "the resource",
                Allocator.Name));
    if (Lost.At.Loc != Lost.What.Made.Loc)
      Found.origin(Value::pointer(Lost.What));
    if (!Allocator.ReleasedBy.empty())
      Found.advise("release it with " + Allocator.ReleasedBy.front());
  }
};

} // namespace

CUDA_DEFINE_RULE(ResourceLeak)

} // namespace cudalint
