// Conversions between numbers and pointers.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

/// Code that takes a void * often tests a tag to learn its type. If the tag is
/// not followed, the branches for the other types are not really taken.
static bool isCastForOtherTag(Executor &X, TypeRef Held, TypeRef Wanted) {
  const auto IsNumber = [](TypeRef Type) {
    return (Type.isInteger() || Type.isFloat()) && !Type.isChar();
  };
  if (!IsNumber(Held) || !IsNumber(Wanted) || Held.size() == Wanted.size())
    return false;
  for (const Path *Link = X.Now.Taken; Link; Link = Link->Parent)
    if (Link->Why == Path::Branch && Link->Condition->Kind == Op::Equal &&
        Link->Condition->has(OnUnknown | OnUnseen))
      return true;
  return false;
}

bool holdsPointer(const Value &Whole) {
  bool Found = false;
  forEachArm(Whole,
             [&](const Value &Arm) { Found |= Arm.target() != nullptr; });
  return Found;
}

static Value convertPointer(Executor &X, const Value &Pointer, TypeRef From,
                            TypeRef To) {
  const TypeRef Pointee = To.pointee().element();
  if (X.trace() && Pointer.target() && Pointer.target()->isShared())
    return Pointer;
  if (!From.isPointer())
    return X.Memory.typed(
        X.trace() ? X.Make.unknown()
        : Pointer.isNumber() && !Pointer.constant() && !holdsPointer(Pointer) &&
                !Pointer.Is->has(Lost) && Pointer.Is->Kind != Op::Wrap
            ? X.Memory.lost("it is made from an integer")
            : Pointer,
        To);
  if (!X.Device && From.pointee().is(ir::TypeKind::Void) &&
      isCastForOtherTag(X, Pointer->Pointee, Pointee)) {
    X.Memory.escape(Pointer);
    return X.Memory.typed(
        X.Memory.lost("a tag that is not followed gives its type"), To);
  }
  if (X.trace() || !Pointee ||
      !(From.pointee().isArray() || !Pointer->Pointee ||
        Pointer->Pointee.isChar()))
    return Pointer;
  return X.Memory.with(Pointer,
                       [&](Provenance &New) { New.Pointee = Pointee; });
}

Value convert(Executor &X, const Instruction &I) {
  const TypeRef From = X.type(I.Operands[0].Type), To = X.type(I.Type);
  Value Given = valueOf(X, I.Operands[0]);
  if (To.isPointer())
    return convertPointer(X, Given, From, To);
  if (From.isFloat() && To.isFloat())
    return Given;
  if (X.Device && (From.isFloat() || To.isFloat()))
    return X.Memory.typed(X.Make.apply(To.isFloat() ? device::IntegerToFloat
                                                    : device::FloatToInteger,
                                       Given.Is),
                          To);
  Given = usable(X, Given, From);
  if (const Object *In = Given.target();
      In && In->isShared() && To.isInteger() && To.size() >= 4) {
    In->EverEscaped = true;
    return Given;
  }
  // As for a tensor map among a kernel's parameters, which PTX only reads.
  if (Given.target() && X.trace() && !From->PointsToConst)
    clobber(X, Given, /*ForGood=*/true);
  else if (Given.target() && !X.trace() && To.isInteger())
    return Given;
  if (To.isFloat()     ? !Given.isNumber()
      : From.isFloat() ? !Given.isRatio()
                       : !Given.isNumber())
    return X.Memory.typed(
        X.Memory.lost("the value that is converted is not followed"), To);
  if (To.size() == PointerSize)
    noteWidening(X, X.written(I.Operands[0]), Given.Is, PointerSize);

  const Term *Dividend = From.isFloat() ? Given.Is->left() : Given.Is,
             *Divisor = From.isFloat() ? Given.Is->right() : X.Make.constant(1);
  const Term *Exact =
      Divisor->is(1) ? Dividend : quotient(X, Dividend, Divisor);
  const Term *Reduced =
      To.isFloat() ? X.Make.ratio(Dividend, Divisor) : X.Memory.fit(Exact, To);
  if (Reduced == Given.Is || X.trace())
    return {Reduced, Reduced == Given.Is ? Given.From : &NoProvenance};
  return X.Memory.with({Reduced, Given.From}, [&](Provenance &New) {
    New.Chosen = nullptr;
    if (!Divisor->is(1))
      New.Divided = X.Memory.keep(Division{X.Memory.At, Dividend, Divisor});
    if (To.isInteger() && To.size() == 4 && From.size() > 4 &&
        Given->SizeofPower > 0 && Exact->has(OnParameter))
      New.Narrow =
          X.Memory.keep(NarrowResult{X.Memory.At, Exact, To->IsSigned});
    if (To.isInteger() && To.size() == 4 && From.isInteger() &&
        From.size() > 4 && !(I.Flags & Instruction::Explicit))
      New.Truncated =
          X.Memory.keep(NarrowResult{X.Memory.At, Exact, To->IsSigned});
    if (To.isInteger() && overflows(Exact, Reduced, To))
      New.Overflow = X.Memory.At;
  });
}

} // namespace cudalint::execute
