#include "checks/device/LaunchRecord.h"
#include "checks/Limits.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::device {

namespace {

void describePointer(PassedValue &Slot, const Value &Is,
                     const host::Launch &Launched, host::World &Memory) {
  const Object &Buffer = *Is.target();
  Slot.Buffer = &Buffer;
  Slot.Kind = Buffer.Is == Object::Code ? PassedValue::HostFunction
                                        : PassedValue::Pointer;
  Slot.MayBeNull = Is->Needs;
  if (const Value Table = Memory.read(Is, PointerSize);
      Table.target() && Table.target()->In == Space::Host &&
      Table.target()->Global && Table.target()->Global->IsVirtualTable)
    Slot.HostBuilt = Table->Origin.At;
  if (Buffer.Is == Object::Acquired) {
    Slot.BufferIsAligned = !Launched.FromDevice;
    Slot.BufferSize = Buffer.size();
  }
}

/// Is is the value of a scalar, and the address of a struct.
void pass(LaunchRecord &Record, const host::Launch &Launched,
          host::World &Memory, PassedValue Slot, Value Is) {
  const TypeRef Type = Slot.Named.Type;
  if (Type.isReference() || Record.Passed.size() >= limits::PassedValues)
    return;
  if (Type.isRecord() && !Type->IsUnion && Is.target())
    for (const ir::Field &Each : Type->Fields) {
      const TypeRef Inner = Type.of(Each);
      PassedValue Part = Slot;
      Part.Offset += Each.Offset;
      // The parts of a library's class, such as an accessor, go by its name.
      Part.Named = {Type->IsSystem && !Type->Scope.empty() ? Slot.Named.Name
                                                           : Each.Name,
                    {},
                    Inner};
      const Value Address = Memory.plus(Is, Each.Offset);
      if (Inner.isAggregate() || (Inner.isScalar() && !Each.Bits))
        pass(Record, Launched, Memory, Part,
             Inner.isAggregate() ? Address : Memory.load(Address, Inner));
    }
  if (Type.isArray() && Type.pointee().isInteger() &&
      Type->Count <= limits::Elements)
    for (int64_t Offset = 0; Offset < Type.size();
         Offset += Type.pointee().size()) {
      PassedValue Part = Slot;
      Part.Offset += Offset;
      Part.Named.Type = Type.pointee();
      pass(Record, Launched, Memory, Part,
           Memory.load(Memory.plus(Is, Offset), Type.pointee()));
    }
  if (Type.isPointer()) {
    Is = Memory.resolve(Is);
    const Object *Target = Is.target();
    if (!Is.isNull() &&
        (!Target || (Target->Is == Object::Code &&
                     (Target->In != Space::Host || Launched.FromDevice))))
      return;
    if (Target)
      describePointer(Slot, Is, Launched, Memory);
  } else if (!Type.isInteger() || !Is.isNumber()) {
    return;
  }
  Slot.Amount = Memory.Make.offset(Is.Is);
  Slot.Origin = Is->Origin.At;
  Record.Passed.push_back(Slot);
}

/// A switch over block sizes, or a test for a single block, fixes an extent.
const Term *pinned(const Term *Extent, const host::World &Memory) {
  for (int64_t Size = 1; Size <= MaxBlockSize && !Extent->isConstant();
       Size *= 2)
    if (const Term *Known = Memory.Make.constant(Size);
        Memory.decide(Memory.Make.binary(Op::Equal, Extent, Known)) == true)
      return Known;
  return Extent;
}

const Term *freeSize(const LaunchRecord &Record, const host::World &Memory) {
  llvm::SmallVector<const Term *, 2> Inputs;
  for (const Term *Size :
       {Record.SharedBytes, Record.Grid[0], Record.Grid[1], Record.Grid[2]})
    walk(Size, [&](const Term *Each) {
      if (!Each->isFixed() && !Each->left() &&
          !llvm::is_contained(Inputs, Each))
        Inputs.push_back(Each);
      return true;
    });
  const auto IsRuledOut = [&](int64_t Size) {
    return Memory.decide(Memory.Make.binary(
               Op::Equal, Inputs[0], Memory.Make.constant(Size))) == false;
  };
  return Inputs.size() == 1 && Inputs[0]->Kind == Op::Symbol &&
                 !IsRuledOut(SizeGuesses[0])
             ? Inputs[0]
             : nullptr;
}

std::optional<std::string> extents(const std::array<const Term *, 3> &Along) {
  Dim Known{};
  for (const auto [Extent, Each] : llvm::zip(Known, Along)) {
    if (!Each->isConstant())
      return std::nullopt;
    Extent = Each->Bounds.Low;
  }
  return spell(Known);
}

} // namespace

