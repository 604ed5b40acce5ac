// Making up for a call on the host that is not followed.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

Value unknownResult(Executor &X, const Invocation &Call, const Term *Kind) {
  if (!Call.Result.isAggregate())
    return Call.Result.size() > 0 ? X.Memory.typed(Kind, Call.Result) : Value();
  X.Memory.fill(Call.Into, Call.Result.size(), Kind);
  return {};
}

/// Whether a library function may reach CUDA through what it is given. Other
/// code that it is given only changes globals.
static bool mayCallBack(Executor &X, const Argument &Given) {
  if (const FunctionRef Pointed = Given.Is.function())
    return !Pointed->Is.IsSystem || !X.Known.model(Pointed).IsStandard;
  const TypeRef Class = classOf(Given);
  if (!Class || !Class->IsClosure)
    return false;
  return Class->Methods.empty() ||
         llvm::any_of(Class->Methods, [&](ir::FunctionId Id) {
           const FunctionRef Body =
               X.Known.body({&Class.module(), &Class.module()[Id]}, {});
           if (Body)
             spoilGlobals(X, Body);
           return Body && X.Known.mayLeadToCuda(Body);
         });
}

/// It may be a function such as isDevicePointer.
static bool mayAskForKind(const Invocation &Call) {
  const TypeRef Result = Call.Result;
  return Call.Arguments.size() == 1 && Call.Arguments[0].Type.isPointer() &&
         !Call.Arguments[0].Type.isReference() &&
         (!Call.Callee || Call.Callee->Kind == ir::FunctionKind::Free) &&
         Result.isInteger() && !api::statusLibrary(Result) &&
         (Result.is(ir::TypeKind::Bool) || Result->IsEnum ||
          !Call.Arguments[0].Type.pointee().element());
}

Value callUnseen(Executor &X, const Invocation &Call) {
  host::World &Memory = X.Memory;
  const FunctionRef Callee = Call.Callee;
  const FunctionRef Body = Callee ? X.Known.body(Callee, {}) : FunctionRef();
  const api::Model *Model =
      Callee && Callee->Is.IsSystem ? &X.Known.model(Callee) : nullptr;
  const bool IsStandard = Model && Model->IsStandard;
  const bool CallsBack =
      !Callee || (Model && Model->RunsStoredCode) ||
      llvm::any_of(Call.Arguments,
                   [&](const Argument &Each) { return mayCallBack(X, Each); });
  const bool OnlyChecks =
      !Body && llvm::any_of(Call.Arguments, [](const Argument &Each) {
        return api::statusLibrary(Each.Type);
      });
  const bool AvoidsCuda =
      !CallsBack &&
      (IsStandard || OnlyChecks || (Body && !X.Known.mayLeadToCuda(Body)));

  const bool IsPlain = Model && Model->IsPlain && !CallsBack &&
                       llvm::none_of(Call.Arguments, [&](const Argument &Each) {
                         return isTelling(X, Each.Is) ||
                                (Each.Type.isPointer() && !Each.Is.isNull() &&
                                 Memory.space(Each.Is) != Space::Host);
                       });

  // It may never return, as a function that reports a fatal error does not.
  if (!IsStandard && !Body) {
    X.Now.LastUnseen = Memory.tick();
    if (X.Failed && X.Failed->has(OnFailure)) {
      X.Now = State();
      return {};
    }
  }
  if (Body ? X.Known.shape(Body).Doomed.any() || Call.Result.isInteger()
           : !Model || (Call.Result.isScalar() && !Call.Result.isPointer()))
    handToUnseenCheck(X, Call);
  bool GetsOwnObject = false;
  for (const Argument &Each : Call.Arguments) {
    GetsOwnObject |= Each.Is.target() &&
                     Each.Is.target()->Is != Object::Foreign && classOf(Each);
    Memory.escape(Each.Is, !Each.Type.isPointer() || !Each.Type->PointsToConst);
  }
  if (!IsStandard && mayAskForKind(Call))
    if (const Object *Asked = Memory.resolve(Call.Arguments[0].Is).target())
      Memory.changeStatus(*Asked).Inspected = true;

  const bool RunsUserCode = CallsBack || (!Model && !OnlyChecks);
  if (Body)
    spoilGlobals(X, Body);
  if (RunsUserCode && (!Body || CallsBack || X.Known.mayLeadToCuda(Body)))
    spoilGlobals(X, /*PrivateToo=*/CallsBack);
  if (!AvoidsCuda && !IsPlain) {
    Memory.forgetWork();
    if (RunsUserCode) {
      Memory.forgetDevice();
      X.Now.PeerAccess = true;
      X.Now.Unasked.finishAll();
    }
  }
  if (!Model && !Body && !Call.ByLibrary)
    followUnseenThrow(X);

  if (api::statusLibrary(Call.Result))
    return fallibleStatus(X);
  const std::string Name =
      Callee ? "'" + Callee->Is.Name + "'" : "a call through a pointer";
  // What a library's class hands back may be what the program gave it.
  if (Body || (Model && GetsOwnObject && Call.Result.isPointer()))
    return unknownResult(
        X, Call,
        Memory.lost("it comes from " + Name + ", which is not followed"));
  return unknownResult(
      X, Call,
      Memory.unseen("it comes from " + Name + ", whose code is not in sight"));
}

} // namespace cudalint::execute
