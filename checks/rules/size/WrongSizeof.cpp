#include "checks/rules/Words.h"
#include "checks/rules/size/SizeRule.h"

namespace cudalint {
namespace {

class WrongSizeof : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Called, const Operand &Bytes) override {
    if (!Bytes.Is->Measure || Bytes.Is->SizeofPower != 1)
      return;
    const Sizeof &Measure = *Bytes.Is->Measure;
    llvm::SmallVector<Buffer, 2> Typed = buffersOf(Called);
    llvm::erase_if(Typed, [](const Buffer &Each) { return !Each.Element; });
    if (!Typed.empty() && llvm::all_of(Typed, [&](const Buffer &Each) {
          return misfits(Bytes.Is, Each);
        }))
      flag(Bytes.Written,
           formatv("{0} is measured in '{1}', but {2} holds '{3}'",
                   words::quote(Bytes.Written, "the size"), Measure.Spelling,
                   nameOf(Typed[0]), Typed[0].Element.name()))
          .blame(Measure.At)
          .from(Measure.At, "measured here")
          .advise("multiply the number of elements by " +
                  words::sizeOf(Typed[0].Element));
  }

private:
  static std::string nameOf(const Buffer &Sized) {
    return Sized.Address ? words::quote(Sized.Written, "the buffer")
                         : words::pointee(Sized.Written, "the buffer");
  }

  static bool misfits(const Value &Bytes, const Buffer &Sized) {
    const TypeRef Measured = Bytes->Measure->Measured, Held = Sized.Element;
    const int64_t Size = Measured.size(), Element = Held.size();
    if (Size <= 1 || Element == 0 || Measured.element() == Held)
      return false;
    const bool OfPointerToIt =
        Measured.isPointer() && Measured.pointee().element() == Held;
    // One pointer's worth of a buffer that holds something else.
    if ((Measured.isPointer() ||
         api::classOf(Measured).Is == api::Class::Vector) &&
        Bytes.constant() == Size && Bytes->Measure->OfExpression) {
      const Object *Target = Sized.Address.target();
      const bool HoldsMore =
          Target && (Target->size() ? Target->bytes() != Size
                                    : Target->In == Space::Host);
      return (!Measured.isPointer() || OfPointerToIt) &&
             (Element != Size || HoldsMore);
    }
    // Two halves for each element make a whole number of them too.
    const bool FillsElements =
        !Bytes.constant() && Bytes.amount().exactlyOver(Element);
    // C has no half, so such data go by the size of a short.
    const bool StandsForHalf =
        Size == 2 && Measured.isInteger() && Held.isFloat();
    return ((Measured.isScalar() && Held.isScalar()) || OfPointerToIt) &&
           Size < Element && !FillsElements && !StandsForHalf;
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongSizeof)

} // namespace cudalint
