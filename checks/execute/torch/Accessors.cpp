// Tensor accessors, on both sides.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute::torch {

static void setPointers(Executor &X, const Value &Into,
                        llvm::ArrayRef<Value> Pointers) {
  for (const auto [Index, Each] : llvm::enumerate(Pointers))
    X.Memory.store(X.Memory.plus(Into, int64_t(Index) * PointerSize),
                   PointerSize, Each);
}

/// A TensorInfo begins with its data's address, and has a rank that may vary.
static Outcome makeInfo(Executor &X, const Invocation &Call) {
  const TypeRef Info = Call.Result;
  if (!Info.isRecord() || Info->Fields.empty() ||
      !Info.of(Info->Fields.front()).isPointer())
    return std::nullopt;
  const Argument &Self = Call.Arguments[0];
  X.Memory.fill(Call.Into, Info.size(),
                X.Memory.unseen("it comes from a tensor's shape"));
  setPointers(X, Call.Into,
              dataOf(X, tensorAt(X, Self.Is),
                     Info.of(Info->Fields.front()).pointee(), Self.Written));
  return Value();
}

Outcome makeAccessor(Executor &X, const Invocation &Call) {
  const api::AccessorLayout Is = api::accessorLayoutOf(Call.Result);
  if (!Is.Element)
    return makeInfo(X, Call);
  host::World &Memory = X.Memory;
  const Argument &Self = Call.Arguments[0];
  Tensor &Of = tensorAt(X, Self.Is);
  const int64_t Step = Is.Index.size();
  const Value Sizes = Is.IsPacked ? Memory.plus(Call.Into, PointerSize)
                                  : hold(X, {}, 2 * Is.Rank * Step),
              Strides = Memory.plus(Sizes, Is.Rank * Step);
  for (int64_t Axis = 0; Axis < Is.Rank; ++Axis) {
    Memory.store(Memory.plus(Sizes, Axis * Step), Step,
                 sizeOf(X, *Of.Shape, Memory.number(Axis)));
    Memory.store(Memory.plus(Strides, Axis * Step), Step,
                 strideOf(X, Of, Memory.number(Axis)));
  }
  const Value Data = dataOf(X, Of, Is.Element, Self.Written);
  if (Is.IsPacked)
    setPointers(X, Call.Into, Data);
  else
    setPointers(X, Call.Into, {Data, Sizes, Strides});
  return Value();
}

Outcome callAccessor(Executor &X, const Invocation &Call, Does What) {
  const Argument &Self = Call.Arguments[0];
  const api::AccessorLayout Is = api::accessorLayoutOf(classOf(Self));
  if (!Is.Element || (What != Does::Size && What != Does::Stride &&
                      What != Does::Data && What != Does::Slice))
    return std::nullopt;
  host::World &Memory = X.Memory;
  const auto PointerAt = [&](int64_t Index) {
    return Memory.asPointer(Memory.resolve(
        Memory.load(Memory.plus(Self.Is, Index * PointerSize), PointerSize)));
  };
  const int64_t Step = Is.Index.size();
  const Value Data = PointerAt(0),
              Sizes = Is.IsPacked ? Memory.plus(Self.Is, PointerSize)
                                  : PointerAt(1),
              Strides = Is.IsPacked ? Memory.plus(Sizes, Is.Rank * Step)
                                    : PointerAt(2);
  if (const Object *Region = Data.target(), *Holder = Self.Is.target();
      X.trace() && Region && Holder && !Region->Named)
    Region->Named = Holder->Parameter;
  if (What == Does::Data)
    return Data;
  const Value Index = Call.Arguments.back().Is;
  if (What != Does::Slice)
    return Memory.load(
        displace(X, What == Does::Size ? Sizes : Strides, Index, Is.Index),
        Is.Index);
  const Value Stride = Memory.load(Strides, Is.Index);
  if (!Index.isNumber() || !Stride.isNumber())
    return std::nullopt;
  const Value Start =
      displace(X, Data, X.Make.multiply(Stride.Is, Index.Is), Is.Element);
  if (Is.Rank == 1)
    return Start;
  setPointers(X, Call.Into,
              {Start, Memory.plus(Sizes, Step), Memory.plus(Strides, Step)});
  return Value();
}

} // namespace cudalint::execute::torch
