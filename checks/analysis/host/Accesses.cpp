// Loads and stores: what they give, and which of them the observers see.

#include "checks/analysis/host/Interpreter.h"
#include "checks/analysis/summary/Summaries.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudalint::host {

static bool isAddress(QualType Type) {
  return Type->isPointerType() || Type->isReferenceType();
}

Value Interpreter::unknown(QualType Type, unsigned Marks) {
  if (isAggregate(Type))
    return temporary(Type, {});
  return typed({Value(), World.newIdentity(), (Marks & Integer::Lost) != 0},
               Type);
}

Value Interpreter::typed(const Reading &Found, QualType Type, Space Lies) {
  Value Is = Found.Is;
  if (Type->isIntegralOrEnumerationType()) {
    // Integers hold addresses and handles too.
    if (Is.isNumber() || Is.Target)
      return Is;
    return Value::number(
        Integer::unknown(Found.Identity, Found.Lost ? Integer::Lost : 0));
  }
  if (Type->isNullPtrType())
    return Value::number(0);
  if (!isAddress(Type))
    return Is.Is == Value::Ratio || Is.Is == Value::Function ? Is : Value();

  if (Is.Is == Value::Unknown || Is.Is == Value::Ratio ||
      (Is.isNumber() && !Is.constant())) {
    const Object *&Known = ForeignObjects[Found.Identity >> 1];
    if (!Known) {
      Known = &World.discover(Lies);
      Known->Aliased = Found.Lost;
    }
    Is = Value::pointer(*Known);
  }
  if (!Is.Pointee)
    Is.Pointee = elementOf(Type->getPointeeType());
  return Is;
}

Value Interpreter::peek(const Value &Address, QualType Type) {
  if (Type.isVolatileQualified() && !isAddress(Type))
    return unknown(Type);
  if (Type->isRealFloatingType() && onDevice())
    return {};
  return typed(World.load(Address, sizeOf(Type)), Type);
}

void Interpreter::poke(const Value &Address, QualType Type,
                       const Value &Stored) {
  World.store(Address, sizeOf(Type), Stored);
}

Value Interpreter::load(const Value &Address, QualType Type, const Expr *At) {
  touch(Address, sizeOf(Type), false, At, Type.isVolatileQualified());
  // Other threads may have written what this one has not.
  const bool OthersWrite =
      onDevice() && Address.space() != Space::Local &&
      (Address.space() == Space::Shared || Address.Amount.has(Integer::Thread));
  if (OthersWrite && !isAddress(Type))
    return unknown(Type, Integer::Lost);
  if (OthersWrite && Address.space() != Space::Shared &&
      onlyCountsUp(Address.Amount)) {
    // Of a table of pointers, follow the one that the first thread gets.
    Value First = Address;
    First.Amount = Address.Amount.offset();
    const Reading Found = World.read(First, PointerSize);
    if (Found.Is.Target && !World.load(Address, PointerSize).Is.Target)
      return typed(Found, Type);
  }
  return Summaries(*this).recognise(peek(Address, Type), At);
}

void Interpreter::store(const Value &Address, QualType Type,
                        const Value &Stored, const Expr *At) {
  touch(Address, sizeOf(Type), true, At, Type.isVolatileQualified());
  if (isOwnVariable(Stored) && Address.Target &&
      Address.Target->Made.Within != World.Stack &&
      (Address.space() == Space::Local || !Device->Under) &&
      Address.space() != Space::Device && Address.space() != Space::Shared &&
      World.Stack->Callee->hasAttr<CUDADeviceAttr>())
    Top->Lent.emplace_back(Address, World.here(At->getBeginLoc()));
  if (!onDevice() || Address.space() == Space::Local)
    return poke(Address, Type, Stored);
  const bool IsPrivate =
      Stored.space() == Space::Local || Stored.space() == Space::Shared;
  if (IsPrivate && Address.space() != Space::Shared)
    Device->Published.emplace_back(Stored.Target,
                                   World.here(At->getBeginLoc()));
  // Many threads make this store, so a number says nothing of the outcome.
  poke(Address, Type, isAddress(Type) ? Stored : Value());
}

void Interpreter::copyObject(const Value &To, const Value &From, QualType Type,
                             const Expr *At) {
  const auto *Class = Type->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && Class->isEmpty())
    return;
  const int64_t Size = sizeOf(Type);
  touch(From, Size, false, At);
  touch(To, Size, true, At);
  World.copy(To, From, Size);
}

/// OpenACC and OpenMP can run what looks like host code on the device.
static bool mayBeOffloaded(const CallSite *Site) {
  static const llvm::Regex Directive(
      "[Pp]ragma[ \t(\"]+(acc|omp[ \t]+target)[ \t]");
  for (; Site; Site = Site->Caller)
    if (Directive.match(bodyText(*Site->Callee)))
      return true;
  return false;
}

void Interpreter::touch(const Value &Address, std::optional<Integer> Size,
                        bool Writes, const Expr *At, bool Coordinated) {
  const Object *Target = Address.Target;
  const Space In = Address.space();
  if (!onDevice()) {
    const bool IsOrdinary = In == Space::Host || In == Space::Unknown;
    if (!Target || (IsOrdinary && Target->Is == Object::Variable))
      return;
    // The host may be polling a flag that the device sets when it is done.
    if (Coordinated && !Writes && In != Space::Host)
      World.Now.Queued.finishAll();
    if ((IsOrdinary && World.status(*Target).Is == Status::Live) ||
        (In == Space::Device && mayBeOffloaded(World.Stack)))
      return;
    return tell(&Observer::onAccess, {Agent::Host, Address, std::move(Size),
                                      Writes, At, Coordinated});
  }

  if (Address.Is == Value::Unknown)
    return;
  if ((In == Space::Local || In == Space::Shared) && World.exists(*Target) &&
      World.status(*Target).Is == Status::Live)
    return;
  Access Made{Agent::Kernel, Address, std::move(Size), Writes, At, Coordinated};
  Made.Under = Device->Under;
  Made.Certain = !World.Now.Taken.hasUniformBranchAfter(Device->PathDepth);
  if (Made.Under)
    Made.Stream = Made.Under->On;
  tell(&Observer::onAccess, Made);
  if (Target && Made.Under && Made.Certain && World.Now.Reachable)
    Device->Touched.push_back(operationOf(Made));
}

Operation Interpreter::operationOf(const Access &Made) {
  Operation Queued{Made.Address.Target, Made.span(), Made.Writes, Made.By,
                   Made.As};
  Queued.At = Made.Under ? Made.Under->At
                         : World.here(Made.Through->Written->getBeginLoc());
  Queued.Kernel = Made.Under ? Made.Under->Kernel : nullptr;
  Queued.Stream = Made.Stream;
  Queued.Coordinated = Made.Coordinated;
  return Queued;
}

void Interpreter::enqueue(Operation Queued, Work State::*Into) {
  if (World.Now.MayCapture)
    return;
  Queued.Id = ++Operations;
  Queued.PathDepth = World.Now.Taken.depth();
  (World.Now.*Into).add(std::move(Queued));
}

} // namespace cudalint::host
