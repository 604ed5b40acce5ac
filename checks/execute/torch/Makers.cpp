// The functions that make tensors: factories, copies, views and operators.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute::torch {

const Term *callersChoice(Executor &X, const llvm::Twine &Name, Number Most) {
  if (!X.Memory.Torch.Operator)
    return X.Make.symbol({0, Most}, OnParameter | OnUnseen);
  const Term *Leaf = X.Make.symbol({0, Most}, OnParameter | OnCaller);
  X.Memory.Inputs[Leaf] = {Name.str(), X.Memory.At};
  return Leaf;
}

static void readTensors(Executor &X, llvm::ArrayRef<Argument> Given) {
  for (const Argument &Each : Given)
    if (is(Each, TorchClass::Tensor))
      use(X, tensorAt(X, Each.Is), TensorEvent::Read, Each.Written);
}

namespace {

/// One call that gives a tensor.
class Maker {
public:
  Maker(Executor &X, const Invocation &Call)
      : X(X), Call(Call), Self(is(Call.Arguments[0], TorchClass::Tensor)
                                   ? &tensorAt(X, Call.Arguments[0].Is)
                                   : nullptr) {}

  /// Null if there is no model of this overload.
  const Tensor *make(Does What);

private:
  Placement placement(Placement Lies) const;
  TensorShape *listedShape() const;
  const Term *unknown() const {
    return X.Memory.unseen("it is a property of a view that is not followed");
  }
  /// What is made from a contiguous tensor is so too. From another, it may be.
  const Term *inheritedContiguity() const {
    return X.Make.either(Self->Contiguous, X.Make.truth(unknown()));
  }
  Tensor &allocate(bool IsFilled);
  Tensor &copy(const Placement &Lies);
  Tensor &copyIf(const Term *Copied, const Placement &Lies);
  Tensor &convert(Placement Lies);
  Tensor &reshape(Tensor &View);
  Tensor &compute();

