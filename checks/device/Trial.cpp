#include "checks/device/Trial.h"
#include "checks/device/Cut.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::device {

constexpr int64_t AllocationAlignment = 256;

Trial::Trial(Tracer &Executor, const LaunchRecord &Launch, Guess Tried)
    : Launch(Launch), Tried(std::move(Tried)), Run(Executor.Observers) {
  Started = bindGeometry();
  if (!Started)
    return;
  bindArguments();
  Executor.trace(Launch.Kernel, Arguments, Run);
}

const Term *Trial::translate(const Term *OfHost) {
  return Make.rebuild(
      OfHost, Translated, [&](const Term *Part) -> const Term * {
        if (const auto Found = Guessed.find(Part->Fingerprint);
            Found != Guessed.end() && !Part->isFixed() &&
            (Tried.Inputs.empty() || !Part->left()))
          return Found->second;
        if (Part->isFixed() || (Part->has(OnFailure) && !Part->left()))
          return Make.constant(Part->Bounds.Low);
        // To a kernel, whatever the host does not know is a parameter.
        const bool IsArithmetic =
            Part->Kind >= Op::Add && Part->Kind <= Op::Offset;
        return IsArithmetic
                   ? nullptr
                   : Make.symbol(Part->isBoolean() ? Part->Bounds : Range());
      });
}

