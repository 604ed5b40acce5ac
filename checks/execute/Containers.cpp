// Vectors, arrays and initialiser lists.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

using api::Member;

namespace {

/// One call of a method of a vector, an array or an initialiser list.
class Sequence {
public:
  Sequence(Executor &X, const api::Class &Of, const Invocation &Call)
      : X(X), Memory(X.Memory), Of(Of), Call(Call), Self(Call.Arguments[0].Is),
        Rest(llvm::ArrayRef(Call.Arguments).drop_front()),
        Size(Of.Element.size()) {}

  std::optional<Value> run(Member As);

private:
  static Space spaceOf(const api::Class &Vector) {
    return Vector.In == api::Side::Host     ? Space::Host
           : Vector.In == api::Side::Device ? Space::Device
                                            : Space::Unknown;
  }
  Value elements(const api::Class &Class, const Value &Address);
  Value length(const api::Class &Class, const Value &Address);
  void setLength(const Value &Count) {
    Memory.store(Memory.plus(Self, PointerSize), PointerSize, Count);
  }
  Value at(const Value &Index) {
    return give(X, Call, displace(X, elements(Of, Self), Index, Of.Element),
                Of.Element);
  }
  std::optional<Value> change(Member As);
  Value replace(const Value &Count);
  void build(const Value &Block, const Value &Count);
  void assign();
  void destroyElements();
  std::optional<Value> append();

