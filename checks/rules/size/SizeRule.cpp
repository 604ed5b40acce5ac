#include "checks/rules/size/SizeRule.h"
#include "checks/analysis/host/Types.h"

namespace cudalint {

void SizeRule::onCall(const Call &Made) {
  const Operand *Bytes =
      Made[Role::Bytes] ? Made[Role::Bytes] : Made[Role::Width];
  if (Bytes && Bytes->Is.isNumber() && Made.isCuda() && !Made[Role::Count] &&
      Made.Is.ElementSize == 1)
    judge(Made, *Bytes);
}

llvm::SmallVector<Value, 2> SizeRule::buffersOf(const Call &Made) {
  llvm::SmallVector<Value, 2> Found;
  for (const Operand &Each : Made.Operands) {
    const clang::Type *Held = Each.Is.Pointee;
    const Object *Target = Each.Is.Target;
    if (Each.As == Role::Destination || Each.As == Role::Source) {
      Found.push_back(Each.Is);
    } else if (Each.As == Role::Symbol && Target &&
               Target->In == Space::Placeholder) {
      Found.push_back(Each.Is);
      Found.back().Pointee = host::elementOf(Target->Declaration->getType());
    } else if (Each.As == Role::Result && Held && Held->isPointerType()) {
      Found.emplace_back().Pointee = host::elementOf(Held->getPointeeType());
    }
  }
  return Found;
}

bool SizeRule::isSizedByCount(const Access &Use) const {
  const Object *Target = Use.Address.Target;
  const int64_t Element = elementSize(Use.Address);
  return Target && Target->Allocator && Target->Size && !Target->SizeIsTyped &&
         Element > 1 && Use.Through->valueOf(Role::Bytes).Sizeof &&
         Use.Size == *Target->Size * Element;
}

} // namespace cudalint