bool Trial::bindGeometry() {
  Geometry &Shape = Run.Shape;
  for (const auto &[Leaf, Value] : Tried.Inputs)
    Guessed[Leaf->Fingerprint] = Make.constant(Value);
  Shape.BlockIsGuessed = !llvm::all_of(Launch.Block, [&](const Term *Each) {
    return translate(Each)->isConstant();
  });
  Shape.Cluster = Launch.Cluster;
  Shape.HasChosenInputs = !Tried.Inputs.empty();
  if (Shape.BlockIsGuessed && Shape.HasChosenInputs)
    return false;
  Translated.clear();
  if (Tried.FreeSize)
    Guessed[Launch.FreeSize->Fingerprint] = Make.constant(*Tried.FreeSize);
  int64_t Room = std::min<int64_t>(
      Launch.Kernel->MaxThreads ? Launch.Kernel->MaxThreads : MaxBlockSize,
      MaxBlockSize);
  for (const Term *Extent : Launch.Block)
    Room /= Extent->isConstant() ? std::max<int64_t>(Extent->Bounds.Low, 1) : 1;
  for (const auto [Axis, Extent] : llvm::enumerate(Launch.Block)) {
    const Term *Known = translate(Extent);
    if (!Known->isConstant()) {
      Known = Make.constant(std::min(Tried.Block[Axis], Room));
      Room /= std::max<int64_t>(Known->Bounds.Low, 1);
      // The other extents and the arguments may be made from the same number.
      const int64_t Extra = Polynomial(Extent).offset();
      Guessed[Extent->Fingerprint] = Known;
      Guessed[minus(Extent->Fingerprint, Extra)] = Make.add(Known, -Extra);
      Translated.clear();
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
    Shape.Grid[Axis] = Make.wrap(Blocks, 32, /*Signed=*/false);
  }
  Shape.MayOverhang = !Shape.gridIsKnown() && !testsRemainder(Launch.Taken) &&
                      llvm::none_of(Launch.Divisions, [](const Division *Each) {
                        return Each && Polynomial(Each->Dividend).offset() == 0;
                      });
  const Term *Bytes = translate(Launch.SharedBytes);
  if (Bytes->isConstant() && Bytes->Bounds.within({0, INT32_MAX}))
    Shape.SharedBytes = Bytes->Bounds.Low;
  return true;
}

Object &Trial::region(const PassedValue &Given) {
  Object &Added = Run.Memory.discover(Space::Device);
  Added.Named = Given.Named;
  return Added;
}

const Term *Trial::pointer(const PassedValue &Given) {
  const Term *Offset = translate(Given.Amount);
  // Unknown offsets into one buffer may be how its parts are kept apart.
  if (!Offset->isConstant() || Given.MayBeNull) {
    Object &Apart = region(Given);
    Apart.Pointer = Make.symbol();
    return Make.base(Apart);
  }
  Object *&Buffer = Buffers[Given.Buffer];
  if (!Buffer) {
    Buffer = &region(Given);
    Buffer->Created = Given.Buffer->Created;
    Buffer->Shift = Offset->Bounds.Low;
    Buffer->Alignment = Given.BufferIsAligned ? AllocationAlignment : 1;
    const Term *Size = Given.BufferSize ? translate(Given.BufferSize) : nullptr;
    if (Size && Size->isConstant() && Size->Bounds.within({1, INT64_MAX}))
      Buffer->Size = Size;
    if (Given.BufferIsAligned || Buffer->Size)
      Buffer->History.push_back({Buffer->Created.At, "allocated here"});
    else
      Buffer->Pointer = Make.symbol();
  }
  if (!Offset->is(0) && !Buffer->History.empty()) {
    const int64_t Bytes = Offset->Bounds.Low,
                  Element = Given.Named.Type.pointee().size();
    const bool IsWhole = Element > 1 && Bytes % Element == 0;
    Buffer->History.push_back(
        {Given.Written,
         llvm::formatv("this points to {0} {1} of the allocation",
                       IsWhole ? "element" : "byte",
                       IsWhole ? Bytes / Element : Bytes)});
  }
  return Make.add(Make.base(*Buffer), Offset);
}

void Trial::bindArguments() {
  for (const ConstantValue &Each : Launch.Constants)
    Run.Constants.push_back(
        {Each.Variable, Each.Offset, Each.Size, translate(Each.Amount)});
  for (const PassedValue &Given : Launch.Passed) {
    const Term *Value = nullptr;
    if (Given.Kind == PassedValue::Pointer)
      Value = pointer(Given);
    else if (Given.Kind == PassedValue::HostFunction)
      Value = Make.base(region(Given));
    else
      Value = Run.Memory.fit(translate(Given.Amount), Given.Named.Type);
    Arguments.push_back(
        {Given.Parameter, Given.Offset, Given.Named.Type.size(), Value});
  }
}

bool Trial::isPossible() {
  if (!Started ||
      !(Run.Shape.BlockIsGuessed || Tried.FreeSize || !Tried.Inputs.empty()))
    return Started;
  return llvm::none_of(Run.Events, [&](const Event &Each) {
    const Thread Last{&In.block(), Run.Shape.threads() - 1};
    return Each.Kind == Event::Trap &&
           (Assumptions(HasWork).takes(Last, Each.When) ||
            (!Tried.Inputs.empty() &&
             Assumptions(HasWork).takes({&In.block(), 0}, Each.When)));
  });
}

uint64_t Trial::cost() const {
  return Run.Steps + In.work() / limits::WorkPerStep;
}

/// Finds what the launch calls the buffer of an overrun, and its length.
static void nameBuffer(Overrun &Found, llvm::ArrayRef<PassedValue> Passed) {
  const auto *Buffer = llvm::find_if(Passed, [&](const PassedValue &Each) {
    return Each.Buffer == Found.OfHost;
  });
  if (Buffer == Passed.end() || !Buffer->BufferSize)
    return;
  Found.Argument = Buffer->Written;
  const auto IsLength = [&](const PassedValue &Each) {
    return Each.Kind == PassedValue::Number &&
           Polynomial(Each.Amount) * Buffer->Named.Type.pointee().size() ==
               Polynomial(Buffer->BufferSize) - Found.Shift;
  };
  if (llvm::count_if(Passed, IsLength) == 1)
    Found.Bound = llvm::find_if(Passed, IsLength)->Named.Name;
}

std::vector<Fact> Trial::facts() {
  findOverruns(In);
  llvm::erase_if(In.Found, [&](Fact &Each) {
    auto &Found = std::get<Overrun>(Each);
    Found.SharedWritten = Launch.SharedWritten;
    for (const auto &[OfHost, Own] : Buffers)
      if (Own == Found.OfHost)
        Found.OfHost = OfHost;
    nameBuffer(Found, Launch.Passed);
    Found.IsExample = Tried.FreeSize || (Run.Shape.BlockIsGuessed &&
                                         !Launch.SharedBytes->isConstant() &&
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
          findConflicts, findUnwrittenReads, findInclusiveGuards,
          findDroppedElements, findHandoffFaults, findPeerFaults,
          findBrokenContracts})
      Find(In);
  }
  return std::move(In.Found);
}

} // namespace cudalint::device
