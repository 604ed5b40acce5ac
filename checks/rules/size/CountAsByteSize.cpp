#include "checks/rules/Words.h"
#include "checks/rules/size/SizeRule.h"

namespace cudalint {
namespace {

class CountAsByteSize : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Called, const Operand &Bytes) override {
    if (Bytes.Is->Measure || Bytes.As != Role::Bytes)
      return;
    const bool IsPart =
        Called.valueOf(Role::SymbolOffset).constant().value_or(0) != 0 ||
        llvm::any_of(buffersOf(Called), [](const Buffer &Each) {
          return Each.Address.target() && !Each.Address.amount().isZero();
        });
    for (const auto &[Address, Type, Written] : buffersOf(Called)) {
      const int64_t Element = Type.size();
      const Object *Target = Address.target();
      const bool CountsBuffer = Target && Target->SizeIsTyped &&
                                Address.amount().isZero() && !IsPart &&
                                Bytes.Is.amount() * Element == Target->size() &&
                                !(Bytes.Is.amount() == Element);
      if (Element > 1 && (CountsBuffer || Bytes.Is->CountOf == Type))
        flag(Bytes.Written, formatv("{0} counts elements, but {1} wants bytes",
                                    quoted(Bytes.Written), Called.Is.Name))
            .origin(Address)
            .advise("multiply it by " + words::sizeOf(Type));
    }
  }

  void onAccess(const Access &Use) override {
    const Object *Target = Use.Address.target();
    const bool Copies = Use.By == Agent::Transfer && isSizedByCount(Use);
    if (!Copies && !(Use.By == Agent::Kernel && isGuardedByItsSize(Use)))
      return;
    flag(
        Target->Created,
        formatv("{0} counts elements, but {1} wants bytes",
                words::quote(words::argumentAt(Target->Created.At, Role::Bytes),
                             "the size"),
                Target->Allocator->Name))
        .because(here(Use.Written), "that many elements are used here")
        .advise("multiply it by " + words::sizeOf(Use.Address->Pointee));
  }

private:
  /// The kernel keeps its index below the very number that was allocated.
  bool isGuardedByItsSize(const Access &Use) const {
    const Object *Target = Use.Address.target();
    const int64_t Element = Use.Address->Pointee.size();
    if (!Target || !Target->Allocator || !Target->Size || Target->SizeIsTyped ||
        Element <= 1 || !Use.Address.amount().has(OnCoordinates))
      return false;
    const std::optional<Polynomial> Index =
        Use.Address.amount().exactlyOver(Element);
    const Polynomial Size = Target->Size;
    return Index && world().isPositive(Size - *Index) == true &&
           world().isPositive(Size - *Index - 1) != true;
  }
};

} // namespace

CUDA_DEFINE_RULE(CountAsByteSize)

} // namespace cudalint
