#include "checks/rules/Words.h"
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
          .advise("pass " + words::pointee(Use.Written, "the pointer") +
                  " itself");
    else if (overruns(Use))
      explain(Use, *Use.Size,
              Polynomial(Use.Address.target()->size()) - Use.Address.amount());
    else if (Use.Size && Use.Address.target()->size())
      checkInputs(Use);
  }

private:
  Report explain(const Access &Use, const Polynomial &Wanted,
                 const Polynomial &Left) {
    const Operand *Size = (*Use.Through)[Role::Bytes];
    Report Explained = flag(Use, formatv("{0} runs past the end of {1}{2}",
                                         Use.Through->Is.Name, quoted(Use),
                                         words::excess(Use.Writes, Wanted, Left,
                                                       Use.Address->Pointee)));
    Explained.blameAllocation(Use.Address)
        .from(Use.Through->valueOf(Role::Bytes)->Origin,
              "the size is computed here")
        .origin(Use.Address)
        .advise(formatv(
            "reduce {0} to what {1}, or make the buffer larger",
            words::name(Size ? Size->Written : Expression(), "the size"),
            Use.Address.amount().isZero() ? quoted(Use) + " holds"
                                          : "is left after the offset"));
    return Explained;
  }

  void checkInputs(const Access &Use) {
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
        explain(Use, int64_t(Search.evaluate(Wanted, Least).value_or(0)),
                int64_t(Search.evaluate(Left, Least).value_or(0)))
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
};

} // namespace

CUDA_DEFINE_RULE(CopyPastAllocation)

} // namespace cudalint