  Executor &X;
  const Invocation &Call;
  Tensor *Self;
};

Placement Maker::placement(Placement Lies) const {
  for (const Argument &Each : Call.Arguments)
    if (!Each.Written.isDefault())
      addPlacement(X, Each, Lies);
  return Lies;
}

TensorShape *Maker::listedShape() const {
  for (const Argument &Each : Call.Arguments)
    if (is(Each, TorchClass::Sizes))
      return &shapeAt(X, Each.Is);
  return nullptr;
}

Tensor &Maker::allocate(bool IsFilled) {
  constexpr int64_t Float = 6;
  // full() takes its dtype from its value.
  Placement Lies = placement(
      {X.Make.constant(api::TorchCpu), nullptr,
       Call.Callee->Is.Name == "full" ? nullptr : X.Make.constant(Float)});
  // The long form of a factory says in a plain flag whether to pin.
  for (const Argument &Each : Call.Arguments)
    if (const TypeRef Class = classOf(Each);
        Class && Class->Name == "optional" && !Each.Written.isDefault() &&
        !is(Each, TorchClass::Optional))
      Lies.IsPlain = false;
  TensorShape *Listed = listedShape();
  const bool IsLike = !Listed && Self;
  TensorShape &Shape =
      Listed ? *Listed
      : llvm::StringRef(Call.Callee->Is.Name).ends_with("_like")
          ? *Self->Shape
          : unknownShape(X);
  Tensor &Made = newTensor(X, Lies, Shape, countOf(X, Shape));
  // It keeps the order of its model's axes.
  if (IsLike)
    Made.Contiguous = inheritedContiguity();
  if (IsFilled)
    use(X, Made, TensorEvent::Overwritten);
  return Made;
}

Tensor &Maker::copy(const Placement &Lies) {
  use(X, *Self, TensorEvent::Read, Call.Arguments[0].Written);
  // A view may have fewer elements than its storage, or more.
  Tensor &Made = newTensor(X, Lies, *Self->Shape, nullptr);
  use(X, Made, TensorEvent::Overwritten);
  return Made;
}

Tensor &Maker::copyIf(const Term *Copied, const Placement &Lies) {
  const std::optional<bool> Holds = X.Memory.decide(Copied);
  if (Holds == false)
    return viewOf(X, *Self);
  TensorStorage &Original = *Self->Storage;
  // Of a tensor that was made here, a copy lives and dies as a view would.
  if (!Holds && Original.Data->Fresh && Copied->has(OnUnseen | Lost) &&
      Lies.Device == Original.Lies.Device && Lies.Dtype == Original.Lies.Dtype)
    return viewOf(X, *Self);
  Tensor &Made = copy(Lies);
  if (Holds)
    return Made;
  Made.Storage->Original = &Original;
  Made.Storage->Copied = Copied;
  Made.Storage->Data->Is = Object::Foreign;
  if (Original.Data->Fresh)
    letEscape(X, *Self);
  if (Original.Data->Fresh || Copied->has(OnUnseen | Lost))
    letEscape(X, Made);
  return Made;
}

Tensor &Maker::convert(Placement Lies) {
  const Placement &Old = Self->Storage->Lies;
  const Term *Same =
      X.Make.both(X.Make.binary(Op::Equal, Lies.Device, Old.Device),
                  X.Make.binary(Op::Equal, Lies.Dtype, Old.Dtype));
  // The flags ask for a copy in any case, or for one that does not wait.
  const bool HasFlags = llvm::any_of(Call.Arguments, [](const Argument &Each) {
    return Each.Type.is(ir::TypeKind::Bool) && !Each.Is.isNull();
  });
  if (HasFlags || !Lies.IsPlain || !X.Memory.Torch.Operator)
    Same = X.Make.both(Same, X.Make.truth(unknown()));
  Lies.IsPlain &= !HasFlags;
  Tensor &Made = copyIf(X.Make.negate(Same), Lies);
  if (Made.Storage != Self->Storage)
    Made.Contiguous = inheritedContiguity();
  if (!HasFlags && Lies.Device != Old.Device)
    waitForCurrentStream(X);
  return Made;
}

Tensor &Maker::reshape(Tensor &View) {
  TensorShape *Listed = listedShape();
  TensorShape &Shape = unknownShape(X);
  if (Listed && !Listed->Argument)
    Shape = *Listed;
  if (Listed && Listed->Argument)
    View.Shape = Listed;
  else
    View.Shape = &Shape;
  Shape.Count = countOf(X, *Self->Shape);
  // PyTorch throws unless the old sizes fit the new ones.
  markChecked(X, *Self->Shape);
  Self->Storage->LayoutAsked = true;
  return View;
}

Tensor &Maker::compute() {
  readTensors(X, Call.Arguments);
  // A tensor on the CPU that has no axes goes with any device.
  const Placement &First = Self->Storage->Lies;
  const bool IsAlone = llvm::count_if(Call.Arguments, [](const Argument &Each) {
                         return is(Each, TorchClass::Tensor);
                       }) == 1;
  Tensor &Made =
      newTensor(X, IsAlone ? Placement{First.Device, First.Index} : Placement(),
                unknownShape(X), nullptr);
  Made.Contiguous = X.Make.truth(unknown());
  use(X, Made, TensorEvent::Overwritten);
  return Made;
}

const Tensor *Maker::make(Does What) {
  if (What == Does::Empty || What == Does::Filled)
    return &allocate(What == Does::Filled);
  Placement Lies = placement({});
  switch (What) {
  case Does::Contiguous: {
    if (!Lies.IsPlain)
      return nullptr;
    Tensor &Made = copyIf(X.Make.negate(Self->Contiguous), Lies);
    Made.Contiguous = X.Make.constant(1);
    return &Made;
  }
  case Does::Clone: {
    Tensor &Made = copy(Lies);
    Made.Contiguous = inheritedContiguity();
    return &Made;
  }
  case Does::ToCpu:
  case Does::ToGpu:
    Lies.Device = X.Make.constant(What == Does::ToGpu);
    return &convert(Lies);
  case Does::To:
    return &convert(Lies);
  case Does::Alias:
    return &viewOf(X, *Self);
  case Does::View:
    return llvm::any_of(
               Call.Arguments,
               [](const Argument &Each) { return api::isTorchEnum(Each.Type); })
               ? nullptr
               : &reshape(viewOf(X, *Self));
  case Does::Reshape: {
    Tensor &Made = copyIf(
        X.Make.both(X.Make.negate(Self->Contiguous), X.Make.truth(unknown())),
        Self->Storage->Lies);
    Made.Contiguous = inheritedContiguity();
    return &reshape(Made);
  }
  case Does::Permute:
  case Does::Slice: {
    Tensor &View = viewOf(X, *Self);
    View.Shape = &unknownShape(X);
    View.Contiguous = View.Storage->Argument && What == Does::Permute
                          ? callersChoice(X, "", 1)
                          : X.Make.truth(unknown());
    if (What == Does::Slice)
      View.Offset = unknown();
    View.Storage->LayoutAsked = true;
    return &View;
  }
  default:
    return &compute();
  }
}

} // namespace

static Value changeInPlace(Executor &X, const Invocation &Call, Does What) {
  readTensors(X, llvm::ArrayRef(Call.Arguments).drop_front());
  const Argument &Self = Call.Arguments[0];
  const Tensor &Changed = tensorAt(X, Self.Is);
  use(X, Changed,
      What == Does::Updates ? TensorEvent::Updated : TensorEvent::Overwritten,
      Self.Written);
  // A copy between host and device may wait.
  if (Call.Callee->Is.Name == "copy_")
    waitForCurrentStream(X);
  if (Call.Result.isAggregate())
    keepAt(X, Call.Into, Changed);
  return Self.Is;
}

Outcome callMaker(Executor &X, const Invocation &Call, Does What) {
  if (api::torchClassOf(Call.Result) != TorchClass::Tensor)
    return std::nullopt;
  if (What == Does::Overwrites || What == Does::Updates)
    return changeInPlace(X, Call, What);
  const Tensor *Made =
      Call.Result.isAggregate() ? Maker(X, Call).make(What) : nullptr;
  if (!Made)
    return std::nullopt;
  keepAt(X, Call.Into, *Made);
  return Value();
}

} // namespace cudalint::execute::torch