std::string spell(const Dim &Extents) {
  llvm::ArrayRef<int64_t> Shown = Extents;
  while (Shown.size() > 1 && Shown.back() == 1)
    Shown = Shown.drop_back();
  return llvm::formatv("{0:$[ x ]}", llvm::iterator_range(Shown));
}

std::vector<Note> callersOf(const Place &At) {
  std::vector<Note> Notes;
  for (const CallSite *Each = At.Within; Each; Each = Each->Caller)
    if (Each->At && Each->Callee->Kind != ir::FunctionKind::Callback &&
        !Each->isMacrosLambda())
      Notes.push_back(
          {Each->At, (Each->isLambda() ? "the lambda"
                                       : "'" + Each->Callee->Is.Name + "'") +
                         " is called here"});
  return Notes;
}

int64_t staticSharedBytes(FunctionRef Kernel) {
  llvm::DenseSet<uint32_t> Counted;
  int64_t Total = 0;
  for (const ir::Instruction &I : Kernel->Instructions)
    for (const ir::Operand &Each : I.Operands)
      if (Each.Kind == ir::OperandKind::Global &&
          Counted.insert(Each.Index).second)
        if (const ir::Global &Named = Kernel.In->Globals[Each.Index];
            Named.Space == ir::MemorySpace::Shared && Named.IsDefined)
          Total += (*Kernel.In)[Named.Type].Size;
  return Total;
}

LaunchRecord LaunchRecord::shapeOf(const host::Launch &Launched,
                                   const host::World &Memory) {
  LaunchRecord Record{Launched.Kernel, Launched.At, Launched.SharedWritten};
  Record.SharedBytes = Launched.SharedBytes.Is;
  Record.Cooperative = Launched.Cooperative;
  Record.Cluster = Launched.Cluster;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Record.Grid[Axis] = pinned(Launched.Grid[Axis].Is, Memory);
    Record.Block[Axis] = pinned(Launched.Block[Axis].Is, Memory);
    Record.Divisions[Axis] = Launched.Grid[Axis]->Divided;
    Record.WasTested[Axis] = Record.Divisions[Axis] &&
                             Memory.wasTested(Record.Divisions[Axis]->Dividend);
  }
  // A switch over block sizes may have cases that the computation never gives.
  if (const Term *Computed = Launched.Block[0].Is;
      Computed != Record.Block[0] && Record.SharedBytes->isConstant() &&
      !Record.SharedBytes->is(0) &&
      !isInput(Computed->Kind == Op::Wrap ? Computed->left() : Computed))
    Record.SharedBytes = Memory.Make.symbol({}, OnUnknown);
  for (const host::Argument &Each : Launched.Arguments)
    if (Each.Is.isNumber())
      Record.Passed.push_back({.Amount = Each.Is.Is});
  Record.Host = &Memory;
  Record.Taken = Memory.Now.Taken;
  return Record;
}

