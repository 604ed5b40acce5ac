#include "checks/rules/pitch/Rows.h"
#include "checks/rules/size/SizeRule.h"
#include "checks/symbolic/InputSearch.h"

namespace cudalint {
namespace {

class CopyPastAllocation : public SizeRule {
public:
  using SizeRule::SizeRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Transfer || !Use.Address.target() ||
        isExplainedOtherwise(Use))
      return;
    const Value Bytes = Use.Through->valueOf(Role::Bytes);
    if (isPointerTakenForItsTarget(Use, Bytes))
      flag(Use, formatv("{0} is the address of a pointer, but the copy is "
                        "sized for what that points to",
                        quoted(Use)))
          .origin(Use.Address)
          .advise("pass the pointer itself");
    else if (overruns(Use))
      flag(Use, formatv("{0} runs past the end of {1}{2}", Use.Through->Is.Name,
                        quoted(Use), amounts(Use)))
          .blameAllocation(Use.Address)
          .from(Bytes->Origin, "the size is computed here")
          .origin(Use.Address);
    else if (Use.Size && Use.Address.target()->size())
      checkInputs(Use, Bytes);
  }

private:
  void checkInputs(const Access &Use, const Value &Bytes) {
    Terms &Make = world().Make;
    const Polynomial Excess =
        Use.Address.amount() + *Use.Size - Use.Address.target()->size();
    if (Excess.constant() || Excess.has(OnIteration | OnPitch) ||
        Use.Through->FromDevice)
      return;
    const Term *Size = Use.Address.target()->size(),
               *Wanted = Use.Size->toTerm(Make),
               *Left = Make.subtract(Size, Use.Address.amount().toTerm(Make));
    const auto IsPositive = [&](const Term *Amount) {
      return Make.binary(Op::Less, Make.constant(0), Amount);
    };
    InputSearch Search(world(), world().Now.Taken, {Size, Wanted, Left},
                       {IsPositive(Size), IsPositive(Wanted)});
    const auto Shows = [&](const Assignment &Values) {
      return Search.evaluate(Make.binary(Op::Less, Left, Wanted), Values) == 1;
    };
    if (!Search.hasInputs())
      return;
    for (const Assignment &Base : Search.ordinary())
      if (Shows(Base) && llvm::all_of(Search.variations(Base, Size), Shows)) {
        const Assignment Least = Search.smallest(Base, Shows);
        flag(
            Use,
            formatv(
                "{0} runs past the end of {1}: {2} bytes where {3} are left",
                Use.Through->Is.Name, quoted(Use),
                int64_t(Search.evaluate(Wanted, Least).value_or(0)),
                std::max<int64_t>(Search.evaluate(Left, Least).value_or(0), 0)))
            .blameAllocation(Use.Address)
            .from(Bytes->Origin, "the size is computed here")
            .origin(Use.Address)
            .with(Search.describe(Least));
        return;
      }
  }

  bool isExplainedOtherwise(const Access &Use) const {
    return Use.Address.target()->isSymbol() ||
           Use.Through->valueOf(Role::Bytes)->SizeofPower > 1 ||
           isSizedByCount(Use) || isRowTableTakenForRows(Use) ||
           hasWrongPitch(Use, world());
  }

  static bool isPointerTakenForItsTarget(const Access &Use,
                                         const Value &Bytes) {
    const TypeRef Meant = Use.Address->Pointee.pointee();
    const Value Other =
        Use.Through->valueOf(Use.Writes ? Role::Source : Role::Destination);
    return isSinglePointer(Use.Address) && Bytes->Measure &&
           !Meant.isPointer() &&
           Bytes->Measure->Measured.element() == Meant.element() &&
           (!Bytes.constant() || Other->Pointee == Meant.element());
  }

  static std::string amounts(const Access &Use) {
    const std::optional<int64_t> Wanted = Use.Size->constant(),
                                 Left =
                                     (Polynomial(Use.Address.target()->Size) -
                                      Use.Address.amount())
                                         .constant();
    return Wanted && Left ? formatv(": {0} bytes where {1} are left", *Wanted,
                                    std::max<int64_t>(*Left, 0))
                                .str()
                          : "";
  }
};

} // namespace

CUDA_DEFINE_RULE(CopyPastAllocation)

} // namespace cudalint
