// The PTX instructions that only compute.

#include "checks/execute/Ptx.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"

namespace cudalint::execute {

using api::PtxEffect;
using api::PtxType;
using ir::Operator;

Value Assembly::pure() {
  const Term *Result = Make.apply(int64_t(llvm::xxh3_64bits(Current->Name)));
  for (unsigned Index = 1; Index < count(); ++Index) {
    const Value Given = operand(Index);
    clobber(X, Given, /*ForGood=*/true);
    Result = Make.apply(0, Result, Given.target() ? Make.unknown() : Given.Is);
  }
  return Result;
}

Value Assembly::integer(unsigned Index, PtxType Type) {
  const Value Given = operand(Index);
  return Given.target()
             ? Given
             : Make.wrap(Given.Is, Type.Bits, Type.Is == PtxType::Signed);
}

/// None if the instruction is not modelled in this form.
Value Assembly::integerResult(PtxType Type) {
  const llvm::StringRef Opcode = Name.opcode();
  if (Name.has("hi") || Name.has("sat") || Name.has("relu"))
    return {};
  const auto Apply = [&](Operator Kind, const Value &A, const Value &B) {
    return A.target() || B.target() ? computeAddress(X, Kind, A, B)
                                    : Value(combine(Make, Kind, A.Is, B.Is));
  };
  const Value A = integer(1, Type);
  if (Opcode == "neg" || Opcode == "not")
    return Apply(Operator::Sub, Make.constant(Opcode == "neg" ? 0 : -1), A);
  const Value B = integer(2, Type);
  if (const auto Kind = llvm::StringSwitch<std::optional<Operator>>(Opcode)
                            .Case("add", Operator::Add)
                            .Case("sub", Operator::Sub)
                            .Case("mul", Operator::Mul)
                            .Case("div", Operator::Div)
                            .Case("rem", Operator::Rem)
                            .Case("and", Operator::And)
                            .Case("or", Operator::Or)
                            .Case("xor", Operator::Xor)
                            .Case("shl", Operator::Shl)
                            .Case("shr", Operator::Shr)
                            .Default(std::nullopt))
    return Apply(*Kind, A, B);
  if (Opcode == "mad")
    return Apply(Operator::Add, Apply(Operator::Mul, A, B), operand(3));
  if (!A.isNumber() || !B.isNumber())
    return {};
  if (Opcode == "min")
    return Make.minimum(A.Is, B.Is);
  if (Opcode == "max")
    return Make.maximum(A.Is, B.Is);
  if (Opcode == "popc")
    return Make.ones(A.Is);
  if (Type.Is == PtxType::Signed)
    return {};
  const Term *Field = Make.binary(Op::Shl, Make.constant(1), number(3));
  return Make.binary(Op::And, Make.binary(Op::Shr, A.Is, B.Is),
                     Make.add(Field, -1));
}

Value Assembly::logic() {
  const Term *A = Make.truth(operand(1).Is);
  if (Name.opcode() == "not")
    return Make.negate(A);
  return Make.binary(Name.opcode() == "and"  ? Op::And
                     : Name.opcode() == "or" ? Op::Or
                                             : Op::Xor,
                     A, Make.truth(operand(2).Is));
}

void Assembly::compare() {
  const PtxType Type = Name.type();
  const auto Is = [&](llvm::StringRef Signed, llvm::StringRef Unsigned) {
    return Name.has(Signed) || Name.has(Unsigned);
  };
  const Operator Kind = Is("lt", "lo")   ? Operator::Lt
                        : Is("le", "ls") ? Operator::Le
                        : Is("gt", "hi") ? Operator::Gt
                        : Is("ge", "hs") ? Operator::Ge
                        : Name.has("eq") ? Operator::Eq
                                         : Operator::Ne;
  if (!Type.isInteger() || Type.Bits > 64 || count() != 3)
    return define(Make.truth(pure().Is));
  const Term *Holds =
      execute::compare(X, Kind, integer(1, Type), integer(2, Type)).Is;
  const std::vector<ir::PtxValue> &Results = Current->Operands[0].Parts;
  set(Results.front(), Holds);
  if (Results.size() > 1)
    set(Results.back(), Make.negate(Holds));
}

void Assembly::compute(PtxEffect Does) {
  if (Does == PtxEffect::Compare)
    return compare();
  const PtxType Type = Name.type();
  const bool IsInteger = Type.isInteger() && Type.Bits <= 64;
  const bool IsPlain = llvm::all_of(Current->Operands, [](const auto &Each) {
    return Each.Form == ir::PtxForm::Plain;
  });
  Value Result;
  if (Does == PtxEffect::Move && IsPlain) {
    Result = operand(1);
  } else if (Does == PtxEffect::Select) {
    Result = X.Memory.choose(Make.truth(operand(3).Is), operand(1), operand(2));
  } else if (const PtxType From = Name.type(1);
             Does == PtxEffect::Convert && IsInteger && From.isInteger() &&
             From.Bits <= 64 && count() == 2 && !Name.has("sat")) {
    Result = integer(1, From);
  } else if (Does == PtxEffect::Integer && Type.Is == PtxType::Predicate) {
    Result = logic();
  } else if (Does == PtxEffect::Integer && IsInteger) {
    Result = integerResult(Type);
  }
  if (IsInteger && Result.isNumber() && !Result->Chosen)
    Result = Make.wrap(Result.Is, std::min(Type.Bits << Name.has("wide"), 64U),
                       Type.Is == PtxType::Signed);
  define(Result ? Result : pure());
}

} // namespace cudalint::execute
