// Where inputs come from, what they are called, and who may check them unseen.

#include "checks/execute/Steps.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::execute {

void nameInput(Executor &X, const Value &Given, Expression Written) {
  const Term *Leaf = Given.Is;
  while (Leaf && Leaf->Kind == Op::Wrap)
    Leaf = Leaf->left();
  if (const Choice *Either = Given->Chosen;
      Either && Leaf->has(OnParameter) && !Leaf->Target) {
    nameInput(X, Either->Then, Written);
    nameInput(X, Either->Else, Written);
  }
  if (!Leaf || !isInput(Leaf) || !X.Memory.Inputs[Leaf].Name.empty())
    return;
  constexpr size_t Longest = 40;
  Input &Own = X.Memory.Inputs[Leaf];
  if (Written && Written.Is->Kind == ir::OperandKind::Local) {
    const ir::Local &Variable = Written.In->Locals[Written.Is->Index];
    Own.Name = Variable.Name;
    Own.At = {Written.In.In, Variable.Span};
  } else if (const std::string Text =
                 Written
                     ? Written.spelling()
                     : ir::spelling(*X.Memory.At.In, X.Memory.At.Span).str();
             Text.size() <= Longest && llvm::all_of(Text, llvm::isPrint)) {
    Own.Name = Text;
    Own.At = X.Memory.At;
  }
}

void handToUnseenCheck(Executor &X, const Invocation &Call) {
  const auto Mark = [&](const Value &Given) {
    walk(Given.target() ? nullptr : Given.Is, [&](const Term *Each) {
      if (isInput(Each))
        X.Memory.Inputs[Each].MayBeChecked = true;
      return Each->has(OnParameter);
    });
  };
  for (const Argument &Each : Call.Arguments) {
    Mark(Each.Is);
    if (Each.Is.target() && (classOf(Each) || Each.Type.isReference()))
      for (const Cell &Held : X.Memory.storage(*Each.Is.target()).Bytes.cells())
        if (!Held.Uniform)
          Mark(Held.Holds);
  }
}

std::optional<Value> readInput(Executor &X, const Invocation &Call,
                               api::Builtin Does) {
  const auto Read = [&] {
    return X.Memory.input("it is read from outside the program");
  };
  if (Does == api::Builtin::ParsesNumber)
    return X.Memory.typed(Read(), Call.Result);
  const bool IsStream = Does == api::Builtin::Extracts;
  if (IsStream &&
      !(Call.Arguments.size() == 2 && Call.Arguments[1].Type.isReference() &&
        Call.Arguments[1].Type.pointee().isInteger()))
    return std::nullopt;
  for (const Argument &Each : llvm::drop_begin(
           Call.Arguments, IsStream ? 1 : Call.Callee->ParameterCount)) {
    const TypeRef Type = Each.Type.pointee();
    if (Type.isInteger() && Type.size() > 1)
      store(X, {Each.Is, Each.Written, Type.size()},
            X.Memory.typed(Read(), Type));
    else
      X.Memory.escape(Each.Is);
  }
  return IsStream ? Call.Arguments[0].Is
                  : unknownResult(
                        X, Call, X.Memory.unseen("the input may be malformed"));
}

} // namespace cudalint::execute
