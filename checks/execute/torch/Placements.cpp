// Devices, dtypes and options, and std::optional of PyTorch's classes.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute::torch {

namespace {

/// Where a class keeps one part of a placement.
struct Part {
  const Term *Placement::*Which;
  int64_t Offset, Size;
};

constexpr int64_t Unset = -1, PlainOffset = 4;

} // namespace

static llvm::ArrayRef<Part> partsOf(TypeRef Type) {
  static constexpr Part All[] = {{&Placement::Device, 0, 1},
                                 {&Placement::Index, 1, 1},
                                 {&Placement::Dtype, 2, 2},
                                 {&Placement::Dtype, 0, 2}};
  switch (api::torchClassOf(Type)) {
  case TorchClass::Options:
  case TorchClass::Properties:
    return llvm::ArrayRef(All).take_front(3);
  case TorchClass::Device:
    return llvm::ArrayRef(All).take_front(2);
  case TorchClass::Dtype:
    return llvm::ArrayRef(All).take_back();
  default:
    return {};
  }
}

static TypeRef payloadOf(const Argument &Optional) {
  return classOf(Optional).argument(0);
}

/// The flag follows the payload.
static Value isEngaged(Executor &X, const Argument &Optional) {
  const Value Flag = X.Memory.read(Optional.Is, 1, payloadOf(Optional).size());
  return X.Make.truth(Flag.isNumber() ? Flag.Is
                                      : X.Memory.lost("it may be empty"));
}

static void addOptional(Executor &X, const Argument &Given, Placement &Into) {
  const std::optional<bool> Engaged = X.Memory.decide(isEngaged(X, Given).Is);
  if (Engaged == false)
    return;
  const TypeRef Type = payloadOf(Given);
  Placement Own = Into;
  addPlacement(
      X, {{}, Type.isRecord() ? Given.Is : X.Memory.load(Given.Is, Type), Type},
      Own);
  for (const Term *Placement::*Each :
       {&Placement::Device, &Placement::Index, &Placement::Dtype})
    if (!Engaged && Own.*Each != Into.*Each)
      Own.*Each = X.Memory.lost("the option may be empty");
  Into = Own;
}

void addPlacement(Executor &X, const Argument &Given, Placement &Into) {
  const auto Amount = [&](const Value &Held) {
    return Held.isNumber() ? Held.Is : X.Memory.lost("it is not followed");
  };
  const TypeRef Type =
      Given.Type.isReference() ? Given.Type.pointee() : Given.Type;
  if (is(Given, TorchClass::Tensor)) {
    Into = tensorAt(X, Given.Is).Storage->Lies;
    Into.IsPlain = true;
  } else if (is(Given, TorchClass::Optional)) {
    addOptional(X, Given, Into);
  } else if (api::isTorchEnum(Type, "ScalarType")) {
    Into.Dtype = Amount(scalarOf(X, Given));
  } else if (api::isTorchEnum(Type, "DeviceType")) {
    Into.Device = Amount(scalarOf(X, Given));
    Into.Index = nullptr;
  } else if (api::isTorchEnum(Type)) {
    // The first layout and the first memory format are the usual ones.
    Into.IsPlain &= scalarOf(X, Given).isNull();
  }
  for (const Part &Each : partsOf(Given.Type))
    if (const Value Held = X.Memory.read(Given.Is, Each.Size, Each.Offset);
        Held.constant() != Unset)
      Into.*Each.Which = Amount(Held);
  if (is(Given, TorchClass::Options))
    Into.IsPlain &= X.Memory.read(Given.Is, 1, PlainOffset).constant() == 1;
}

/// Gives a placement as a value of a type, or builds it at an address.
static Outcome deliver(Executor &X, const Placement &Lies, TypeRef Type,
                       Value Into) {
  if (api::isTorchEnum(Type, "ScalarType") ||
      api::isTorchEnum(Type, "DeviceType")) {
    const Term *Asked = Type->Name == "ScalarType" ? Lies.Dtype : Lies.Device;
    return Asked ? Outcome(Asked) : std::nullopt;
  }
  if (api::torchClassOf(Type) == TorchClass::Optional) {
    X.Memory.store(X.Memory.plus(Into, Type.argument(0).size()), 1,
                   X.Memory.number(1));
    Type = Type.argument(0);
  }
  if (partsOf(Type).empty())
    return std::nullopt;
  if (Type.isPointer())
    Into = hold(X, {}, Type.pointee().size());
  for (const Part &Each : partsOf(Type))
    X.Memory.store(X.Memory.plus(Into, Each.Offset), Each.Size,
                   Lies.*Each.Which ? Lies.*Each.Which
                                    : X.Make.constant(Unset));
  if (api::torchClassOf(Type) == TorchClass::Options)
    X.Memory.store(X.Memory.plus(Into, PlainOffset), 1,
                   X.Memory.number(Lies.IsPlain));
  return Into;
}

