// API calls: where the executor and the runtime meet.

#include "checks/execute/Steps.h"
#include "checks/host/Runtime.h"

namespace cudalint::execute {

using api::Role;
using host::Launch;

namespace {

class RuntimeClient : public host::Client {
public:
  RuntimeClient(Executor &X, const Instruction *Site) : X(X), Site(Site) {}

  Value instanceOnDevice(link::GlobalRef Symbol) override {
    return addressOf(X, Symbol, true);
  }
  void touch(const host::Access &Use) override { execute::touch(X, Use); }
  void noteUnseenKernels() override { X.Globals.UnseenKernelRan = true; }
  void launch(const host::Call &Called) override;
  void callBack(const host::Call &Called) override;
  bool holds(const Object &Resource) const override;

  bool usesResult() const override;

private:
  std::array<Value, 3> extentsOf(const host::Call &Called, Role Which);

  Executor &X;
  const Instruction *Site;
};

bool RuntimeClient::usesResult() const {
  const auto &All = X.Top->Function->Instructions;
  return !Site || llvm::any_of(All, [&](const Instruction &User) {
    return llvm::any_of(User.Operands, [&](const ir::Operand &Each) {
      return Each.Kind == ir::OperandKind::Instruction &&
             &All[Each.Index] == Site;
    });
  });
}

/// A dim3, or three numbers.
std::array<Value, 3> RuntimeClient::extentsOf(const host::Call &Called,
                                              Role Which) {
  const host::Operand *First = Called[Which];
  if (!First || !First->Type.isInteger())
    return extentsAt(X, Called.valueOf(Which));
  const Value Dim3 = hold(X, {}, 3 * sizeof(uint32_t));
  int64_t Offset = 0;
  for (const host::Operand &Each : Called.Operands)
    if (Each.As == Which)
      X.Memory.store(
          X.Memory.plus(
              Dim3, std::exchange(Offset, Offset + int64_t{sizeof(uint32_t)})),
          sizeof(uint32_t), Each.Is);
  return extentsAt(X, Dim3);
}

void RuntimeClient::launch(const host::Call &Called) {
  const auto Written = [&](Role Wanted) {
    const host::Operand *Found = Called[Wanted];
    return Found && !Found->Written.isDefault() ? Found->Written : Expression();
  };
  // A template takes the kernel by reference or by pointer.
  const Value Given = Called.valueOf(Role::Kernel);
  Launch Launched{X.Memory.here(),
                  Given.function()
                      ? Given.function()
                      : X.Memory.read(Given, PointerSize).function(),
                  extentsOf(Called, Role::Grid),
                  extentsOf(Called, Role::Block),
                  Called.valueOf(Role::SharedBytes),
                  Called.valueOf(Role::Stream),
                  Written(Role::Grid),
                  Written(Role::Block),
                  Written(Role::SharedBytes),
                  Written(Role::Stream)};
  Launched.Cooperative = Called.Is.Does == api::Action::LaunchCooperative;
  if (Called[Role::Config])
    readAttributes(X, Called, Launched);

  const host::Operand *Table = Called[Role::Arguments];
  const auto Listed =
      llvm::ArrayRef(Called.Operands)
          .take_front(Called.Arity)
          .drop_front(std::min<size_t>(Called.Is.Roles.size(), Called.Arity));
  const FunctionRef Named = Launched.Kernel;
  for (unsigned Index = 0; Named && Index < Named->ParameterCount; ++Index) {
    const TypeRef Type(*Named.In, Named->Locals[Index].Type);
    Argument Each{{}, {}, Type};
    TypeRef Has = Type;
    if (Table) {
      Each.Written = Table->Written;
      Each.Is = X.Memory.asPointer(X.Memory.resolve(X.Memory.load(
          X.Memory.plus(Table->Is, Index * PointerSize), PointerSize)));
      Launched.Slots.push_back(Each.Is);
    } else if (Index < Listed.size()) {
      Each = {Listed[Index].Written, Listed[Index].Is, Type};
      Has = Listed[Index].Type.pointee();
    }
    if (Has.isAggregate() != Type.isAggregate() && !Has.isArray())
      Each.Is = X.Memory.lost("the argument is converted");
    else if (!Has.isAggregate())
      Each.Is = X.Memory.load(Each.Is, Has);
    Launched.Arguments.push_back(Each);
  }
  if (!Named)
    for (const host::Operand &Each : Called.Operands)
      X.Memory.escape(Each.Is, false);
  startLaunch(X, Launched, /*ByChevrons=*/false);
}

void RuntimeClient::callBack(const host::Call &Called) {
  const Value Data = Called.valueOf(Role::UserData);
  if (const FunctionRef Body = Called.valueOf(Role::Callback).function();
      Body && Body->isDefined() && Body->ParameterCount > 0)
    aside(X, [&] {
      const llvm::SaveAndRestore Inside(X.Memory.Callback, X.Memory.here());
      Invocation Start{Body};
      Start.Arguments.resize(Body->ParameterCount);
      Start.Arguments.back().Is = Data;
      invoke(X, Start);
    });
  X.Memory.escape(Data);
  spoilGlobals(X, /*PrivateToo=*/true);
}

bool RuntimeClient::holds(const Object &Resource) const {
  bool Found = false;
  const auto Search = [&](const Variables &Locals) {
    Locals.forEach([&](unsigned Index) {
      if (const Value *Held = Locals.find(Index))
        forEachArm(*Held, [&](const Value &Each) {
          Found |= Each.target() == &Resource;
        });
    });
  };
  Search(X.Now.Locals);
  for (const Frame *Each = X.Top; Each; Each = Each->Caller)
    Search(Each->CallerLocals);
  return Found;
}

} // namespace

Value callApi(Executor &X, const api::Function &Described,
              const Invocation &Call) {
  RuntimeClient Client(X, Call.Site);
  host::Runtime Called(X.Memory, Client, Described, Call.Arguments);
  if (Called.call().isCuda() && !Described.position(Role::Grid) &&
      Described.Does != api::Action::LaunchWithConfig) {
    llvm::SmallVector<Value> Buffers;
    for (const host::Operand &Each : Called.call().Operands)
      if (llvm::is_contained({Role::Target, Role::Destination, Role::Source,
                              Role::Symbol, Role::OperandIn, Role::OperandOut,
                              Role::TableIn, Role::TableOut},
                             Each.As))
        Buffers.push_back(Each.Is);
    noteSite(X, false, Buffers);
  }
  if (const Value Result = Called.run())
    return X.Memory.typed(Result, Call.Result);
  // After a release that has failed, a second one would be no fault.
  if (api::statusLibrary(Call.Result))
    return Described.Does == api::Action::Release ? X.Memory.number(0)
                                                  : fallibleStatus(X);
  const Term *Result = X.Memory.input("it comes from " + Described.Name,
                                      Called.call().isCuda() ? OnUnseen : 0);
  // The same argument of the program reads the same each time.
  if (const Value Text = Called.call().valueOf(Role::Input);
      Described.Does == api::Action::ReadInput && Text.target() &&
      Text.target()->Is == Object::Foreign &&
      X.Memory.storage(*Text.target()).Bytes.cells().back().Stamp == 0)
    Result = X.Parsed.try_emplace(Text.Is, Result).first->second;
  // A length, a time or a random number is not the user's to choose.
  if (Described.Does != api::Action::ReadInput && isInput(Result))
    X.Memory.Inputs[Result].IsChosen = false;
  return unknownResult(X, Call, Result);
}

} // namespace cudalint::execute
