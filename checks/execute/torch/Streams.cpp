// PyTorch's streams, events and guards, in terms of CUDA's.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute::torch {

/// A stream's class holds its device, and then this model's stream.
constexpr int64_t StreamOffset = 8;

static Value borrow(Object &Made, const api::Function &From, Executor &X) {
  Made.Allocator = &From;
  Made.Device.Ordinal = X.Memory.lost("PyTorch chooses the device");
  return X.Memory.pointer(Made);
}

static const api::Function &streamMaker() {
  static const api::Function Is{.Name = "PyTorch",
                                .Does = api::Action::Acquire,
                                .Kind = api::Resource::Stream,
                                .IsBorrowed = true};
  return Is;
}

static Value threadState(Executor &X) {
  const Object *&Thread = X.Memory.Torch.Thread;
  if (!Thread) {
    // It may be the default stream or any other. A blocking stream is ordered
    // with the first, whose misuse has a rule of its own.
    Object &Current = X.Memory.discover();
    Current.Flags = 0;
    Thread = &X.Memory.discover();
    X.Memory.store(X.Memory.pointer(*Thread), PointerSize,
                   borrow(Current, streamMaker(), X));
    X.Memory.settle(*Thread);
  }
  return X.Memory.pointer(*Thread);
}

static Value loadPointer(Executor &X, const Value &Address) {
  return X.Memory.asPointer(
      X.Memory.resolve(X.Memory.load(Address, PointerSize)));
}

Value currentStream(Executor &X) { return loadPointer(X, threadState(X)); }

void waitForCurrentStream(Executor &X) {
  X.Now.Queued.finish(X.Memory.queueOf(currentStream(X)));
}

static Value streamOf(Executor &X, const Argument &Given) {
  return is(Given, TorchClass::Stream)
             ? loadPointer(X, X.Memory.plus(Given.Is, StreamOffset))
             : X.Memory.asPointer(X.Memory.lost("the stream is not followed"));
}

static Value buildStream(Executor &X, const Value &Into, const Value &Stream) {
  X.Memory.fill(Into, StreamOffset, X.Memory.unseen("it is a stream's device"));
  X.Memory.store(X.Memory.plus(Into, StreamOffset), PointerSize, Stream);
  return Into;
}

static Value callCuda(Executor &X, llvm::StringRef Name,
                      llvm::ArrayRef<Argument> Arguments) {
  callApi(X, *api::lookup(Name, Arguments.size()),
          {{}, llvm::SmallVector<Argument, 8>(Arguments)});
  return {};
}

static Outcome callEvent(Executor &X, const Invocation &Call, Does What) {
  static const api::Function Maker{.Name = "PyTorch",
                                   .Does = api::Action::Acquire,
                                   .Kind = api::Resource::Event,
                                   .IsBorrowed = true};
  const Argument &Self = Call.Arguments[0];
  if (What == Does::Destroy)
    return Value();
  if (What == Does::Construct &&
      (Call.Arguments.size() == 1 || Call.Arguments[1].Type.isInteger())) {
    X.Memory.store(Self.Is, PointerSize,
                   borrow(X.Memory.create(Object::Acquired, Space::Unknown,
                                          X.Memory.number(0)),
                          Maker, X));
    return Self.Is;
  }
  const Argument Event{Self.Written, loadPointer(X, Self.Is)};
  const Argument Stream{Call.Arguments.back().Written,
                        Call.Arguments.size() == 1
                            ? currentStream(X)
                            : streamOf(X, Call.Arguments.back())};
  switch (What) {
  case Does::Records:
    return callCuda(X, "cudaEventRecord", {Event, Stream});
  case Does::Blocks:
    return callCuda(X, "cudaStreamWaitEvent",
                    {Stream, Event, {{}, X.Memory.number(0)}});
  case Does::Waits:
    return callCuda(X, "cudaEventSynchronize", Event);
  default:
    return std::nullopt;
  }
}

static void select(Executor &X, const Invocation &Call, bool StreamToo) {
  // Which device it is, a tensor decides; so no mismatch is ever certain.
  X.Memory.forgetDevice();
  if (StreamToo)
    X.Memory.store(threadState(X), PointerSize,
                   streamOf(X, Call.Arguments.back()));
}

static Outcome callGuard(Executor &X, const Invocation &Call,
                         api::TorchCall Is) {
  const Value Self = Call.Arguments[0].Is;
  auto &Guards = X.Memory.Torch.Guards;
  const bool HasStream = Is.Of == TorchClass::StreamGuard;
  if (Is.Does == Does::Construct)
    Guards[Self.Is] = {X.Now.Device, currentStream(X)};
  if (Is.Does != Does::Destroy) {
    if (Call.Arguments.size() > 1)
      select(X, Call, HasStream);
    return unknownResult(X, Call, X.Memory.unseen("it comes from a guard"));
  }
  if (const auto Saved = Guards.find(Self.Is); Saved != Guards.end()) {
    X.Now.Device = Saved->second.first;
    if (HasStream)
      X.Memory.store(threadState(X), PointerSize, Saved->second.second);
  }
  return Value();
}

Outcome callRuntime(Executor &X, const Invocation &Call, api::TorchCall Is) {
  if (Is.Of == TorchClass::Event)
    return callEvent(X, Call, Is.Does);
  if (Is.Of == TorchClass::Guard || Is.Of == TorchClass::StreamGuard)
    return callGuard(X, Call, Is);
  switch (Is.Does) {
  case Does::CurrentStream:
    return buildStream(X, Call.Into, currentStream(X));
  case Does::PoolStream: {
    Object &Made =
        X.Memory.create(Object::Acquired, Space::Unknown, X.Memory.number(0));
    Made.Flags = 1; // cudaStreamNonBlocking
    return buildStream(X, Call.Into, borrow(Made, streamMaker(), X));
  }
  case Does::CurrentDevice:
    return X.Now.Device.Ordinal;
  case Does::SelectsDevice:
  case Does::SelectsStream:
    select(X, Call, Is.Does == Does::SelectsStream);
    return std::nullopt;
  case Does::SyncsDevice:
    return callCuda(X, "cudaDeviceSynchronize", {});
  case Does::Waits:
    return callCuda(
        X, "cudaStreamSynchronize",
        {{Call.Arguments[0].Written, streamOf(X, Call.Arguments[0])}});
  case Does::Construct:
    if (!is(Call.Arguments.back(), TorchClass::Stream))
      return std::nullopt;
    return buildStream(X, Call.Arguments[0].Is,
                       streamOf(X, Call.Arguments.back()));
  case Does::Data:
  case Does::Alias:
  case Does::Convert:
    return Call.Result.isAggregate()
               ? buildStream(X, Call.Into, streamOf(X, Call.Arguments[0]))
               : streamOf(X, Call.Arguments[0]);
  default:
    return std::nullopt;
  }
}

} // namespace cudalint::execute::torch
