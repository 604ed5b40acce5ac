#include "checks/analysis/device/Trial.h"

using namespace clang;

namespace cudalint::device {

constexpr int64_t AllocationAlignment = 256;
constexpr unsigned MaxAtomDepth = 8, ValuesPerStep = 50;

Trial::Trial(const Program &Code, const LaunchRecord &Launch, Guess Tried)
    : Launch(Launch), Tried(Tried), In(Code.ast(), Run) {
  Started = bindGeometry();
  if (!Started)
    return;
  bindArguments();
  Executor(Code, Run).execute(*Launch.Kernel, Arguments);
}

const Term *Trial::translate(const Atom &Part, unsigned Depth) {
  Terms &Make = Run.Make;
  if (Part.Is == Atom::Unknown || Part.Is == Atom::Uninterpreted ||
      Depth > MaxAtomDepth)
    return Make.symbol();
  const Term *Left = translate(Part.Left, Depth + 1);
  const Term *Right = translate(Part.Right, Depth + 1);
  switch (Part.Is) {
  case Atom::Quotient:
    return Make.binary(Op::Div, Left, Right);
  case Atom::Remainder:
    return Make.binary(Op::Rem, Left, Right);
  case Atom::Minimum:
    return Make.minimum(Left, Right);
  case Atom::Maximum:
    return Make.maximum(Left, Right);
  case Atom::IsZero:
    return Make.negate(Make.truth(Left));
  default:
    return Make.binary(Op::Less, Make.constant(0), Left);
  }
}

const Term *Trial::translate(const Integer &Value, unsigned Depth) {
  if (const auto Found = Guessed.find(Value.hash()); Found != Guessed.end())
    return Found->second;
  const Term *Sum = Run.Make.constant(Value.offset());
  for (const Integer::Term &Each : Value.terms()) {
    const Term *Product = Run.Make.constant(Each.Factor);
    for (const auto &Part : Each.Atoms) {
      const Term *&Known = Atoms[Part->Id];
      Known = Known ? Known : translate(*Part, Depth);
      Product = Run.Make.multiply(Known, Product);
    }
    Sum = Run.Make.add(Sum, Product);
  }
  return Sum;
}

bool Trial::bindGeometry() {
  Geometry &Shape = Run.Shape;
  Shape.BlockIsGuessed = !Launch.knowsBlock();
  if (Tried.FreeSize)
    Atoms[*Launch.FreeSize] = Run.Make.constant(*Tried.FreeSize);
  int64_t Room = MaxBlockSize;
  for (const Integer &Extent : Launch.Block)
    Room /= std::max<int64_t>(Extent.constant().value_or(1), 1);
  for (const auto [Axis, Extent] : llvm::enumerate(Launch.Block)) {
    const Term *Known = translate(Extent);
    if (!Known->isConstant()) {
      Known = Run.Make.constant(std::min(Tried.Block[Axis], Room));
      Room /= std::max<int64_t>(Known->Bounds.Low, 1);
      Guessed[Extent.hash()] = Known;
      if (const Atom *Alone = Extent.atom())
        Atoms[Alone->Id] = Known;
    }
    if (!Known->Bounds.within({1, MaxBlockSize}))
      return false;
    Shape.Block[Axis] = Known->Bounds.Low;
  }
  if (Shape.threads() > MaxBlockSize)
    return false;

  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Term *Blocks = translate(Launch.Grid[Axis]);
    if (Blocks->isConstant() && !Blocks->Bounds.within({1, MaxGrid[Axis]}))
      return false;
    Shape.GridGrows |= mentions(
        Blocks, [](const Term *Each) { return Each->Kind == Op::Div; });
    Shape.Grid[Axis] = Run.Make.wrap(Blocks, 32, /*Signed=*/false);
  }
  const Term *Bytes = translate(Launch.SharedBytes);
  if (Bytes->isConstant() && Bytes->Bounds.within({0, INT32_MAX}))
    Shape.SharedBytes = Bytes->Bounds.Low;
  return true;
}

