#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class WrongKernelArgument : public HostRule {
public:
  using HostRule::HostRule;

  void onLaunch(const Launch &Given) override {
    for (const auto [Index, Slot] : llvm::enumerate(Given.Slots))
      if (const std::string Fault = faultOf(Slot, Given.Arguments[Index].Type);
          !Fault.empty())
        flag(Given.Arguments[Index].Written,
             formatv("the entry for parameter '{0}' of '{1}' {2}",
                     Given.Kernel->Locals[Index].Name, Given.Kernel->Is.Name,
                     Fault))
            .origin(Slot)
            .advise("each entry is the address of a value of the parameter's "
                    "own type");
  }

private:
  std::string faultOf(const Value &Slot, TypeRef Wanted) const {
    if (!Slot.target())
      return "";
    if (spaceOf(Slot) == Space::Device)
      return "is a device pointer, not the address of one";
    const TypeRef Has = Slot->Pointee;
    // Bytes and arrays may hold packed arguments.
    if (!Has.isScalar() || !Wanted.isScalar() || Has.size() == 1 ||
        Slot.target()->Is != Object::Variable ||
        Slot.target()->Named.Type.isArray())
      return "";
    if (Has.isFloat() != Wanted.isFloat())
      return Has.isFloat() ? "points to a floating-point number"
                           : "points to no floating-point number";
    // The low bytes of a wider integer come first.
    if (Has.size() < Wanted.size() ||
        (Has.isFloat() && Has.size() != Wanted.size()))
      return formatv("points to {0} bytes, and the parameter has {1}",
                     Has.size(), Wanted.size());
    return "";
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongKernelArgument)

} // namespace cudalint