  Executor &X;
  host::World &Memory;
  const api::Class &Of;
  const Invocation &Call;
  const Value Self;
  const llvm::ArrayRef<Argument> Rest;
  const int64_t Size;
};

Value Sequence::elements(const api::Class &Class, const Value &Address) {
  if (Class.Is == api::Class::Array)
    return Address;
  return Memory.asPointer(Memory.resolve(Memory.load(Address, PointerSize)),
                          spaceOf(Class));
}

Value Sequence::length(const api::Class &Class, const Value &Address) {
  Value Count =
      Class.Is == api::Class::Array
          ? Memory.number(Class.Type->Arguments[1].Value)
          : Memory.load(Memory.plus(Address, PointerSize), PointerSize);
  if (!Count.isNumber())
    Count = Memory.lost("the container's length is not followed");
  return Memory.with(X.Make.wrap(Count.Is, 64, /*Signed=*/false),
                     [&](Provenance &New) {
                       New.Origin = Memory.here();
                       New.CountOf = Class.Element.element();
                     });
}

Value Sequence::replace(const Value &Count) {
  Object &Block =
      Memory.create(Object::Elements, spaceOf(Of),
                    Memory.unseen("it is an element of a container"));
  if (Count.isNumber())
    Block.Size = X.Make.multiply(Count.Is, X.Make.constant(Size));
  Block.SizeIsTyped = Size > 1;
  Block.Device = X.Now.Device;
  Memory.store(Self, PointerSize, Memory.pointer(Block));
  setLength(Count.isNumber() ? Count.Is : nullptr);
  return Memory.pointer(Block);
}

/// Gives new elements their default values, where those matter.
void Sequence::build(const Value &Block, const Value &Count) {
  const bool IsDefault =
      llvm::none_of(Rest.drop_front(), [](const Argument &Each) {
        return !Each.Written.isDefault();
      });
  if (!IsDefault || Of.In != api::Side::Host)
    return;
  if (Of.Element.isPointer())
    return Memory.fill(Block, Unbounded, Memory.madeHere(Memory.number(0)));
  const ir::Module &M = Of.Element.module();
  const auto Constructor =
      llvm::find_if(Of.Element->Methods, [&](ir::FunctionId Id) {
        return M[Id].Kind == ir::FunctionKind::Constructor &&
               M[Id].ParameterCount == 1;
      });
  if (Constructor != Of.Element->Methods.end() &&
      Count.constant() <= int64_t{limits::Elements})
    for (int64_t Index = 0; Index < Count.constant().value_or(0); ++Index)
      invoke(X, M, *Constructor, Memory.plus(Block, Index * Size));
}

void Sequence::destroyElements() {
  if (!Of.Element.element()->NeedsDestruction)
    return;
  const Value Block = elements(Of, Self);
  const std::optional<int64_t> Count = length(Of, Self).constant();
  if (!Count || *Count > limits::Elements || Of.In != api::Side::Host)
    return Memory.escape(Block);
  for (int64_t Index = 0; Index < *Count; ++Index)
    destroy(X, Memory.plus(Block, Index * Size), Of.Element);
}

/// Construction and assignment.
void Sequence::assign() {
  if (Rest.empty() || Rest[0].Type.isInteger()) {
    const Value Count = Rest.empty() ? Memory.number(0) : Rest[0].Is;
    const Value Block = replace(Count);
    return Rest.empty() ? void() : build(Block, Count);
  }
  const Argument &First = Rest[0];
  const api::Class From = api::classOf(classOf(First));
  // A copy out of one of Thrust's containers or ranges waits for the device.
  if (api::isThrusts(classOf(First)) && From.In != api::Side::Host)
    X.Now.Queued.finishAll();
  if (From.Is != api::Class::Vector && From.Is != api::Class::List) {
    if (First.Type.isPointer() && !First.Type.isReference() &&
        Of.In == api::Side::Host)
      touch(X,
            {host::Agent::Host, First.Is, std::nullopt, false, First.Written});
    for (const Argument &Each : Rest)
      Memory.escape(Each.Is, false);
    replace({});
    return;
  }
  if (First.Type.isReference() && !First.Type->PointsToConst &&
      From.Type == Of.Type) {
    Memory.copy(Self, First.Is, 2 * PointerSize);
    const Invocation Emptied{Call.Callee, {First}};
    Sequence(X, Of, Emptied).replace(Memory.number(0));
    return;
  }
  const Value Source = elements(From, First.Is), Count = length(From, First.Is);
  const Value Block = replace(Count);
  if (Count.constant() && !Of.Element.element()->NeedsDestruction &&
      Of.Element == From.Element)
    Memory.copy(Block, Source, *Count.constant() * Size);
  else
    Memory.escape(Source, false);
}

std::optional<Value> Sequence::append() {
  const bool IsPlain =
      Rest.size() == 1 && Of.Element.isScalar() && Rest[0].Type.isReference();
  if (!IsPlain && !Call.Callee->Callback)
    return std::nullopt;
  const Value Block = elements(Of, Self), Count = length(Of, Self);
  const Value Last = displace(X, Block, Count.Is, Of.Element);
  if (Block.target())
    Block.target()->Resized = true;
  setLength(X.Make.add(Count.Is, 1));
  if (IsPlain) {
    Memory.store(Last, Size,
                 Rest[0].Type.pointee().size() == Size
                     ? Memory.load(Rest[0].Is, Rest[0].Type.pointee())
                     : Value());
    return Last;
  }
  llvm::SmallVector<Value> Arguments{Last};
  for (const Argument &Each : Rest)
    Arguments.push_back(Each.Is);
  invoke(X, *Call.Callee.In, Call.Callee->Callback, Arguments);
  return Last;
}

std::optional<Value> Sequence::change(Member As) {
  if (As == Member::Construct || As == Member::Assign) {
    if (As == Member::Assign)
      Memory.escape(elements(Of, Self));
    assign();
    return Self;
  }
  if (As == Member::PushBack)
    return append();
  const Value Old = elements(Of, Self), Count = length(Of, Self);
  const Object *Block = Old.target();
  switch (As) {
  case Member::Destroy:
    destroyElements();
    for (const Value &Each : Memory.valuesAt(Old))
      if (Each.target() && Self.target())
        Each.target()->LastHolder = {nullptr, Self.target()->Created.Within,
                                     Self.target()->Id + uint64_t{1}};
    if (Block && Block->Fresh && X.Now.isReachable() &&
        (X.Now.Captures || !Memory.Graphs.empty()))
      Memory.changeStatus(*Block).Discarded = Memory.here();
    if (Of.In == api::Side::Device && Block && Block->Fresh &&
        X.Now.isReachable()) {
      host::Status &Freed = Memory.changeStatus(*Block);
      Freed.Is = host::Status::Released;
      Freed.Ended = Memory.here();
    }
    return Value();
  case Member::Resize: {
    Memory.escape(Old, false);
    const Value Wanted =
        !Rest.empty() && Rest[0].Type.isInteger() ? Rest[0].Is : Value();
    const Value New = replace(Wanted);
    // A vector that shrinks keeps its capacity.
    New.target()->Resized = !Count.isNull() || !Block || Block->Resized;
    if (Count.isNull() && Wanted)
      build(New, Wanted);
    return Value();
  }
  case Member::Clear:
    destroyElements();
    [[fallthrough]];
  case Member::Reserve:
  case Member::PopBack:
    if (As == Member::PopBack && Of.Element.element()->NeedsDestruction)
      Memory.escape(Old);
    if (Block)
      Block->Resized = true;
    if (X.Now.isReachable())
      setLength(As == Member::Clear
                    ? X.Make.constant(0)
                    : X.Make.add(Count.Is, -(As == Member::PopBack)));
    return Value();
  default:
    return std::nullopt;
  }
}

std::optional<Value> Sequence::run(Member As) {
  if (Size == 0)
    return std::nullopt;
  // Thrust's iterators are not modelled.
  if (As == Member::Size) {
    const Value Count = length(Of, Self);
    nameInput(X, Count);
    return Count;
  }
  if (As == Member::Empty)
    return X.Make.negate(X.Make.truth(length(Of, Self).Is));
  if (As == Member::Data || As == Member::Front ||
      (As == Member::Begin && !Of.IsThrust))
    return at(Memory.number(0));
  if (As == Member::Back || (As == Member::End && !Of.IsThrust))
    return at(X.Make.add(length(Of, Self).Is, -(As == Member::Back)));
  if (As == Member::At)
    return at(Rest[0].Is);
  if (As == Member::Destroy && Of.Is == api::Class::Array &&
      !Of.Type->Fields.empty()) {
    destroy(X, Self, Of.Type.of(Of.Type->Fields.front()));
    return Value();
  }
  if (As == Member::Construct && Of.Is == api::Class::List && Rest.empty()) {
    Memory.fill(Self, 2 * PointerSize, Memory.number(0));
    return Value();
  }
  if (Of.Is != api::Class::Vector)
    return std::nullopt;
  if (Of.In != api::Side::Host)
    X.Now.Queued.finishAll();
  if (As != Member::Begin && As != Member::End)
    return change(As);
  Memory.escape(elements(Of, Self));
  return unknownResult(X, Call, Memory.lost("it is one of Thrust's iterators"));
}

} // namespace

std::optional<Value> callSequence(Executor &X, const api::Class &Of,
                                  const Invocation &Call) {
  return Sequence(X, Of, Call).run(X.Known.model(Call.Callee).As);
}

} // namespace cudalint::execute
