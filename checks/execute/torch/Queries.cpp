// The methods that ask a tensor something.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute::torch {

static const Term *elementSize(Executor &X, const TensorStorage &Of) {
  const api::Dtype *Known = X.Memory.dtypeOf(Of);
  return Known ? X.Make.constant(Known->Size) : nullptr;
}

Value dataOf(Executor &X, Tensor &Of, TypeRef Element, Expression Written) {
  TensorStorage &Storage = *Of.Storage;
  if (Element)
    X.Memory.tell(&host::Observer::onTensor,
                  {TensorEvent::Pointer, Storage, {}, Written, Element});
  // Each case of a dispatch asks anew, before its launch.
  Storage.ElementSize = Element ? std::optional(Element.size()) : std::nullopt;
  const Term *Size =
      Element ? X.Make.constant(Element.size()) : elementSize(X, Storage);
  Storage.Data->Size = Size && Storage.Elements
                           ? X.Make.multiply(Storage.Elements, Size)
                           : nullptr;
  return X.Memory.with(
      X.Memory.plus(X.Memory.pointer(*Storage.Data), Of.Offset),
      [&](Provenance &New) {
        New.Origin = X.Memory.here();
        New.Pointee = Element;
      });
}

static Value giveSizes(Executor &X, const Invocation &Call, Tensor &Of) {
  const Object &Array = X.Memory.discover();
  X.Memory.Torch.BySizes[&Array] = Of.Shape;
  X.Memory.store(Call.Into, PointerSize, X.Memory.pointer(Array));
  X.Memory.store(X.Memory.plus(Call.Into, PointerSize), PointerSize,
                 rankOf(X, *Of.Shape));
  return {};
}

Outcome callQuery(Executor &X, const Invocation &Call, Does What) {
  host::World &Memory = X.Memory;
  const Argument &Self = Call.Arguments[0];
  Tensor &Of = tensorAt(X, Self.Is);
  const auto Unknown = [&] {
    return unknownResult(X, Call, Memory.unseen("PyTorch computes it"));
  };
  const Value Axis = Call.Arguments.back().Is;
  switch (What) {
  case Does::Rank:
    return rankOf(X, *Of.Shape);
  case Does::Size:
    return Memory.madeHere(sizeOf(X, *Of.Shape, Axis));
  case Does::Sizes:
    return giveSizes(X, Call, Of);
  case Does::Stride:
    return strideOf(X, Of, Axis);
  case Does::Count: {
    const Term *Count = countOf(X, *Of.Shape);
    if (Of.Shape->Argument)
      Memory.Torch.Counts.insert(Count);
    return Memory.madeHere(Count);
  }
  case Does::Bytes:
  case Does::ElementSize: {
    const Term *Size = elementSize(X, *Of.Storage);
    if (!Size)
      return Unknown();
    return Memory.with(
        What == Does::Bytes ? X.Make.multiply(countOf(X, *Of.Shape), Size)
                            : Size,
        [&](Provenance &New) { New.SizeofPower = !Size->is(1); });
  }
  case Does::FitsInt:
    return X.Make.binary(Op::Less, countOf(X, *Of.Shape),
                         X.Make.constant(INT32_MAX));
  case Does::Defined:
    return Of.Defined;
  case Does::IsContiguous:
    Of.Storage->LayoutAsked = true;
    return Call.Arguments.size() == 1 || Axis.isNull() ? Of.Contiguous
                                                       : Unknown();
  case Does::AsksLayout:
    Of.Storage->LayoutAsked = Of.Storage->AddressAsked = true;
    return Unknown();
  case Does::Data:
    if (!Call.Result.isPointer())
      return std::nullopt;
    return dataOf(X, Of, Call.Result.pointee().element(), Self.Written);
  case Does::Accessor:
    return makeAccessor(X, Call);
  case Does::RecordStream:
    Of.Storage->RecordsStream = true;
    return Value();
  case Does::Item:
    use(X, Of, TensorEvent::Read, Self.Written);
    waitForCurrentStream(X);
    return Unknown();
  default:
    return Unknown();
  }
}

} // namespace cudalint::execute::torch
