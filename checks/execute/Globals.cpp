// Variables with static storage, functions and literals, as objects.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

constexpr int64_t DynamicSharedAlignment = 16;

static Space spaceOf(link::GlobalRef Global, bool OnDevice) {
  if (Global->Space == ir::MemorySpace::Managed)
    return Space::Managed;
  if (Global->Space == ir::MemorySpace::Device ||
      Global->Space == ir::MemorySpace::Constant)
    return OnDevice ? Space::Device : Space::Placeholder;
  // The device has its own copy of a constant or a virtual table.
  if (OnDevice)
    return Global->IsConst || Global->IsVirtualTable ? Space::Device
                                                     : Space::Unknown;
  // A file out of sight may define it as a symbol.
  return Global->IsDefined || Global->IsVirtualTable ? Space::Host
                                                     : Space::Unknown;
}

/// No other file can name it.
static bool isPrivate(link::GlobalRef Global) {
  const ir::Module &M = *Global.In;
  const ir::Symbol &Is = Global->Is;
  return Global->Owner || Is.Links == ir::Linkage::Internal ||
         llvm::StringRef(Is.Name).contains('.') ||
         (Global->IsDefined && Is.Span && Is.FirstDeclaration == Is.Span &&
          M[M[Is.Span].File].Path == M.Path);
}

static bool isConstant(const Object &Global) {
  return Global.Global->IsVirtualTable ||
         (Global.Global->IsConst && !Global.isSymbol());
}

static void describe(Executor &X, Object &Storage, link::GlobalRef Global) {
  Storage.Is = Object::Variable;
  Storage.Global = Global;
  Storage.Named = {Global->Is.Name,
                   {Global.In, Global->Is.Span},
                   {*Global.In, Global->Type}};
  Storage.Created = {Storage.Named.At};
  Storage.SizeIsTyped = true;
  Storage.Alignment = std::max<int64_t>(Global->Alignment, 1);
  if (const int64_t Size = Storage.Named.Type.size();
      Size > 0 && !Global->IsVirtualTable)
    Storage.Size = X.Make.constant(Size);
}

static const Object &sharedVariable(Executor &X, link::GlobalRef Global) {
  const Object *&Known = X.Device->Shared[Global.Is];
  if (Known)
    return *Known;
  Object &Storage = X.Memory.discover(Space::Shared);
  describe(X, Storage, Global);
  Storage.Created.Within = X.Memory.Stack;
  if (!Global->IsDefined) {
    const std::optional<int64_t> Bytes =
        X.trace() ? X.trace()->Shape.SharedBytes : std::nullopt;
    Storage.IsDynamicShared = true;
    Storage.Size = Bytes ? X.Make.constant(*Bytes) : nullptr;
    Storage.Alignment = DynamicSharedAlignment;
  }
  return *(Known = &Storage);
}

static bool hasFirstValue(Executor &X, const Object &Storage) {
  const link::GlobalRef Global = Storage.Global;
  const Statics &All = X.Globals;
  if (!Global->IsDefined || Storage.In == Space::Placeholder)
    return false;
  if (isConstant(Storage) &&
      !llvm::is_contained(Global.In->Startup, Global->Initialiser))
    return true;
  return All.AreFresh && !All.CallbackRan &&
         (isPrivate(Global) || !All.UnseenCodeRan) &&
         !All.Skipped.test(X.Shared.Does.indexOf(Global)) &&
         (Storage.In == Space::Host ||
          (!All.UnseenKernelRan && Storage.In != Space::Unknown));
}

/// Runs the initialiser of a constant value apart from the current path.
static void initialise(Executor &X, const Object &Storage) {
  const link::GlobalRef Global = Storage.Global;
  const Value Address = X.Memory.pointer(Storage);
  State Apart{{X.Memory.Branches.root()}};
  Apart.Device = X.Now.Device;
  const llvm::SaveAndRestore Now(X.Now, Apart);
  X.Memory.fill(Address, Unbounded,
                X.Memory.with(X.Memory.number(0), [&](Provenance &New) {
                  New.Origin = Storage.Created;
                }));
  if (const FunctionRef Start{
          Global.In,
          Global->Initialiser ? &(*Global.In)[Global->Initialiser] : nullptr};
      Start && !llvm::is_contained(Global.In->Startup, Global->Initialiser)) {
    if (!Start->isDefined() || Start->Instructions.size() > limits::HelperSteps)
      return;
    Kernel Nowhere{.Entry = X.Now.Taken,
                   .Architecture = Global.In->Architecture};
    const llvm::SaveAndRestore Side(
        X.Device, Storage.In == Space::Device ? &Nowhere : nullptr);
    const llvm::SaveAndRestore Tells(X.Memory.Tells, host::World::Nothing);
    const llvm::SaveAndRestore Limit(X.StepLimit,
                                     X.Steps + limits::HelperSteps);
    const llvm::SaveAndRestore Initialising(X.Globals.Initialising, &Storage);
    enter(X, Start, {});
  }
  if (X.Now.isReachable())
    X.Memory.settle(Storage);
}

