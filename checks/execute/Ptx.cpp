// Inline PTX: its operands, predicates and branches.

#include "checks/execute/Ptx.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudalint::execute {

using api::Coordinate;
using api::PtxEffect;
using device::Event;
using llvm::StringRef;

Assembly::Assembly(Executor &X, const Instruction &I)
    : X(X), Make(X.Make), I(I), What(X.Top->Function.In->Opaques[I.Index]),
      Arguments(I.Operands.size()), Active(Make.constant(1)) {}

const Term *Assembly::specialRegister(StringRef Whole) {
  const auto [Register, Axis] = Whole.split('.');
  if (const auto Which = llvm::StringSwitch<std::optional<Coordinate>>(Register)
                             .Case("tid", Coordinate::Thread)
                             .Case("ntid", Coordinate::BlockExtent)
                             .Case("ctaid", Coordinate::Block)
                             .Case("nctaid", Coordinate::GridExtent)
                             .Default(std::nullopt);
      Which && llvm::is_contained({"x", "y", "z"}, Axis))
    return coordinate(X, *Which, Axis.front() - 'x');
  if (Register == "WARP_SZ")
    return Make.constant(WarpSize);
  if (Register == "laneid")
    return lane(X);
  if (Register == "cluster_ctarank")
    return rankInCluster(X);
  if (Register == "cluster_nctarank")
    return clusterSize(X);
  if (!Register.starts_with("lanemask_"))
    return Make.unknown();
  const Term *Own = Make.binary(Op::Shl, Make.constant(1), lane(X)),
             *Below = Make.add(Own, -1), *UpTo = Make.add(Own, Below),
             *All = Make.constant(UINT32_MAX);
  return Make.wrap(llvm::StringSwitch<const Term *>(Register.take_back(2))
                       .Case("lt", Below)
                       .Case("le", UpTo)
                       .Case("ge", Make.subtract(All, Below))
                       .Case("gt", Make.subtract(All, UpTo))
                       .Default(Own),
                   WarpSize, /*Signed=*/false);
}

Value Assembly::get(const ir::PtxValue &From) {
  Value Found;
  if (From.Kind == ir::PtxKind::Number) {
    Found = Make.constant(From.Number);
  } else if (From.Kind == ir::PtxKind::Name) {
    Value &Held = Registers[From.Name];
    Found = Held ? Held : Held = specialRegister(From.Name);
  } else if (From.Kind == ir::PtxKind::Argument) {
    Value &Held = Arguments[From.Number];
    const ir::Operand &Given = I.Operands[From.Number];
    const StringRef Constraint = What.Constraints[From.Number];
    if (!Held && Constraint.starts_with("+")) {
      const TypeRef Type = X.type(Given.Type).pointee();
      Held = load(X, {valueOf(X, Given), X.written(Given), Type.size()}, Type);
    } else if (!Held && !Constraint.starts_with("=")) {
      Held = usable(X, valueOf(X, Given), X.type(Given.Type));
    }
    Found = Held;
  }
  if (!Found || Found.isUndefined() || Found.isRatio())
    Found = Make.unknown();
  return From.IsNegated ? Make.negate(Make.truth(Found.Is)) : Found;
}

void Assembly::set(const ir::PtxValue &To, const Value &Result) {
  const Value Now =
      Runs->is(1) ? Result : X.Memory.choose(Runs, Result, get(To));
  if (To.Kind == ir::PtxKind::Argument)
    Arguments[To.Number] = Now;
  else if (To.Kind == ir::PtxKind::Name)
    Registers[To.Name] = Now;
}

Value Assembly::operand(unsigned Index) {
  if (Index >= count())
    return Make.unknown();
  const ir::PtxOperand &Given = Current->Operands[Index];
  Value Whole = usable(X, get(Given.Parts.front()), {});
  if (Given.Form == ir::PtxForm::Tensor)
    return Whole;
  for (const ir::PtxValue &Each : llvm::drop_begin(Given.Parts))
    Whole = Given.Form == ir::PtxForm::Address
                ? Make.add(Whole.Is, get(Each).Is)
                : Make.apply(0, Whole.Is, get(Each).Is);
  return Whole;
}

const Term *Assembly::number(unsigned Index) {
  const Value Given = operand(Index);
  return Given.isNumber() ? Given.Is : Make.unknown();
}

Reference Assembly::memory(unsigned Index, int64_t Size) {
  Reference Place{operand(Index), {}, Size, false, X.Memory.At};
  // A number is an offset in its state space, and 0 is no null pointer.
  if (!Place.Address.target())
    Place.Address = Make.unknown();
  else if (const ir::PtxValue &First = Current->Operands[Index].Parts.front();
           First.Kind == ir::PtxKind::Argument)
    Place.Written = X.written(I.Operands[First.Number]);
  Place.Alignment = Size;
  return Place;
}

