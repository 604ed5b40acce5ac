#include "checks/rules/Words.h"
#include "checks/rules/size/SizeRule.h"

namespace cudalint {
namespace {

/// A literal may stand for the sizeof.
bool hasFactor(Expression Product, int64_t Factor) {
  Product = Product.withoutCasts();
  const ir::Instruction *From = Product.source();
  if (!From || From->Op != ir::Opcode::Compute ||
      ir::Operator(From->Index) != ir::Operator::Mul)
    return false;
  return llvm::any_of(std::array{0U, 1U}, [&](unsigned Side) {
    const Expression Part = Product.operand(Side).withoutCasts();
    return (Part.constant() && Part.constant()->Bits == uint64_t(Factor)) ||
           hasFactor(Part, Factor);
  });
}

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
      if (Element <= 1 || hasFactor(Bytes.Written, Element) ||
          !(CountsBuffer || Bytes.Is->CountOf == Type))
        continue;
      Report Found = flag(Bytes.Written,
                          formatv("{0} counts elements, but {1} wants bytes",
                                  quoted(Bytes.Written), Called.Is.Name));
      Found.origin(Address).advise("multiply it by " + words::sizeOf(Type));
      // A wrapper's allocation has no fix, so the longer copy would overrun it.
      if (llvm::any_of(buffersOf(Called), [&](const Buffer &Each) {
            const Object *Other = Each.Address.target();
            return Other && Other->Allocator && Other->size() &&
                   Other->Created.Within != world().Stack &&
                   exceeds(Bytes.Is.amount() * Element, Other->size());
          }))
        Found.fixAt({});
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
        Element <= 1 || !Use.Address.amount().has(OnCoordinates) ||
        Use.Address.amount().has(OnData))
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
