#include "checks/analysis/host/Types.h"
#include "checks/rules/HostRule.h"

using namespace clang;

namespace cudalint {
namespace {

class AllocationResultLost : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) override {
    const Operand *Out = Made[Role::Result];
    if (Made.Is.Does != Action::Acquire || !Out || !Made.isCuda() ||
        !Out->Written->isPRValue())
      return;
    const Type *Held = Out->Is.Pointee;
    const bool WantsPointer =
        Out->Written->getType()->isPointerType() &&
        Out->Written->getType()->getPointeeType()->isPointerType();
    // Addresses are also kept in wide integers and in raw bytes.
    const bool HoldsData =
        WantsPointer && Held && Held->isArithmeticType() &&
        !Held->isCharType() &&
        !(Held->isIntegerType() && elementSize(Out->Is) == host::PointerSize) &&
        Out->Is.space() != Space::Device;
    if (Out->Is.isNull() || Out->Is.Is == Value::Uninitialised || HoldsData)
      flag(Out->Written,
           formatv(
               "{0} needs the address of a pointer, but gets the value of {1}",
               Made.Is.Name, quoted(Out->Written)))
          .advise("pass its address");
  }

  void onLeak(const host::Leak &Lost) override {
    if (const ParmVarDecl *Copy = Lost.What.StoredIn)
      flag(Lost.What.Made, formatv("the allocation is stored in '{0}', a copy "
                                   "that the caller never sees",
                                   Copy->getName()))
          .because({Copy->getLocation()}, "taken by value here")
          .advise("take it by reference, or return the pointer");
  }
};

} // namespace

CUDA_DEFINE_RULE(AllocationResultLost)

} // namespace cudalint
