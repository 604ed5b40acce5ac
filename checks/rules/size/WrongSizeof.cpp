#include "checks/analysis/host/Containers.h"
#include "checks/analysis/host/Types.h"
#include "checks/rules/size/SizeRule.h"

using namespace clang;

namespace cudalint {
namespace {

class WrongSizeof : public SizeRule {
public:
  using SizeRule::SizeRule;

  void judge(const Call &Made, const Operand &Bytes) override {
    if (!Bytes.Is.Sizeof || Bytes.Is.SizeofPower != 1)
      return;
    const QualType Measured =
        Bytes.Is.Sizeof->getTypeOfArgument().getNonReferenceType();
    SmallVector<Value, 2> Typed = buffersOf(Made);
    llvm::erase_if(Typed, [](const Value &Each) { return !Each.Pointee; });
    if (Typed.empty() || !llvm::all_of(Typed, [&](const Value &Each) {
          return misfits(Measured, Bytes.Is, Each);
        }))
      return;
    const PrintingPolicy Policy = ast().getPrintingPolicy();
    flag(Bytes.Written,
         formatv("the size is that of '{0}', but the buffer holds '{1}'",
                 Measured.getAsString(Policy),
                 QualType(Typed[0].Pointee, 0).getAsString(Policy)))
        .because({Bytes.Is.Sizeof->getBeginLoc()}, "measured here")
        .advise("multiply the number of elements by the size of one");
  }

private:
  bool misfits(QualType Measured, const Value &Bytes,
               const Value &Buffer) const {
    const int64_t Size = host::sizeOf(ast(), Measured),
                  Element = elementSize(Buffer);
    const bool IsHandle =
        Measured->isPointerType() ||
        host::Containers::classOf(Measured->getAsCXXRecordDecl()).Is ==
            host::Containers::Class::Vector;
    if (Size <= 1 || Element == 0 ||
        host::elementOf(Measured) == Buffer.Pointee)
      return false;
    // One pointer's worth of a buffer that holds something else.
    if (IsHandle && Bytes.Amount == Size && !Bytes.Sizeof->isArgumentType()) {
      const bool IsOwnPointer =
          !Measured->isPointerType() ||
          host::elementOf(Measured->getPointeeType()) == Buffer.Pointee;
      const bool HoldsMore =
          Buffer.Target &&
          (Buffer.Target->size() ? !(*Buffer.Target->size() == Size)
                                 : Buffer.Target->In == Space::Host);
      return IsOwnPointer && (Element != Size || HoldsMore);
    }
    const bool BothScalar =
        Measured->isScalarType() && Buffer.Pointee->isScalarType();
    const bool OfPointerToIt =
        Measured->isPointerType() &&
        host::elementOf(Measured->getPointeeType()) == Buffer.Pointee;
    // Two halves for each element make a whole number of them too.
    const bool FillsElements =
        !Bytes.Amount.constant() && Bytes.Amount.exactlyOver(Element);
    // C has no half, so such data go by the size of a short.
    const bool StandsForHalf = Size == 2 && Measured->isIntegerType() &&
                               Buffer.Pointee->isRealFloatingType();
    return (BothScalar || OfPointerToIt) && Size < Element && !FillsElements &&
           !StandsForHalf;
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongSizeof)

} // namespace cudalint
