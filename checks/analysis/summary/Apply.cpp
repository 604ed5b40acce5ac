// A summary only adds to a call that has been taken as unseen, so what it does
// not cover stays unknown.

#include "checks/analysis/host/Runtime.h"
#include "checks/analysis/summary/Names.h"
#include "checks/analysis/summary/Summaries.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::host {

static void setAllocator(Object &Block, const api::Function *Allocator) {
  Block.Allocator = Allocator;
  Block.In = Allocator ? spaceOf(Allocator->Kind, false) : Space::Host;
  Block.Flags.reset();
  Block.Escaped = true;
}

Value Summaries::recognise(Value Loaded, const Expr *From) {
  const Object *Target = Loaded.Target;
  if (!From || !Target || Target->Is != Object::Foreign ||
      Target->In != Space::Unknown || Machine.onDevice())
    return Loaded;
  if (const std::optional<Origin> Known =
          Machine.Shared.Known.origins().of(*From)) {
    Object &Block = World.revise(*Target);
    setAllocator(Block, Known->Allocator);
    Block.Made = {Known->At};
  }
  return Loaded;
}

void Summaries::use(const Effect &Told, const Argument &Given) {
  if (!Given.Is.Target)
    return;
  // Nothing is known of the offsets, so only a use that is wrong at any is
  // told.
  const bool ByHost = Told.Does == Effect::HostUse;
  if (Given.Is.space() == (ByHost ? Space::Device : Space::Host) ||
      World.status(*Given.Is.Target).Is != Status::Live)
    Machine.tell(&Observer::onAccess,
                 {ByHost ? Agent::Host : Agent::Kernel, Given.Is, std::nullopt,
                  Told.Number != 0, Given.Written});
}

void Summaries::release(const Effect &Told, const Argument &Given,
                        const Invocation &Made) {
  const api::Function *By = api::lookup(Told.By, Told.Number);
  if (!By || !Given.Is.Target)
    return;
  const Call Through{*By, cast<CallExpr>(Made.Written)};
  Runtime(Machine).release({Given.Is, Given.Written, By->Name, &Through},
                           Made.location());
}

Value Summaries::allocate(const Effect &Told, const Invocation &Made) {
  const api::Function *By = api::lookup(Told.By, Told.Number);
  Object &Block = World.create(By ? Object::Acquired : Object::New,
                               Space::Unknown, Made.location());
  setAllocator(Block, By);
  Value Address = Value::pointer(Block);
  Address.Origin = Made.location();
  Address.Second = World.newInteger();
  return Address;
}

/// A summary is drawn for pointers that are distinct and not null.
static bool hasUsualArguments(const Invocation &Made) {
  llvm::SmallPtrSet<const Object *, 8> Targets;
  return llvm::all_of(Made.Arguments, [&](const Argument &Each) {
    return Each.Is.Target
               ? Targets.insert(Each.Is.Target).second
               : !Each.Is.isNull() || !Each.Written->getType()->isPointerType();
  });
}

Value Summaries::apply(const Invocation &Made, Value Result) {
  const Summary *Known = Machine.Shared.Known.summary(*Made.Callee);
  if (!Known || Machine.onDevice() || !World.Now.Reachable ||
      !isa_and_nonnull<CallExpr>(Made.Written) || !hasUsualArguments(Made))
    return Result;
  for (const Effect &Told : Known->Effects) {
    if (Told.Argument >= static_cast<int>(Made.Arguments.size()))
      continue;
    const Argument Given = Told.Argument == Effect::NoArgument
                               ? Argument{nullptr, Value::number(Told.Number)}
                               : Made.Arguments[Told.Argument];
    const SourceLocation There = locate(Told.At, Sources);
    llvm::SaveAndRestore<const CallSite *> Inside(
        World.Stack, &Machine.Sites.emplace_back(
                         CallSite{There, Made.Callee, World.Stack, true}));
    switch (Told.Does) {
    case Effect::Allocates:
      if (Told.Argument == Effect::NoArgument)
        Result = allocate(Told, Made);
      else
        World.store(Given.Is, PointerSize, allocate(Told, Made));
      break;
    case Effect::Releases:
      release(Told, Given, Made);
      break;
    case Effect::HostUse:
    case Effect::KernelUse:
      use(Told, Given);
      break;
    case Effect::SetsPointerMode:
      World.store(Given.Is.plus(PointerModeSlot), SlotSize,
                  Value::number(Told.Number, There));
      break;
    case Effect::SetsDevice:
      if (Given.Is.isNumber())
        World.Now.Device = {DeviceChoice::Selected, Given.Is.Amount,
                            World.here(Made.location())};
      break;
    }
  }
  return Result;
}

} // namespace cudalint::host
