#ifndef CUDA_LINT_CHECKS_EXECUTE_TORCH_STEPS_H
#define CUDA_LINT_CHECKS_EXECUTE_TORCH_STEPS_H

#include "checks/execute/Steps.h"

namespace cudalint::execute::torch {

using api::TorchClass;
using Does = api::TorchOperation;
using host::Placement;
using host::Tensor;
using host::TensorEvent;
using host::TensorShape;
using host::TensorStorage;

/// Each of the call functions gives nothing for what it has no model of.
using Outcome = std::optional<Value>;

inline bool is(const Argument &Given, TorchClass Wanted) {
  return api::torchClassOf(Given.Type) == Wanted;
}

// Tensors.cpp
/// The tensor that the variable at an address holds.
Tensor &tensorAt(Executor &X, const Value &Address);
/// One of which nothing is known but what Lies says, and that is never freed.
Tensor &foreignTensor(Executor &X, Placement Lies = {});
/// A contiguous one with a new storage.
Tensor &newTensor(Executor &X, const Placement &Lies, TensorShape &Shape,
                  const Term *Elements);
/// Another tensor on the same storage.
Tensor &viewOf(Executor &X, const Tensor &Base);
/// Builds a variable that keeps the tensor.
void keepAt(Executor &X, const Value &Address, const Tensor &Kept);
/// Code that is not followed may keep and change it.
void letEscape(Executor &X, const Tensor &Given);
bool hasEscaped(const Executor &X, const Tensor &Given);
/// PyTorch's own work, on the current stream.
void use(Executor &X, const Tensor &Used, TensorEvent::Kind How,
         Expression Written = {});
Outcome callLifetime(Executor &X, const Invocation &Call, Does What);

// Shapes.cpp
TensorShape &unknownShape(Executor &X);
/// The shape that an IntArrayRef gives.
TensorShape &shapeAt(Executor &X, const Value &Sizes);
const Term *rankOf(Executor &X, TensorShape &Shape);
const Term *sizeOf(Executor &X, TensorShape &Shape, const Value &Axis);
const Term *countOf(Executor &X, TensorShape &Shape);
const Term *strideOf(Executor &X, Tensor &Of, const Value &Axis);
void markChecked(Executor &X, TensorShape &Shape);
Outcome callSizes(Executor &X, const Invocation &Call, Does What);

// Placements.cpp
/// Takes from an argument what it says of device and dtype.
void addPlacement(Executor &X, const Argument &Given, Placement &Into);
Outcome callPlacement(Executor &X, const Invocation &Call, Does What);
Outcome callOptional(Executor &X, const Invocation &Call, Does What);

// Queries.cpp and Makers.cpp
Value dataOf(Executor &X, Tensor &Of, TypeRef Element, Expression Written);
Outcome callQuery(Executor &X, const Invocation &Call, Does What);
Outcome callMaker(Executor &X, const Invocation &Call, Does What);
/// A fact about an operator's argument, which its caller is free to choose.
const Term *callersChoice(Executor &X, const llvm::Twine &Name, Number Most);

// Streams.cpp
Value currentStream(Executor &X);
void waitForCurrentStream(Executor &X);
Outcome callRuntime(Executor &X, const Invocation &Call, api::TorchCall Is);

// Accessors.cpp
Outcome makeAccessor(Executor &X, const Invocation &Call);
Outcome callAccessor(Executor &X, const Invocation &Call, Does What);

} // namespace cudalint::execute::torch

#endif
