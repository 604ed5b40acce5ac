#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class WrongRelease : public HostRule {
public:
  using HostRule::HostRule;

  void onRelease(const Release &Ending) override {
    const Object *Target = Ending.What.target();
    if (Target && !Ending.Written && Target->Allocator &&
        Target->Allocator->From != api::Library::C)
      flag(Ending.What->Adopted ? *Ending.What->Adopted : Ending.At,
           "this smart pointer will delete what " + Target->Allocator->Name +
               " made")
          .origin(Ending.What)
          .advise("give it a deleter that calls " +
                  (Target->Allocator->ReleasedBy.empty()
                       ? "the matching function"
                       : Target->Allocator->ReleasedBy.front()));
    if (!Target || !Ending.Written || statusOf(Ending.What).Inspected ||
        (Ending.What->Mapped && Ending.By != "free"))
      return;
    const bool ByCuda = Ending.Through && Ending.Through->isCuda();
    const api::Function *Allocator = Target->Allocator;
    if (Ending.Through && Ending.Through->Is.From == api::Library::User &&
        !(Allocator && Allocator->From == api::Library::User))
      return;
    if (!Allocator) {
      if (ByCuda &&
          (Target->In == Space::Host || Target->Is == Object::Variable) &&
          Target->In != Space::Unknown)
        flag(Ending.Written,
             formatv("{0} is given {1}, which no CUDA function allocated",
                     Ending.By, quoted(Ending.Written)))
            .origin(Ending.What)
            .advise(Target->Is == Object::New ? "release it with delete"
                    : Target->Is == Object::NewArray
                        ? "release it with delete[]"
                        : "remove this call, or pass the pointer that was "
                          "allocated");
      return;
    }
    if (Allocator->ReleasedBy.empty() ||
        llvm::is_contained(Allocator->ReleasedBy, Ending.By) ||
        (!ByCuda && Allocator->From == api::Library::C))
      return;
    const StringRef Right = Allocator->ReleasedBy.front();
    flag(Ending.Written,
         formatv("{0} comes from {1}, but is released with {2}",
                 quoted(Ending.Written), Allocator->Name, Ending.By))
        .origin(Ending.What)
        .advise("release it with " + Right);
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongRelease)

} // namespace cudalint
