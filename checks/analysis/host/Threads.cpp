// Code that runs beside the path that is being followed.

#include "checks/analysis/host/Interpreter.h"

using namespace clang;

namespace cudalint::host {

void Interpreter::aside(llvm::function_ref<void()> Follow) {
  State Before = World.Now;
  World.Now.Queued.finishAll();
  World.Now.Capturing.reset();
  Follow();
  World.Now = std::move(Before);
}

Value Interpreter::callThrough(const Argument &Callable,
                               ArrayRef<Argument> Arguments, const Expr &At) {
  const QualType Type = Callable.Written->getType();
  const FunctionDecl *Target = Callable.Is.Code;
  Value This;
  if (const auto *Class = Type->getAsCXXRecordDecl()) {
    Target = callOperator(*Class);
    This = Callable.Is;
  } else if (!Target) {
    Target = World.read(Callable.Is, sizeOf(Type)).Is.Code;
  }
  if (Type->isMemberPointerType() && !Arguments.empty()) {
    const Argument &Self = Arguments.consume_front();
    const QualType Has = Self.Written->getType();
    This = Has->isPointerType() ? peek(Self.Is, Has) : Value();
  }
  if (Target)
    return forward(*Target, This, Arguments, &At);
  Invocation Unknown{&At, nullptr, Callable.Is};
  Unknown.Arguments.assign(Arguments);
  return callUnseen(Unknown);
}

void Interpreter::startThread(const Argument &Callable,
                              ArrayRef<Argument> Arguments, const Expr &At) {
  aside([&] {
    World.Now.Device = {DeviceChoice::ThreadStart, 0,
                        World.here(At.getBeginLoc())};
    callThrough(Callable, Arguments, At);
  });
}

} // namespace cudalint::host