LaunchRecord LaunchRecord::of(const host::Launch &Launched,
                              host::World &Memory) {
  LaunchRecord Record = shapeOf(Launched, Memory);
  Record.Passed.clear();
  for (const Object *Each : Memory.FilledConstants)
    for (const Cell &Held : Memory.storage(*Each).Bytes.cells())
      if (const Value Now = Memory.read(Memory.pointer(*Each), Held.Where.Size,
                                        Held.Where.Low);
          Held.isExact() && Now.isNumber() && !Now.Is->has(Lost) &&
          Record.Constants.size() < limits::PassedValues)
        Record.Constants.push_back(
            {Each->Global, Held.Where.Low, Held.Where.Size, Now.Is});
  Record.FreeSize = freeSize(Record, Memory);
  const FunctionRef Kernel = Launched.Kernel;
  if (Launched.Arguments.size() == Kernel->ParameterCount)
    for (const auto [Index, Each] : llvm::enumerate(Launched.Arguments)) {
      const ir::Local &Parameter = Kernel->Locals[Index];
      pass(Record, Launched, Memory,
           {.Parameter = unsigned(Index),
            .Named = {Parameter.Name,
                      {Kernel.In, Parameter.Span},
                      {*Kernel.In, Parameter.Type}},
            .Written = Each.Written},
           Each.Is);
    }
  return Record;
}

LaunchRecord LaunchRecord::unknown(FunctionRef Kernel, Terms &Make) {
  LaunchRecord Record{Kernel};
  Record.SharedBytes = Make.symbol();
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Record.Grid[Axis] = Make.symbol();
    Record.Block[Axis] = Kernel->BlockSize[0]
                             ? Make.constant(Kernel->BlockSize[Axis])
                             : Make.symbol();
  }
  if (Kernel->ClusterSize[0])
    Record.Cluster = Kernel->ClusterSize;
  return Record;
}

bool LaunchRecord::knowsBlock() const {
  return llvm::all_of(Block,
                      [](const Term *Each) { return Each->isConstant(); });
}

uint64_t LaunchRecord::signature() const {
  // Unknowns and buffers are named anew in each context, so they count only by
  // the order in which they appear.
  llvm::SmallVector<Number> Names;
  const auto Ordinal = [&](Number Name) -> Number {
    if (!llvm::is_contained(Names, Name))
      Names.push_back(Name);
    return llvm::find(Names, Name) - Names.begin();
  };
  Number Hash = scramble(reinterpret_cast<uintptr_t>(keyOf(At.At)),
                         reinterpret_cast<uintptr_t>(Kernel.Is));
  const auto Add = [&](const Polynomial &Each) {
    Hash = scramble(scramble(Hash, Each.offset()),
                    Each.constant()
                        ? -1
                        : Ordinal(minus(Each.fingerprint(), Each.offset())));
  };
  llvm::for_each(Grid, Add);
  llvm::for_each(Block, Add);
  Add(SharedBytes);
  for (const int64_t Each : Cluster.value_or(Dim{}))
    Add(Each);
  for (const ConstantValue &Each : Constants)
    Add(Each.Amount);
  for (const PassedValue &Each : Passed) {
    Add(Each.Amount);
    Add(Each.BufferSize ? Polynomial(Each.BufferSize) : -1);
    Hash = scramble(scramble(Hash, Ordinal(Each.Buffer ? Each.Buffer->Id : -1)),
                    Each.Parameter * 8 + Each.Kind * 2 + bool(Each.HostBuilt));
  }
  return Hash;
}

std::vector<Note> LaunchRecord::notes() const {
  if (!At)
    return {};
  std::string Text = "launched here";
  if (const auto Threads = extents(Block)) {
    const auto Blocks = extents(Grid);
    Text += " with " + (Blocks ? *Blocks + " " : "") +
            (Blocks == "1" ? "block" : "blocks") + " of " + *Threads +
            (Threads == "1" ? " thread" : " threads");
  }
  std::vector<Note> All{{At.At, Text}};
  llvm::append_range(All, callersOf(At));
  return All;
}

} // namespace cudalint::device