const Term *Trial::pointer(const PassedValue &Given) {
  const Term *Offset = translate(Given.Amount);
  Region *&Buffer = Buffers[Given.Buffer];
  // Unknown offsets into one buffer may be how its parts are kept apart.
  if (!Offset->isConstant() || Given.MayBeNull) {
    Region &Apart = Run.addRegion(Space::Global, Given.Name);
    Apart.Pointer = Run.Make.symbol();
    return Run.Make.base(Apart);
  }
  if (!Buffer) {
    Buffer = &Run.addRegion(Space::Global, Given.Name);
    Buffer->Shift = Offset->Bounds.Low;
    Buffer->Alignment = Given.BufferIsAligned ? AllocationAlignment : 1;
    const Term *Size =
        Given.BufferSize ? translate(*Given.BufferSize) : nullptr;
    if (Size && Size->isConstant() && Size->Bounds.within({1, INT64_MAX}))
      Buffer->Size = Size->Bounds.Low;
    if (Given.BufferIsAligned || Buffer->Size)
      Buffer->History.push_back({Given.Allocated, "allocated here"});
    else
      Buffer->Pointer = Run.Make.symbol();
  }
  if (!Offset->is(0) && !Buffer->History.empty())
    Buffer->History.push_back({Given.Written->getBeginLoc(),
                               "the pointer lies " +
                                   std::to_string(int64_t(Offset->Bounds.Low)) +
                                   " bytes into the allocation"});
  return Run.Make.add(Run.Make.base(*Buffer), Offset);
}

void Trial::bindArguments() {
  for (const PassedValue &Given : Launch.Passed) {
    const QualType Type = Given.Name->getType();
    const Term *Value = nullptr;
    if (Given.Kind == PassedValue::Pointer)
      Value = pointer(Given);
    else if (Given.Kind == PassedValue::HostFunction)
      Value = Run.Make.base(Run.addRegion(Space::Global, Given.Name));
    else if (Type->isBooleanType())
      Value = Run.Make.truth(translate(Given.Amount));
    else
      Value = Run.Make.wrap(translate(Given.Amount), Given.Size * CHAR_BIT,
                            Type->isSignedIntegerOrEnumerationType());
    Arguments.push_back({Given.Parameter, Given.Offset, Given.Size, Value});
  }
}

bool Trial::isPossible() {
  if (!Started || !(Run.Shape.BlockIsGuessed || Tried.FreeSize))
    return Started;
  return llvm::none_of(Run.Events, [&](const Event &Each) {
    const Thread Last{&In.block(), Run.Shape.threads() - 1};
    return Each.Kind == Event::Trap &&
           Assumptions(HasWork).takes(Last, Each.When);
  });
}

uint64_t Trial::cost() const { return Run.Steps + In.work() / ValuesPerStep; }

std::vector<Fact> Trial::facts() {
  findOverruns(In);
  llvm::erase_if(In.Found, [&](Fact &Each) {
    auto &Found = std::get<Overrun>(Each);
    Found.SharedWritten = Launch.SharedWritten;
    Found.IsExample = Tried.FreeSize || (Run.Shape.BlockIsGuessed &&
                                         !Launch.SharedBytes.constant() &&
                                         Found.In == Overrun::DynamicShared);
    return !isCertain(Found);
  });
  if (!Tried.FreeSize) {
    findHostCodeCalls();
    findPlainGridSync();
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      findShortfall(Axis);
    for (const auto Find :
         {findAxisMixups, findDivergence, findMaskFaults, findMisalignments,
          findNarrowProducts, findSharedOverlaps, findDataConflicts,
          findConflicts, findUnwrittenReads, findInclusiveGuards})
      Find(In);
  }
  return std::move(In.Found);
}

} // namespace cudalint::device
