#include "checks/rules/size/SizeRule.h"

namespace cudalint {

void SizeRule::onCall(const Call &Called) {
  const Operand *Bytes =
      Called[Role::Bytes] ? Called[Role::Bytes] : Called[Role::Width];
  if (Bytes && Bytes->Is.isNumber() && Called.isCuda() &&
      !Called[Role::Count] && Called.Is.ElementSize == 1)
    judge(Called, *Bytes);
}

llvm::SmallVector<SizeRule::Buffer, 2> SizeRule::buffersOf(const Call &Called) {
  llvm::SmallVector<Buffer, 2> Found;
  for (const Operand &Each : Called.Operands) {
    const TypeRef Held = Each.Is->Pointee;
    const Object *Target = Each.Is.target();
    if (Each.As == Role::Destination || Each.As == Role::Source) {
      Found.push_back({Each.Is, Held, Each.Written});
    } else if (Each.As == Role::Symbol && Target &&
               Target->In == Space::Placeholder) {
      Found.push_back({Each.Is, Target->Named.Type.element(), Each.Written});
    } else if (Each.As == Role::Result && Held.isPointer()) {
      Found.push_back({{}, Held.pointee().element(), Each.Written});
    }
  }
  return Found;
}

bool SizeRule::isSizedByCount(const Access &Use) const {
  const Object *Target = Use.Address.target();
  const int64_t Element = Use.Address->Pointee.size();
  return Target && Target->Allocator && Target->Size && !Target->SizeIsTyped &&
         Element > 1 && Use.Through->valueOf(Role::Bytes)->Measure &&
         Use.Size == Polynomial(Target->Size) * Element;
}

} // namespace cudalint
