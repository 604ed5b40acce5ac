// Making values: unknowns, pointers, and choices between paths.

#include "checks/Limits.h"
#include "checks/symbolic/Memory.h"
#include "checks/symbolic/Solver.h"

namespace cudalint::symbolic {

Value Memory::madeHere(const Value &Bare) {
  return IsTrace ? Bare
                 : with(Bare, [&](Provenance &New) { New.Origin = here(); });
}

Value Memory::plus(const Value &Address, const Term *Bytes) {
  const Value From = resolve(Address);
  if (!From || From.isUndefined() || From.isNull())
    return From;
  return {Make.add(From.Is, Bytes), From.From};
}

Value Memory::member(const Value &Record, TypeRef Type, const ir::Field &Part) {
  const Value Address = plus(Record, Part.Offset);
  if (!Address.target() || Part.Kind != ir::FieldKind::Member)
    return Address;
  return with(Address, [&](Provenance &New) {
    New.Pointee = Type.of(Part).element();
    if (const int64_t Size = Type.of(Part).size();
        Size > 0 && Address.Is->isFixed()) {
      New.Low = Address.Is->Bounds.Low;
      New.High = New.Low + Size;
    }
  });
}

const Term *Memory::explained(const Term *Leaf,
                              const llvm::Twine &Reason) const {
  if (Doubts)
    Doubts->try_emplace(Leaf, Doubt{At, Reason.str()});
  return Leaf;
}

const Term *Memory::lost(const llvm::Twine &Reason) {
  return explained(OnDevice ? Make.unknown() : Make.symbol({}, OnUnknown),
                   Reason);
}

const Term *Memory::input(const llvm::Twine &Reason, unsigned Depends) {
  return explained(Make.symbol({}, OnParameter | Depends), Reason);
}

const Term *Memory::fit(const Term *Number, TypeRef Type) {
  if (Type.is(ir::TypeKind::Bool))
    return Make.truth(Number);
  if (!Type.isInteger() || Type.size() > 8 || Number->Target)
    return Number;
  return Make.wrap(Number, Type.size() * CHAR_BIT, Type->IsSigned);
}

static bool isRaw(const Term *Bytes) {
  return llvm::is_contained(
      {Op::Symbol, Op::Load, Op::Part, Op::Apply, Op::Unknown}, Bytes->Kind);
}

Value Memory::asPointer(const Value &Bytes, Space Lies) {
  const Term *Is =
      Bytes ? Bytes.Is : lost("it is read through an unknown pointer");
  // Each thread may have another, so no one object stands for them.
  if (Is->Target || Is->isConstant() || Bytes.isUndefined() || Bytes->Chosen ||
      (OnDevice && (Is->has(OnThread | OnSharedData) || Is->Kind == Op::Apply)))
    return {Is, Bytes.From};
  // A fingerprint tells offsets apart, but not the objects in a choice.
  const Object *&Known = Is->Kind == Op::Select
                             ? StandIns[Is]
                             : ForeignObjects[uint64_t(Is->Fingerprint) >> 1];
  if (!Known) {
    // The fields of a root's argument are inputs too.
    Object &Met =
        discover(Lies, Is->has(OnCaller) && isInput(Is)
                           ? input("it is a part of a root's argument",
                                   OnUnseen | OnCaller)
                           : nullptr);
    Met.Pointer = Is;
    if (Is->has(OnUnknown))
      Initial[Met.Id]->alias({});
    Known = &Met;
  }
  return {Make.base(*Known), Bytes.From};
}

Value Memory::typed(Value Bytes, TypeRef Type, Space Lies) {
  if (Type.isPointer()) {
    Bytes = asPointer(Bytes, Lies);
    if (const TypeRef Pointee = Type.pointee().element();
        Pointee && !Bytes->Pointee && !IsTrace)
      return with(Bytes, [&](Provenance &New) { New.Pointee = Pointee; });
    return Bytes;
  }
  if (!Bytes || (Type.isInteger() && (Bytes.isUndefined() || Bytes.isRatio())))
    Bytes = lost("it has not been set");
  // A constant is as its own type had it, which may be another of that size.
  if (isRaw(Bytes.Is) || (Bytes.Is->isConstant() && Type.isInteger()))
    Bytes.Is = fit(Bytes.Is, Type);
  return Bytes;
}

std::optional<bool> Memory::decide(const Term *Condition,
                                   const Term *Given) const {
  return IsTrace ? recall(Current.Taken, Condition)
                 : symbolic::decide(Current.Taken, Condition, Given, &Decided);
}

Value Memory::narrow(Value Whole) const {
  while (const Choice *Open = Whole->Chosen) {
    const std::optional<bool> Holds = decide(Open->Guard);
    if (!Holds)
      break;
    Whole = *Holds ? Open->Then : Open->Else;
  }
  return Whole;
}

static unsigned armsOf(const Value &Whole) {
  return Whole->Chosen ? Whole->Chosen->Arms : 1;
}

static bool isMissing(const Value &Pointer) {
  return Pointer.isNull() || Pointer.isUndefined();
}

Value Memory::choose(const Term *Guard, const Value &Then, const Value &Else) {
  if (!Then || !Else)
    return Then ? Then : Else;
  if (Then.Is == Else.Is &&
      (Then.From == Else.From ||
       (!Then->Chosen && !Else->Chosen && Then->Needs == Else->Needs)))
    return Then;
  // No correct program reads a number that it has not set.
  for (const auto &[Unset, Other] :
       {std::pair(Then, Else), std::pair(Else, Then)})
    if (Unset.isUndefined() && !Other.target() && !Other->Chosen &&
        !Other.isNull())
      return Other;
  const Term *Either = isMissing(Then) && isMissing(Else) ? Make.constant(0)
                       : Then.isUndefined() && Else.target()
                           ? Make.select(Guard, Make.constant(0), Else.Is)
                       : Else.isUndefined() && Then.target()
                           ? Make.select(Guard, Then.Is, Make.constant(0))
                           : Make.select(Guard, Then.Is, Else.Is);
  const unsigned Arms = armsOf(Then) + armsOf(Else);
  if (Arms > limits::Choices && !Either->Target) {
    loseSightOf(Then);
    loseSightOf(Else);
  }
  return with(Value(Either, (isMissing(Then) ? Else : Then).From),
              [&](Provenance &New) {
                if (!isMissing(Then) && !isMissing(Else)) {
                  New.SizeofPower =
                      std::min(Then->SizeofPower, Else->SizeofPower);
                  New.Pointee = Then->Pointee == Else->Pointee ? Then->Pointee
                                                               : TypeRef();
                  New.Low = std::min(Then->Low, Else->Low);
                  New.High = std::max(Then->High, Else->High);
                }
                New.Overflow = {};
                New.Narrow = nullptr;
                New.Divided = nullptr;
                New.CountOf = {};
                New.Needs = Then->Needs == Else->Needs
                                ? Then->Needs
                                : Make.truth(Make.symbol({}, OnUnknown));
                New.Chosen = Arms > limits::Choices
                                 ? nullptr
                                 : keep(Choice{Guard, Then, Else, Arms});
              });
}

Value Memory::resolve(const Value &Pointer) {
  if (!Pointer->Chosen)
    return Pointer;
  const Value Whole = narrow(Pointer);
  if (!Whole->Chosen)
    return asPointer(Whole);
  const Term *Guard = Whole->Chosen->Guard;
  const Value Then = asPointer(resolve(Whole->Chosen->Then)),
              Else = asPointer(resolve(Whole->Chosen->Else));
  const auto Needs = [&](const Value &Arm) {
    return isMissing(Arm) ? Make.constant(0)
           : Arm->Needs   ? Arm->Needs
                          : Make.constant(1);
  };
  const Term *Either = nullptr;
  if (isMissing(Then) || isMissing(Else)) {
    // A pointer that is missing on one path is this one wherever it is used.
    Either = isMissing(Then) && !Else.isUndefined() ? Else.Is : Then.Is;
  } else if (Then.target() == Else.target()) {
    Either = Make.select(Guard, Then.Is, Else.Is);
  } else {
    loseSightOf(Then);
    loseSightOf(Else);
    const Space In =
        Then.target() && Else.target() && Then.target()->In == Else.target()->In
            ? Then.target()->In
            : Space::Unknown;
    if (IsTrace)
      return Make.unknown();
    const Object *&Known = StandIns[Whole.Is];
    if (!Known) {
      Object &Met = discover(In == Space::Placeholder ? Space::Unknown : In);
      Met.Created = In == Space::Unknown ? Place() : Then.target()->Created;
      Met.Pointer = lost("it points to one object or another");
      Initial[Met.Id]->alias({});
      Known = &Met;
    }
    Either = Make.base(*Known);
  }
  const Value &Example = isMissing(Then)   ? Else
                         : isMissing(Else) ? Then
                                           : Whole;
  return with(Value(Either, Example.From), [&](Provenance &New) {
    const Term *Present = Make.select(Guard, Needs(Then), Needs(Else));
    New.Needs = Present->isConstant() ? nullptr : Present;
    New.Chosen = nullptr;
    if (!New.Pointee)
      New.Pointee = Whole->Pointee;
  });
}

} // namespace cudalint::symbolic