static Outcome compareParts(Executor &X, const Invocation &Call, bool Equal) {
  Placement A, B;
  if (Call.Arguments.size() != 2)
    return std::nullopt;
  addPlacement(X, Call.Arguments[0], A);
  addPlacement(X, Call.Arguments[1], B);
  const Term *Same = nullptr;
  for (const Term *Placement::*Each :
       {&Placement::Device, &Placement::Index, &Placement::Dtype})
    if (A.*Each && B.*Each)
      Same = X.Make.both(Same ? Same : X.Make.constant(1),
                         X.Make.binary(Op::Equal, A.*Each, B.*Each));
  if (!Same)
    return std::nullopt;
  return Equal ? Same : X.Make.negate(Same);
}

Outcome callPlacement(Executor &X, const Invocation &Call, Does What) {
  if (What == Does::Equal || What == Does::Unequal)
    return compareParts(X, Call, What == Does::Equal);
  const llvm::StringRef Name = Call.Callee->Is.Name;
  const bool Constructs = What == Does::Construct;
  Placement Lies;
  for (const Argument &Each : llvm::drop_begin(Call.Arguments, Constructs)) {
    const TypeRef Type =
        Each.Type.isReference() ? Each.Type.pointee() : Each.Type;
    addPlacement(X, Each, Lies);
    if (Name == "requires_grad" || api::isTorchEnum(Type) ||
        api::torchClassOf(Type) != TorchClass::None)
      continue;
    if (Name == "pinned_memory")
      Lies.IsPlain = false;
    else if (const Value Index = scalarOf(X, Each);
             Type.isInteger() && Lies.Device && Index.isNumber())
      Lies.Index = Index.Is->is(Unset) ? nullptr : Index.Is;
    else
      return std::nullopt;
  }
  // As in dtype<float>().
  if (Name == "dtype" && !Call.Callee->Arguments.empty())
    return std::nullopt;
  switch (What) {
  case Does::OnGpu:
  case Does::OnCpu:
    return Lies.Device
               ? Outcome(X.Make.binary(Op::Equal, Lies.Device,
                                       X.Make.constant(What == Does::OnGpu)))
               : std::nullopt;
  case Does::DeviceIndex:
    return Lies.Index ? Outcome(Lies.Index) : std::nullopt;
  case Does::Construct:
    return deliver(X, Lies, classOf(Call.Arguments[0]), Call.Arguments[0].Is);
  default:
    return deliver(X, Lies, Call.Result, Call.Into);
  }
}

static Outcome constructOptional(Executor &X, const Invocation &Call) {
  host::World &Memory = X.Memory;
  const Argument &Self = Call.Arguments[0];
  const TypeRef Type = payloadOf(Self);
  const Value Flag = Memory.plus(Self.Is, Type.size());
  const Argument &From = Call.Arguments.back();
  if (Call.Arguments.size() == 1 ||
      (classOf(From) && classOf(From)->Name == "nullopt_t")) {
    Memory.fill(Self.Is, classOf(Self).size(), Memory.number(0));
    return Self.Is;
  }
  const bool Copies = classOf(From) == classOf(Self);
  if (Call.Arguments.size() != 2 || !(Copies || From.Type.pointee() == Type))
    return std::nullopt;
  if (api::torchClassOf(Type) == TorchClass::Tensor)
    keepAt(X, Self.Is, tensorAt(X, From.Is));
  else if (!Type->NeedsDestruction)
    Memory.copy(Self.Is, From.Is, Type.size());
  else
    return std::nullopt;
  Memory.store(Flag, 1, Copies ? isEngaged(X, From) : Memory.number(1));
  return Self.Is;
}

Outcome callOptional(Executor &X, const Invocation &Call, Does What) {
  const Argument &Self = Call.Arguments[0];
  const TorchClass Held = api::torchClassOf(payloadOf(Self));
  if (Held == TorchClass::Guard || Held == TorchClass::StreamGuard) {
    X.Memory.forgetDevice();
    return std::nullopt;
  }
  switch (What) {
  case Does::Construct:
    return constructOptional(X, Call);
  case Does::Destroy:
    return Held == TorchClass::Tensor ? callLifetime(X, Call, What) : Value();
  case Does::Defined:
  case Does::Convert:
    return isEngaged(X, Self);
  case Does::Data:
    return Self.Is;
  case Does::Placement:
    return callPlacement(X, Call, What);
  default:
    return std::nullopt;
  }
}

} // namespace cudalint::execute::torch
