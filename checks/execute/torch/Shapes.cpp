// The sizes and strides of tensors, and IntArrayRef.

#include "checks/execute/torch/Steps.h"

namespace cudalint::execute::torch {

constexpr int64_t HighestRank = 8, WordSize = sizeof(int64_t);

TensorShape &unknownShape(Executor &X) {
  return X.Memory.Torch.Shapes.emplace_back();
}

static const Term *newAmount(Executor &X, const TensorShape &Shape,
                             const llvm::Twine &Method, Number Most) {
  if (!Shape.Argument)
    return X.Make.symbol({0, Most}, OnParameter | OnUnseen);
  const Term *Leaf = X.Make.symbol({0, Most}, OnParameter | OnCaller);
  // A Python wrapper keeps the arguments in step with one another.
  host::TorchState &Torch = X.Memory.Torch;
  if (!Torch.Leading && Most > HighestRank)
    Torch.Leading = &Shape;
  const bool Follows = Torch.Operator && Torch.Leading != &Shape &&
                       Torch.Operator.In->Python != ir::PythonCallers::None;
  X.Memory.Inputs[Leaf] = {
      (Shape.Argument.Name + "." + Method).str(), Shape.Argument.At,
      Shape.MayBeChecked || (Follows && Most > HighestRank)};
  return Leaf;
}

void markChecked(Executor &X, TensorShape &Shape) {
  Shape.MayBeChecked = true;
  if (!Shape.Argument)
    return;
  for (const Term *Each : llvm::make_second_range(Shape.Sizes))
    X.Memory.Inputs[Each].MayBeChecked = true;
  if (Shape.Count)
    X.Memory.Inputs[Shape.Count].MayBeChecked = true;
}

const Term *rankOf(Executor &X, TensorShape &Shape) {
  if (!Shape.Rank)
    Shape.Rank = newAmount(X, Shape, "dim()", HighestRank);
  return Shape.Rank;
}

/// As far as this path has fixed it.
static std::optional<int64_t> knownRank(Executor &X, const TensorShape &Shape) {
  if (Shape.Rank &&
      (Shape.Rank->isConstant() || X.Memory.wasTested(Shape.Rank)))
    for (int64_t Rank = 0; Rank <= HighestRank; ++Rank)
      if (X.Memory.decide(X.Make.binary(Op::Equal, Shape.Rank,
                                        X.Make.constant(Rank))) == true)
        return Rank;
  return std::nullopt;
}

/// With no rank, nothing ties the count to the sizes, or an axis from the end
/// to one from the start. A witness must not choose both.
static void leaveDependentsOpen(Executor &X, const TensorShape &Shape) {
  if (!Shape.Argument || Shape.Sizes.empty())
    return;
  if (Shape.Count)
    X.Memory.Inputs[Shape.Count].IsChosen = false;
  for (const auto [Axis, Size] : Shape.Sizes)
    if (Axis < 0 && Shape.Sizes.rbegin()->first >= 0)
      X.Memory.Inputs[Size].IsChosen = false;
}

const Term *sizeOf(Executor &X, TensorShape &Shape, const Value &Axis) {
  constexpr Number LongestAxis = INT32_MAX;
  std::optional<int64_t> Which = Axis.constant();
  if (!Which)
    return X.Memory.lost("the axis is not known");
  if (*Which < 0 && !Shape.Sizes.contains(*Which))
    *Which += knownRank(X, Shape).value_or(0);
  const Term *&Size = Shape.Sizes[*Which];
  if (!Size) {
    Size =
        newAmount(X, Shape, "size(" + llvm::Twine(*Which) + ")", LongestAxis);
    leaveDependentsOpen(X, Shape);
  }
  return Size;
}

static const Term *productOfSizes(Executor &X, TensorShape &Shape,
                                  int64_t First, int64_t Rank) {
  const Term *Product = X.Make.constant(1);
  for (int64_t Axis = First; Axis < Rank; ++Axis)
    Product = X.Make.multiply(Product, sizeOf(X, Shape, X.Memory.number(Axis)));
  return Product;
}

const Term *countOf(Executor &X, TensorShape &Shape) {
  constexpr Number MostElements = Number(1) << 40;
  if (Shape.Count)
    return Shape.Count;
  if (const std::optional<int64_t> Rank = knownRank(X, Shape))
    return productOfSizes(X, Shape, 0, *Rank);
  Shape.Count = newAmount(X, Shape, "numel()", MostElements);
  leaveDependentsOpen(X, Shape);
  return Shape.Count;
}

const Term *strideOf(Executor &X, Tensor &Of, const Value &Axis) {
  Of.Storage->LayoutAsked = true;
  const std::optional<int64_t> Which = Axis.constant();
  if (!Which)
    return X.Memory.lost("the axis is not known");
  if (const std::optional<int64_t> Rank = knownRank(X, *Of.Shape);
      Rank && X.Memory.decide(Of.Contiguous) == true)
    // The caller answers for an argument's being large enough.
    if (const int64_t Next = *Which + (*Which < 0 ? *Rank : 0) + 1;
        Next == *Rank || Of.Storage->Elements)
      return productOfSizes(X, *Of.Shape, Next, *Rank);
  const Term *&Stride = Of.Strides[*Which];
  if (!Stride)
    Stride = X.Make.symbol({0, INT32_MAX}, OnParameter | OnUnseen);
  return Stride;
}

TensorShape &shapeAt(Executor &X, const Value &Sizes) {
  host::World &Memory = X.Memory;
  const Value First = Memory.resolve(Memory.read(Sizes, PointerSize));
  if (TensorShape *Whole = Memory.Torch.BySizes.lookup(First.target()))
    return *Whole;
  TensorShape &Listed = unknownShape(X);
  const std::optional<int64_t> Rank =
      Memory.read(Sizes, WordSize, PointerSize).constant();
  if (!Rank || *Rank > HighestRank)
    return Listed;
  Listed.Rank = X.Make.constant(*Rank);
  // In a view, -1 stands for the size that is left.
  for (int64_t Axis = 0; Axis < *Rank; ++Axis)
    if (const Value Size = Memory.read(First, WordSize, Axis * WordSize);
        Size.isNumber() && !Size.Is->is(-1))
      Listed.Sizes[Axis] = X.Make.wrap(Size.Is, 64, /*Signed=*/true);
  return Listed;
}

static Outcome constructSizes(Executor &X, const Invocation &Call) {
  host::World &Memory = X.Memory;
  const Value Self = Call.Arguments[0].Is;
  const auto Set = [&](const Value &First, const Value &Length) {
    Memory.store(Self, PointerSize, First);
    Memory.store(Memory.plus(Self, PointerSize), WordSize, Length);
    return Self;
  };
  if (Call.Arguments.size() == 1)
    return Set(Memory.number(0), Memory.number(0));
  const Argument &From = Call.Arguments[1];
  const TypeRef Held = From.Type.pointee();
  const api::Class::Family Family = api::classOf(classOf(From)).Is;
  if (Call.Arguments.size() > 2)
    return std::nullopt;
  if (Family == api::Class::List || Family == api::Class::Vector ||
      is(From, TorchClass::Sizes))
    return Set(Memory.read(From.Is, PointerSize),
               Memory.read(From.Is, WordSize, PointerSize));
  if (From.Type.isReference() && (Held.isInteger() || Held.isArray()))
    return Set(From.Is, Memory.number(Held.size() / WordSize));
  return std::nullopt;
}

static const Term *areEqual(Executor &X, TensorShape &A, TensorShape &B) {
  std::optional<int64_t> Rank = knownRank(X, A);
  if (!Rank)
    Rank = knownRank(X, B);
  // The second then has no sizes of its own for a witness to choose.
  if (!Rank) {
    markChecked(X, B);
    return callersChoice(X, "", 1);
  }
  const Term *Same = X.Make.binary(Op::Equal, rankOf(X, A), rankOf(X, B));
  for (int64_t Axis = 0; Axis < *Rank; ++Axis)
    Same = X.Make.both(
        Same, X.Make.binary(Op::Equal, sizeOf(X, A, X.Memory.number(Axis)),
                            sizeOf(X, B, X.Memory.number(Axis))));
  return Same;
}

Outcome callSizes(Executor &X, const Invocation &Call, Does What) {
  if ((What == Does::Equal || What == Does::Unequal) &&
      is(Call.Arguments.back(), TorchClass::Sizes)) {
    const Term *Same = areEqual(X, shapeAt(X, Call.Arguments[0].Is),
                                shapeAt(X, Call.Arguments[1].Is));
    return What == Does::Equal ? Same : X.Make.negate(Same);
  }
  if (What == Does::Construct)
    return constructSizes(X, Call);
  if (What == Does::Rank)
    return rankOf(X, shapeAt(X, Call.Arguments[0].Is));
  if (What == Does::Size)
    return hold(
        X, sizeOf(X, shapeAt(X, Call.Arguments[0].Is), Call.Arguments[1].Is),
        WordSize);
  return std::nullopt;
}

} // namespace cudalint::execute::torch
