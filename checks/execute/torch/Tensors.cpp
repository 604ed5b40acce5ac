// Tensors and their storages: how they are found, made, kept and freed. A
// variable holds the address of a handle, which leads to the data and to the
// count of its owners, so that both escape with the variable.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute::torch {

static const Term *unknownFact(Executor &X) {
  return X.Memory.unseen("it is a property of a tensor that is not followed");
}

static Tensor &add(Executor &X, Tensor Made, bool IsOnEveryPath) {
  host::World &Memory = X.Memory;
  const Object &Handle =
      IsOnEveryPath
          ? Memory.discover()
          : Memory.create(Object::Temporary, Space::Host, Memory.number(1));
  const Value Address = Memory.pointer(Handle);
  Memory.store(Address, PointerSize, Memory.pointer(*Made.Storage->Data));
  Memory.store(Memory.plus(Address, PointerSize), PointerSize,
               Memory.pointer(*Made.Storage->Owners));
  if (IsOnEveryPath)
    Memory.settle(Handle);
  Made.Handle = &Handle;
  Tensor &Kept = Memory.Torch.Tensors.emplace_back(std::move(Made));
  Memory.Torch.ByHandle[Address.Is] = &Kept;
  return Kept;
}

static TensorStorage &addStorage(Executor &X, Object &Data,
                                 const Object &Owners, Placement Lies) {
  for (const Term **Each : {&Lies.Device, &Lies.Index, &Lies.Dtype})
    if (!*Each)
      *Each = unknownFact(X);
  Data.Device.Ordinal = Lies.Index;
  TensorStorage &Made =
      X.Memory.Torch.Storages.emplace_back(TensorStorage{&Data, &Owners, Lies});
  X.Memory.Torch.ByData[&Data] = &Made;
  return Made;
}

Tensor &foreignTensor(Executor &X, Placement Lies) {
  Object &Data = X.Memory.discover();
  Data.Pointer = X.Memory.unseen("it is the address of a tensor's data");
  return add(X,
             {&addStorage(X, Data, X.Memory.discover(), Lies), &unknownShape(X),
              X.Make.truth(unknownFact(X)), X.Make.truth(unknownFact(X)),
              X.Make.constant(0)},
             /*IsOnEveryPath=*/true);
}

/// The caching allocator gives out first what has just been given back.
static void reuseFreedBlocks(Executor &X) {
  for (const TensorStorage &Each : X.Memory.Torch.Storages)
    if (const host::Status &Own = X.Memory.recorded(*Each.Data);
        Own.Discarded && !Own.Reused)
      X.Memory.changeStatus(*Each.Data).Reused = X.Memory.here();
}

Tensor &newTensor(Executor &X, const Placement &Lies, TensorShape &Shape,
                  const Term *Elements) {
  static const api::Function Allocator{
      .Name = "PyTorch", .Does = api::Action::Acquire, .IsBorrowed = true};
  host::World &Memory = X.Memory;
  if (!Lies.Device || !Lies.Device->is(api::TorchCpu))
    reuseFreedBlocks(X);
  const Value Garbage = Memory.unseen("the host has not written it");
  Object &Data =
      Memory.create(Object::Acquired, Space::Unknown, Memory.madeHere(Garbage));
  Data.Allocator = &Allocator;
  Data.SizeIsTyped = true;
  Memory.changeStatus(Data);
  Memory.Blank[&Data] = Garbage.Is;
  TensorStorage &Storage = addStorage(
      X, Data, Memory.create(Object::Temporary, Space::Host, Memory.number(0)),
      Lies);
  Storage.Elements = Elements;
  Storage.Stream = Memory.queueOf(currentStream(X));
  const Term *True = X.Make.constant(1);
  return add(X,
             {&Storage, &Shape,
              Lies.IsPlain ? True : X.Make.truth(unknownFact(X)), True,
              X.Make.constant(0)},
             /*IsOnEveryPath=*/false);
}

Tensor &viewOf(Executor &X, const Tensor &Base) {
  Tensor View = Base;
  View.Strides.clear();
  return add(X, std::move(View), /*IsOnEveryPath=*/false);
}

void letEscape(Executor &X, const Tensor &Given) {
  X.Memory.escape(X.Memory.pointer(*Given.Storage->Data));
  X.Memory.escape(X.Memory.pointer(*Given.Storage->Owners));
}

bool hasEscaped(const Executor &X, const Tensor &Given) {
  return X.Memory.storage(*Given.Storage->Owners).Escaped;
}

static Tensor &recordOf(Executor &X, const Value &Handle);

/// One tensor that stands for two, on the paths that have joined.
static Tensor &either(Executor &X, const Choice &Between) {
  const auto Select = [&](const Term *Then, const Term *Else) {
    return X.Make.select(Between.Guard, Then, Else);
  };
  const Tensor &A = recordOf(X, Between.Then), &B = recordOf(X, Between.Else);
  Tensor Both = A.Defined->is(0) ? B : A;
  Both.Defined = Select(A.Defined, B.Defined);
  if (!A.Defined->is(0) && !B.Defined->is(0)) {
    Both.Contiguous = Select(A.Contiguous, B.Contiguous);
    Both.Offset = Select(A.Offset, B.Offset);
    Both.Strides.clear();
    if (A.Shape != B.Shape)
      Both.Shape = &unknownShape(X);
    if (A.Storage != B.Storage) {
      const Placement &First = A.Storage->Lies, &Second = B.Storage->Lies;
      Both.Storage = foreignTensor(X, {Select(First.Device, Second.Device),
                                       Select(First.Index, Second.Index),
                                       Select(First.Dtype, Second.Dtype)})
                         .Storage;
      for (const Tensor *Each : {&A, &B}) {
        letEscape(X, *Each);
        X.Memory.Blank.erase(Each->Storage->Data);
      }
    }
  }
  return add(X, std::move(Both), /*IsOnEveryPath=*/true);
}