void Assembly::define(const Value &Result) {
  if (count() == 0)
    return;
  const ir::PtxOperand &To = Current->Operands.front();
  if (To.Form == ir::PtxForm::Plain)
    return set(To.Parts.front(), Result);
  if (To.Form == ir::PtxForm::Vector || To.Form == ir::PtxForm::Pair)
    for (const auto [Index, Each] : llvm::enumerate(To.Parts))
      set(Each, Make.apply(int64_t(Index), Result.Is));
}

void Assembly::branch(const Term *Taken) {
  const StringRef Label =
      count() > 0 ? StringRef(Current->Operands[0].Parts.front().Name) : "";
  Active = Make.both(Active, Make.negate(Taken));
  const auto Passed = Behind.find(Label);
  if (Passed == Behind.end()) {
    const Term *&Waiting = Ahead[Label];
    Waiting = Waiting ? Make.either(Waiting, Taken) : Taken;
  } else if (Taken->is(0)) {
    // A test of an mbarrier is taken to succeed, so this is the loop around it.
    makeWaitOfProbe(X, Passed->second);
  } else {
    Ahead[""] = Taken;
  }
}

/// Without an address, and without the asm statement's word that it touches
/// memory, it only sets its destination.
void Assembly::performUnknown() {
  bool TouchesMemory = llvm::is_contained(What.Clobbers, "memory");
  for (const auto [Index, Each] : llvm::enumerate(Current->Operands))
    if (Each.Form == ir::PtxForm::Address || Each.Form == ir::PtxForm::Tensor) {
      clobber(X, operand(Index), /*ForGood=*/true);
      TouchesMemory = true;
    }
  if (TouchesMemory)
    emit(X, Event::Opaque, X.Memory.At);
  define(Make.unknown(nullptr, TouchesMemory ? OnHandshake : 0));
}

void Assembly::perform() {
  const PtxEffect Does = Name.effect();
  if (Does == PtxEffect::Unknown)
    performUnknown();
  else if (Does == PtxEffect::Harmless)
    define(Make.unknown());
  else if (Does == PtxEffect::Exit)
    endThreads(X);
  else if (Does == PtxEffect::Trap)
    emit(X, Event::Trap, X.Memory.At);
  else if (Does >= PtxEffect::BarrierSync)
    handOff(Does);
  else if (Does >= PtxEffect::WarpCompute)
    exchange(Does);
  else if (Does >= PtxEffect::Load)
    access(Does);
  else
    compute(Does);
}

void Assembly::storeOutputs() {
  // A loop, or a jump to another asm statement, is not followed.
  const bool IsLost = !Ahead.empty();
  if (IsLost)
    emit(X, Event::Opaque, X.Memory.At);
  for (const auto [Index, Each] : llvm::enumerate(I.Operands)) {
    const StringRef Constraint = What.Constraints[Index];
    if (!Constraint.starts_with("=") && !Constraint.starts_with("+"))
      continue;
    const TypeRef Type = X.type(Each.Type).pointee();
    Value Result = Arguments[Index];
    if (Constraint.contains('m'))
      clobber(X, valueOf(X, Each), /*ForGood=*/false);
    else if (IsLost || !Result)
      Result = Make.unknown(nullptr, IsLost ? OnHandshake : 0);
    else if (Result.isNumber() && !Result->Chosen)
      Result = Type.isInteger()   ? X.Memory.fit(Result.Is, Type)
               : Type.isPointer() ? Make.unknown(Result.Is)
                                  : Make.apply(0, Result.Is);
    if (!Constraint.contains('m'))
      store(X, {valueOf(X, Each), X.written(Each), Type.size()}, Result);
  }
}

void Assembly::run() {
  for (const ir::PtxStatement &Each : What.Statements) {
    Current = &Each;
    if (Each.IsLabel) {
      Behind[Each.Name] = X.trace() ? X.trace()->Events.size() : 0;
      if (const Term *Waiting = Ahead.lookup(Each.Name))
        Active = Make.either(Active, Waiting);
      Ahead.erase(Each.Name);
      continue;
    }
    Name = api::Mnemonic(Each.Name);
    Runs = Each.IsGuarded ? Make.both(Active, Make.truth(get(Each.Guard).Is))
                          : Active;
    if (Name.effect() == PtxEffect::Branch)
      branch(Runs);
    else
      under(X, Runs, [&] { perform(); });
    if (!X.Now.isReachable())
      return;
  }
  storeOutputs();
}

void runPtx(Executor &X, const Instruction &I) { Assembly(X, I).run(); }

} // namespace cudalint::execute
