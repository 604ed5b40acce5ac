// Calls into PyTorch, and the roots that Python calls.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute {

using namespace torch;

static bool holdsTensor(const Argument &Given) {
  return is(Given, TorchClass::Tensor) ||
         (is(Given, TorchClass::Optional) &&
          api::torchClassOf(classOf(Given).argument(0)) == TorchClass::Tensor);
}

/// Unlike other code out of sight, PyTorch selects no device and waits for no
/// stream but the current one.
static Outcome callOther(Executor &X, const Invocation &Call,
                         api::TorchCall Is) {
  const llvm::StringRef Name = Call.Callee->Is.Name;
  if (Is.Of == TorchClass::Event || Name.contains_insensitive("sync") ||
      Name.contains("wait") || Name == "query" ||
      llvm::any_of(Call.Arguments, [](const Argument &Each) {
        return Each.Is.function() ||
               (classOf(Each) && classOf(Each)->IsClosure);
      }))
    return std::nullopt;
  const bool Changes = Name.ends_with("_") || Name.contains("_out");
  handToUnseenCheck(X, Call);
  for (const Argument &Each : Call.Arguments) {
    if (is(Each, TorchClass::Sizes) && Is.Does != Does::Construct)
      markChecked(X, shapeAt(X, Each.Is));
    if (!holdsTensor(Each)) {
      if (api::torchClassOf(Each.Type) != TorchClass::Stream)
        X.Memory.escape(Each.Is,
                        !Each.Type.isPointer() || !Each.Type->PointsToConst);
      continue;
    }
    Tensor &Given = tensorAt(X, Each.Is);
    letEscape(X, Given);
    markChecked(X, *Given.Shape);
    waitForCurrentStream(X);
    if (Changes) {
      Given.Shape = &unknownShape(X);
      Given.Contiguous = X.Make.truth(X.Memory.lost("PyTorch may change it"));
      Given.Strides.clear();
    }
    if (Is.Does == Does::Construct || Is.Does == Does::Assign)
      X.Memory.escape(Each.Is, !Each.Type->PointsToConst);
  }
  if (Call.Result.isReference() && Name.ends_with("_") &&
      !Call.Arguments.empty() && holdsTensor(Call.Arguments[0]))
    return Call.Arguments[0].Is;
  return unknownResult(
      X, Call, X.Memory.unseen("it comes from PyTorch's '" + Name + "'"));
}

static Outcome roundUp(Executor &X, const Invocation &Call) {
  const Value Dividend = Call.Arguments.front().Is,
              Divisor = Call.Arguments.back().Is;
  if (!Dividend.isNumber() || !Divisor.isNumber())
    return std::nullopt;
  return quotient(X, X.Make.add(X.Make.add(Dividend.Is, Divisor.Is), -1),
                  Divisor.Is);
}

static Outcome callModelled(Executor &X, const Invocation &Call,
                            api::TorchCall Is) {
  const Does What = Is.Does;
  const auto Within = [&](Does First, Does Last) {
    return First <= What && What <= Last;
  };
  if (What == Does::RoundsUp)
    return roundUp(X, Call);
  if (Is.Of == TorchClass::Accessor)
    return callAccessor(X, Call, What);
  if (X.Device)
    return std::nullopt;
  if (Is.Of == TorchClass::Optional)
    return callOptional(X, Call, What);
  if (Is.Of >= TorchClass::Stream || What >= Does::CurrentStream)
    return callRuntime(X, Call, Is);
  if (What == Does::Other || Call.Arguments.empty())
    return std::nullopt;
  if (Within(Does::Empty, Does::Updates))
    return callMaker(X, Call, What);
  if (Is.Of == TorchClass::Sizes)
    return callSizes(X, Call, What);
  if (Is.Of == TorchClass::Tensor && Within(Does::Construct, Does::Assign))
    return callLifetime(X, Call, What);
  if (Is.Of == TorchClass::Tensor && Within(Does::Rank, Does::Item))
    return callQuery(X, Call, What);
  return What == Does::Destroy || What == Does::Assign
             ? std::nullopt
             : callPlacement(X, Call, What);
}

std::optional<Value> callTorch(Executor &X, const Invocation &Call) {
  const api::TorchCall Is = X.Known.model(Call.Callee).Torch;
  if (!Is)
    return std::nullopt;
  if (const Outcome Result = callModelled(X, Call, Is))
    return Call.Result.isInteger() && Result->isNumber()
               ? Value(X.Memory.fit(Result->Is, Call.Result), Result->From)
               : *Result;
  return X.Device ? std::nullopt : callOther(X, Call, Is);
}

void beginOperator(Executor &X, const Invocation &Call) {
  host::World &Memory = X.Memory;
  const FunctionRef Root = Call.Callee;
  if (X.Known.Graph.isBound(Root))
    Memory.Torch.Operator = Root;
  if (X.Device || !(Memory.Torch.Operator || X.Known.callers(Root).empty()))
    return;
  Memory.Torch.FirstDevice = X.Now.Device.Ordinal;
  for (const auto [Each, Own] : llvm::zip(Call.Arguments, Root->Locals)) {
    if (!holdsTensor(Each))
      continue;
    const Declaration Named{Own.Name, {Root.In, Own.Span}, Each.Type};
    const llvm::SaveAndRestore At(Memory.At, Named.At);
    const auto Fact = [&](llvm::StringRef Method, Number Most) {
      return callersChoice(X, Own.Name + "." + Method + "()", Most);
    };
    Tensor &Given =
        foreignTensor(X, {Fact("is_cuda", 1), Fact("get_device", INT8_MAX),
                          Fact("scalar_type", INT8_MAX)});
    Given.Storage->Argument = Given.Shape->Argument = Named;
    Given.Shape->MayBeChecked = !Memory.Torch.Operator;
    Given.Contiguous = Fact("is_contiguous", 1);
    keepAt(X, Each.Is, Given);
    // Whatever computes it may still be running.
    if (Memory.Torch.Operator)
      use(X, Given, TensorEvent::Overwritten);
  }
}

void endOperator(Executor &X, const Invocation &Call) {
  host::World &Memory = X.Memory;
  if (Memory.Torch.Storages.empty())
    return;
  // The caller destroys the arguments that it passes by value.
  for (const Argument &Each : Call.Arguments)
    if (X.Now.isReachable() && Each.Type.isAggregate() &&
        is(Each, TorchClass::Tensor))
      callLifetime(X, {{}, {Each}}, Does::Destroy);
  // What is neither freed nor the caller's own is left to the caller.
  if (X.Now.isReachable())
    for (const TensorStorage &Each : Memory.Torch.Storages)
      if (Each.Data->Fresh && Memory.exists(*Each.Data) &&
          !Memory.recorded(*Each.Data).Discarded)
        Memory.tell(
            &host::Observer::onTensor,
            {TensorEvent::Returned, Each, Memory.queueOf(currentStream(X))});
  for (host::Observer *Each : X.Shared.Observers) {
    Each->watch(&Memory);
    Each->onOperatorEnd();
  }
}

} // namespace cudalint::execute
