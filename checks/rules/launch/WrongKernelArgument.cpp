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
            .advise(formatv(
                "put the address of a variable of type '{0}' in entry {1}",
                Given.Arguments[Index].Type.name(), Index));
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
    // The low bytes of a wider integer come first.
    if (Has.isFloat() != Wanted.isFloat() || Has.size() < Wanted.size() ||
        (Has.isFloat() && Has.size() != Wanted.size()))
      return formatv("points to '{0}', but the parameter is '{1}'", Has.name(),
                     Wanted.name());
    return "";
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongKernelArgument)

} // namespace cudalint
