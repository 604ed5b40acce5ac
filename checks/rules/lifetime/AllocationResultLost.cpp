#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class AllocationResultLost : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    const Operand *Out = Called[Role::Result];
    if (Called.Is.Does != Action::Acquire || !Out || !Called.isCuda() ||
        Out->Type.isReference())
      return;
    const TypeRef Held = Out->Is->Pointee;
    // Addresses are also kept in wide integers and in raw bytes.
    const bool HoldsData = Out->Type.pointee().isPointer() &&
                           (Held.isInteger() || Held.isFloat()) &&
                           !Held.isChar() &&
                           !(Held.isInteger() && Held.size() == PointerSize) &&
                           spaceOf(Out->Is) != Space::Device;
    // The address of an element of a null table is another fault.
    const ir::Instruction *From = Out->Written.withoutCasts().source();
    const bool IsAddress = From && (From->Op == ir::Opcode::Element ||
                                    From->Op == ir::Opcode::Field);
    const bool IsUnset = Out->Is.isNull() || Out->Is.isUndefined();
    if ((IsUnset && !IsAddress) || HoldsData)
      flag(Out->Written,
           formatv(
               "{0} needs the address of a pointer, but gets the value of {1}",
               Called.Is.Name, quoted(Out->Written)))
          .blameUnset(IsUnset ? Out->Is : Value())
          .advise("pass the address of " + quoted(Out->Written));
  }

  void onLeak(const host::Leak &Lost) override {
    if (const Declaration &Copy = Lost.What.StoredIn)
      flag(Lost.What.Created,
           formatv("the allocation is stored in '{0}', a copy "
                   "that the caller never sees",
                   Copy.Name))
          .because({Copy.At}, "taken by value here")
          .advise("take '" + Copy.Name +
                  "' by reference, or return the pointer");
  }
};

} // namespace

CUDA_DEFINE_RULE(AllocationResultLost)

} // namespace cudalint
