#include "checks/rules/size/SizeRule.h"

using namespace clang;

namespace cudalint {
namespace {

class CountAsByteSize : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Made, const Operand &Bytes) override {
    if (Bytes.Is.Sizeof || Bytes.As != Role::Bytes)
      return;
    const bool IsPart =
        Made.valueOf(Role::SymbolOffset).constant().value_or(0) != 0 ||
        llvm::any_of(buffersOf(Made), [](const Value &Each) {
          return Each.Target && !(Each.Amount == 0);
        });
    for (const Value &Buffer : buffersOf(Made)) {
      const int64_t Element = elementSize(Buffer);
      const Object *Target = Buffer.Target;
      const bool CountsBuffer = Target && Target->SizeIsTyped &&
                                Buffer.Amount == 0 && !IsPart &&
                                Target->size() == Bytes.Is.Amount * Element &&
                                !(Bytes.Is.Amount == Element);
      if (Element > 1 && (CountsBuffer || Bytes.Is.CountOf == Buffer.Pointee))
        flag(Bytes.Written, formatv("{0} counts elements, but {1} wants bytes",
                                    quoted(Bytes.Written), Made.Is.Name))
            .origin(Buffer)
            .advise(Advice);
    }
  }

  void onAccess(const Access &Use) override {
    const Object *Target = Use.Address.Target;
    const bool Copies = Use.By == Agent::Transfer && isSizedByCount(Use);
    if (!Copies && !(Use.By == Agent::Kernel && isGuardedByItsSize(Use)))
      return;
    flag(Target->Made,
         formatv("{0} is given a number of elements, but wants bytes",
                 Target->Allocator->Name))
        .because(memory().here(Use.Written->getBeginLoc()),
                 "that many elements are used here")
        .advise(Advice);
  }

private:
  static constexpr llvm::StringLiteral Advice =
      "multiply it by the size of an element";

  /// The kernel keeps its index below the very number that was allocated.
  bool isGuardedByItsSize(const Access &Use) const {
    const Object *Target = Use.Address.Target;
    const int64_t Element = elementSize(Use.Address);
    if (!Target || !Target->Allocator || !Target->Size || Target->SizeIsTyped ||
        Element <= 1 || !Use.Address.Amount.has(Integer::Thread))
      return false;
    const std::optional<Integer> Index =
        Use.Address.Amount.exactlyOver(Element);
    return Index && certainly(Integer::isPositive(*Target->Size - *Index)) &&
           !certainly(Integer::isPositive(*Target->Size - *Index - 1));
  }
};

} // namespace

CUDA_DEFINE_RULE(CountAsByteSize)

} // namespace cudalint
