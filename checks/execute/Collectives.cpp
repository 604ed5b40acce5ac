// CUB's block-wide and warp-wide classes, and WMMA, by their contracts.

#include "checks/models/Collectives.h"
#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {

using api::Builtin;
using device::Event;

std::optional<Value> callCollective(Executor &X, const Invocation &Call) {
  const TypeRef Class(*Call.Callee.In, Call.Callee->Owner);
  const api::Collective Contract = api::collectiveOf(Class);
  if (Contract.Over == api::Collective::None || Call.Arguments.empty() ||
      Call.Callee->Kind == ir::FunctionKind::Free)
    return std::nullopt;
  const Value Self = Call.Arguments[0].Is;
  const auto Operands = llvm::ArrayRef(Call.Arguments).drop_front();
  // The object is little more than a reference to its storage.
  if (Call.Callee->Kind == ir::FunctionKind::Constructor) {
    const Value Storage = Operands.empty() ? Value() : Operands[0].Is;
    if (Storage.target())
      Storage.target()->EverEscaped = true;
    X.Memory.store(Self, PointerSize, Storage);
    return Value();
  }
  spoilArguments(X, Operands, /*Keeps=*/false);
  const Term *Result = X.Make.unknown(nullptr, OnExchange);
  if (Contract.Communicates) {
    const Value Storage = X.Memory.read(Self, PointerSize);
    const bool OfBlock = Contract.Over == api::Collective::Block;
    Event &Added = emit(X, OfBlock ? Event::Collective : Event::WarpSync,
                        X.Memory.At, Storage.target() ? Storage.Is : nullptr);
    Added.Name = Class->Name;
    Added.Contract = X.Memory.keep(Contract);
    Added.IsPartial =
        llvm::any_of(Call.Callee->Locals, api::countsValidThreads);
    Added.Result = Result;
  }
  return resultOnDevice(X, Call, Result);
}

/// Each of the first lanes stands for one line of the tile.
std::optional<Value> callFragment(Executor &X, const Invocation &Call,
                                  Builtin Does) {
  constexpr int64_t LineAlignment = 16;
  const llvm::ArrayRef<Argument> Given = Call.Arguments;
  const bool Writes = Does == Builtin::StoreFragment;
  const bool Moves = Writes || Does == Builtin::LoadFragment;
  if (Given.size() < (Moves ? 3 : 1))
    return std::nullopt;
  Terms &Make = X.Make;
  if (Does != Builtin::FillFragment)
    emit(X, Event::WarpSync, X.Memory.At, nullptr, Make.constant(UINT32_MAX))
        .IsImplied = true;
  if (!Writes)
    store(X, {Given[0].Is, {}, Given[0].Type.pointee().size()},
          Make.unknown(nullptr, OnExchange));
  if (!Moves)
    return Value();

  const Argument &Start = Given[!Writes];
  const api::FragmentShape Tile = api::shapeOfFragment(
      classOf(Given[Writes]),
      Given.size() > 3 ? Given[3].Is.constant() : std::nullopt);
  const int64_t Element = Start.Type.pointee().size();
  if (Tile.Lines == 0 || Element == 0 || !Given[2].Is.isNumber()) {
    clobber(X, Start.Is, /*ForGood=*/false);
    return Value();
  }
  const Term *Stride = Make.multiply(Given[2].Is.Is, Make.constant(Element));
  const Reference Line{X.Memory.plus(Start.Is, Make.multiply(lane(X), Stride)),
                       Start.Written,
                       Tile.Length * Element,
                       false,
                       X.Memory.At,
                       LineAlignment};
  under(X, Make.binary(Op::Less, lane(X), Make.constant(Tile.Lines)), [&] {
    const size_t Before = X.trace() ? X.trace()->Events.size() : 0;
    if (Writes)
      store(X, Line, Make.unknown(nullptr, OnExchange));
    else
      load(X, Line, {});
    if (X.trace() && X.trace()->Events.size() > Before)
      X.trace()->Events.back().Name = Call.Callee->Is.Name;
  });
  meetInWarp(X);
  return Value();
}

} // namespace cudalint::execute