static Tensor &recordOf(Executor &X, const Value &Handle) {
  const Value Known = X.Memory.narrow(Handle);
  if (!Known)
    return foreignTensor(X);
  if (Tensor *Found = X.Memory.Torch.ByHandle.lookup(Known.Is);
      Found && (!Known->Chosen || !Known.target()))
    return *Found;
  Tensor &Made = Known->Chosen ? either(X, *Known->Chosen) : foreignTensor(X);
  if (Known.isNull())
    Made.Defined = X.Make.constant(0);
  if (!Known.target())
    X.Memory.Torch.ByHandle[Known.Is] = &Made;
  return Made;
}

Tensor &tensorAt(Executor &X, const Value &Address) {
  Tensor &Found =
      recordOf(X, X.Memory.load(X.Memory.resolve(Address), PointerSize));
  // Whoever has had it may have checked it, or resized it.
  if (hasEscaped(X, Found)) {
    Found.Storage->LayoutAsked = Found.Storage->AddressAsked = true;
    Found.Storage->Elements = nullptr;
    markChecked(X, *Found.Shape);
  }
  return Found;
}

/// The count afterwards, if it is known.
static std::optional<int64_t> changeOwners(Executor &X, const Tensor &Kept,
                                           int Change) {
  const Value Count = X.Memory.pointer(*Kept.Storage->Owners);
  const Value Before = X.Memory.read(Count, PointerSize);
  if (!Before.isNumber() || Before.Is->has(OnUnseen | Lost))
    return std::nullopt;
  const Value After = X.Make.add(Before.Is, Change);
  X.Memory.store(Count, PointerSize, After);
  return After.constant();
}

void keepAt(Executor &X, const Value &Address, const Tensor &Kept) {
  changeOwners(X, Kept, 1);
  X.Memory.store(Address, PointerSize,
                 Kept.Defined->is(0) ? X.Memory.number(0)
                                     : X.Memory.pointer(*Kept.Handle));
}

static void drop(Executor &X, const Tensor &Old) {
  const TensorStorage &Storage = *Old.Storage;
  if (changeOwners(X, Old, -1) != 0)
    return;
  X.Memory.changeStatus(*Storage.Data).Discarded = X.Memory.here();
  // What an exception leaves undone is no fault.
  const Scope::Kind Within = X.Top ? X.Top->Innermost->Is : Scope::Function;
  if (Within != Scope::Unwinding && Within != Scope::Doomed)
    X.Memory.tell(&host::Observer::onTensor,
                  {TensorEvent::Freed, Storage, Storage.Stream});
}

void use(Executor &X, const Tensor &Used, TensorEvent::Kind How,
         Expression Written) {
  host::World &Memory = X.Memory;
  Object &Data = *Used.Storage->Data;
  const host::Queue Current = Memory.queueOf(currentStream(X));
  Memory.tell(&host::Observer::onTensor,
              {How, *Used.Storage, Current, Written});
  X.Now.Queued.advance(Current);
  if (How == TensorEvent::Read)
    return;
  Memory.Blank.erase(&Data);
  Memory.fill(Memory.pointer(Data), Unbounded,
              Memory.unseen("PyTorch has written it"));
  Memory.enqueue({.On = &Data,
                  .Bytes = {{}, std::nullopt, true},
                  .Writes = true,
                  .By = host::Agent::Runtime,
                  .At = Memory.here(),
                  .Stream = Current});
}

Outcome callLifetime(Executor &X, const Invocation &Call, Does What) {
  const Value Self = Call.Arguments[0].Is;
  if (What == Does::Destroy) {
    drop(X, tensorAt(X, Self));
    return Value();
  }
  if (Call.Arguments.size() == 1) {
    X.Memory.store(Self, PointerSize, X.Memory.number(0));
    return Self;
  }
  if (Call.Arguments.size() != 2 || !is(Call.Arguments[1], TorchClass::Tensor))
    return std::nullopt;
  // To assign to a temporary, as in x[0] = y, is to copy the data.
  const Object *Target = Self.target();
  if (What == Does::Assign && Target && Target->Is == Object::Temporary)
    return std::nullopt;
  const Tensor *Old = What == Does::Assign ? &tensorAt(X, Self) : nullptr;
  const Argument &From = Call.Arguments[1];
  const Tensor &New = tensorAt(X, From.Is);
  keepAt(X, Self, New);
  if (Old)
    drop(X, *Old);
  if (From.Type.isReference() && !From.Type->PointsToConst &&
      From.Is.Is != Self.Is) {
    changeOwners(X, New, -1);
    X.Memory.store(From.Is, PointerSize, X.Memory.number(0));
  }
  return Self;
}

} // namespace cudalint::execute::torch