Value addressOf(Executor &X, link::GlobalRef Named, bool OnDevice) {
  link::GlobalRef &Global = X.Globals.Definitions[Named.Is];
  if (!Global)
    Global = Named->Space == ir::MemorySpace::Builtin ||
                     Named->Space == ir::MemorySpace::Shared
                 ? Named
                 : X.Known.Code.definition(Named);
  const link::GlobalRef Defined = Global;
  const Object *Found = nullptr;
  if (Defined->Space == ir::MemorySpace::Shared) {
    if (!X.Device)
      return X.Memory.asPointer({});
    Found = &sharedVariable(X, Defined);
  } else if (Found = X.Globals.Known.lookup(
                 {Defined.Is, spaceOf(Defined, OnDevice)});
             !Found) {
    Object &Storage = X.Memory.discover(spaceOf(Defined, OnDevice));
    describe(X, Storage, Defined);
    Found = X.Globals.Known[{Defined.Is, Storage.In}] = &Storage;
    if (!Defined->IsVirtualTable && hasFirstValue(X, Storage))
      initialise(X, Storage);
  }
  return X.Memory.with(X.Memory.pointer(*Found), [&](Provenance &New) {
    New.Pointee = Found->Named.Type.element();
    // An object is built where its constructor is called.
    if (Defined->IsVirtualTable && X.Memory.Stack)
      New.Origin = {X.Memory.Stack->At, X.Memory.Stack->Caller};
  });
}

Value addressOf(Executor &X, FunctionRef Named) {
  if (const FunctionRef Body = X.Known.body(
          Named, isDeviceOnly(Named)
                     ? link::Processor{true, X.processor().Architecture}
                     : X.processor()))
    Named = Body;
  const Object *&Known = X.Globals.Constants[{Named.Is, X.Device != nullptr}];
  if (!Known) {
    Object &Code = X.Memory.discover(X.Device ? Space::Device : Space::Host);
    Code.Is = Object::Code;
    Code.Function = Named;
    Known = &Code;
  }
  return X.Memory.madeHere(X.Memory.pointer(*Known));
}

Value addressOf(Executor &X, const ir::Constant &Data) {
  const Object *&Known = X.Globals.Constants[{&Data, X.Device != nullptr}];
  if (!Known) {
    Object &Literal = X.Memory.discover(X.Device ? Space::Device : Space::Host);
    Literal.Text = Data.Text;
    Known = &Literal;
  }
  return X.Memory.pointer(*Known);
}

static void spoil(Executor &X,
                  llvm::function_ref<bool(const Object &)> MayChange) {
  for (const Object *Each :
       llvm::to_vector(llvm::make_second_range(X.Globals.Known)))
    if (!isConstant(*Each) && Each->Global->Space != ir::MemorySpace::Builtin &&
        MayChange(*Each))
      X.Memory.escape(X.Memory.pointer(*Each));
}

void spoilGlobals(Executor &X, bool PrivateToo) {
  // An error path is left behind, and changes nothing for the rest.
  X.Globals.UnseenCodeRan |= !X.Failed;
  X.Globals.CallbackRan |= PrivateToo && !X.Failed;
  spoil(X, [&](const Object &Each) {
    return PrivateToo || !isPrivate(Each.Global);
  });
}

void spoilGlobals(Executor &X, FunctionRef Skipped) {
  const Effect &Own = X.Shared.Does.of(Skipped);
  X.Globals.Skipped |= Own.Changes;
  // What it only reads, it may write through.
  const VariableSet Followed = Own.Reads & X.Shared.Does.pointers();
  spoil(X, [&](const Object &Each) {
    const unsigned Index = X.Shared.Does.indexOf(Each.Global);
    return Own.Changes.test(Index) || Followed.test(Index);
  });
  if (X.Known.leadsToCuda(Skipped))
    spoilDeviceGlobals(X);
}

void spoilDeviceGlobals(Executor &X) {
  X.Globals.UnseenKernelRan = true;
  spoil(X, [](const Object &Each) {
    return (Each.In == Space::Device || Each.In == Space::Managed) &&
           Each.Global->Space != ir::MemorySpace::Constant;
  });
}

} // namespace cudalint::execute
