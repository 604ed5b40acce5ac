// The PTX instructions that load, store, and pass values between lanes.

#include "checks/execute/Ptx.h"

namespace cudalint::execute {

using api::Builtin;
using api::PtxEffect;
using device::Event;

/// Eight lanes give the addresses of the rows of each matrix.
void Assembly::accessMatrix(bool Writes) {
  constexpr int64_t RowBytes = 16, Rows = 8;
  const Reference Row = memory(!Writes, RowBytes);
  const Term *Moved = Writes ? operand(1).Is : nullptr;
  meetInWarp(X);
  if (Name.has("m8n8"))
    under(X,
          Make.binary(Op::Less, lane(X),
                      Make.constant(Number(Rows) * Name.count('x'))),
          [&] {
            if (Writes)
              store(X, Row, Make.unknown(Moved, OnExchange));
            else
              load(X, Row, {});
          });
  else
    clobber(X, Row.Address, /*ForGood=*/false);
  meetInWarp(X);
  if (!Writes)
    define(Make.unknown(nullptr, OnExchange));
}

void Assembly::access(PtxEffect Does) {
  if (Does == PtxEffect::LoadMatrix || Does == PtxEffect::StoreMatrix)
    return accessMatrix(Does == PtxEffect::StoreMatrix);
  if (Does == PtxEffect::MapAddress)
    return define(mapToPeer(X, operand(1), number(2)));
  const int64_t Size = int64_t(Name.type().Bits / CHAR_BIT) * Name.count('v');
  if (Size == 0 || Name.has("param"))
    return performUnknown();
  const bool HasResult = Does == PtxEffect::Load || Does == PtxEffect::Atomic;
  Reference Place = memory(HasResult, Size);
  // These forms are how threads pass flags to one another.
  Place.IsVolatile =
      llvm::any_of(
          std::array{"volatile", "relaxed", "acquire", "release", "mmio", "cv"},
          [&](llvm::StringRef Each) { return Name.has(Each); }) ||
      (What.IsVolatile && Name.has("cg"));
  if (Does == PtxEffect::Load) {
    const Value Loaded = load(X, Place, {});
    const api::PtxType Type = Name.type();
    const bool IsNarrow = Loaded.isNumber() && Type.isInteger() && Size <= 4 &&
                          Name.count('v') == 1;
    return define(IsNarrow ? Make.wrap(Loaded.Is, Type.Bits,
                                       Type.Is == api::PtxType::Signed)
                           : Loaded);
  }
  if (Does == PtxEffect::Store)
    return store(X, Place, operand(1));
  const Term *Old =
      updateAtomically(X, Place, operand(HasResult + 1).Is,
                       Name.has("add")    ? Builtin::AtomicAdd
                       : Name.has("exch") ? Builtin::AtomicExchange
                                          : Builtin::Atomic,
                       Name.has("cta"));
  if (HasResult)
    define(Old);
}

void Assembly::exchange(PtxEffect Does) {
  if (Does == PtxEffect::WarpCompute || count() == 0) {
    meetInWarp(X);
    return define(Make.unknown(nullptr, OnExchange));
  }
  const std::vector<ir::PtxValue> &Results = Current->Operands[0].Parts;
  const Term *Mask = Make.wrap(number(count() - 1), WarpSize, /*Signed=*/false);
  if (Does == PtxEffect::Elect) {
    // Any one lane may be elected, and the first stands for it.
    meetInWarp(X);
    const Term *First =
        Mask->is(UINT32_MAX) ? Make.constant(0) : Make.unknown();
    set(Results.front(), First);
    return set(Results.back(), Make.binary(Op::Equal, lane(X), First));
  }
  WarpCall Call{Builtin::WarpOperation, Name.opcode(), Mask,
                count() > 2 ? operand(1).Is : nullptr};
  if (Does == PtxEffect::Vote) {
    Call.Does = Name.has("ballot") ? Builtin::Ballot
                : Name.has("any")  ? Builtin::Any
                : Name.has("all")  ? Builtin::All
                                   : Builtin::WarpOperation;
  } else if (const Term *Clamp = number(3);
             Does == PtxEffect::Shuffle &&
             Clamp->is(Name.has("up") ? 0 : WarpSize - 1)) {
    Call.Does = Name.has("up")     ? Builtin::ShuffleUp
                : Name.has("down") ? Builtin::ShuffleDown
                : Name.has("bfly") ? Builtin::ShuffleXor
                                   : Builtin::Shuffle;
    Call.Delta = number(2);
    Call.Width = Make.constant(WarpSize);
  }
  const Term *Result = operateOnWarp(X, Call);
  if (count() > 1)
    set(Results.front(), Result);
  if (Results.size() > 1)
    set(Results.back(), Make.truth(Make.unknown()));
}

} // namespace cudalint::execute
