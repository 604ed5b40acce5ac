#include "checks/rules/device/DeviceRule.h"

namespace cudalint {

using api::Resource;
using host::DeviceChoice;

bool DeviceRule::differ(const DeviceChoice &A, const DeviceChoice &B) const {
  const Integer Distance = A.Ordinal - B.Ordinal;
  if (A.By == DeviceChoice::Unknown || B.By == DeviceChoice::Unknown)
    return false;
  if (Distance.constant())
    return Distance.offset() != 0;
  // Device 0, which nobody chose, is wrong for every other choice.
  return (A.By != DeviceChoice::Selected || B.By != DeviceChoice::Selected) &&
         !Distance.has(Integer::Lost) && !certainly(Integer::isZero(Distance));
}

std::optional<DeviceChoice> DeviceRule::neededBy(const Access &Use) const {
  const Object &Used = *Use.Address.Target;
  const DeviceChoice &Current = memory().Now.Device;
  const Action Does = Use.Through ? Use.Through->Is.Does : Action::Launch;
  // A communicator, or a user's wrapper, may select a device of its own.
  if (Use.Through && (Use.Through->Is.From == api::Library::Nccl ||
                      Use.Through->Is.From == api::Library::User))
    return std::nullopt;
  auto DeviceOf = [](const Value &Other) {
    return Other.Target ? Other.Target->Device : DeviceChoice();
  };

  if (Use.onDevice() && Used.Declaration)
    return Use.Writes ? std::nullopt : std::optional(Current);
  if (Use.onDevice() && !memory().PeerAccess && Used.space() == Space::Device &&
      Used.resource() != Resource::PoolMemory)
    return Current;
  if ((Used.resource() == Resource::Stream && Does == Action::Launch) ||
      (Used.resource() == Resource::Handle && Does == Action::Compute))
    return Current;
  if (Used.resource() == Resource::Event && Does == Action::RecordEvent)
    return Use.Stream.isDefault()
               ? Current
               : DeviceOf(Use.Through->valueOf(Role::Stream));
  if (Use.As == Role::EndEvent)
    return DeviceOf(Use.Through->valueOf(Role::Event));
  return std::nullopt;
}

bool DeviceRule::servedAnother(const Access &Use, const DeviceChoice &Owner,
                               const DeviceChoice &User) {
  if (Owner.By != DeviceChoice::Selected || !Owner.Ordinal.constant() ||
      User.Ordinal.constant() ||
      certainly(Integer::isZero(Owner.Ordinal - User.Ordinal)))
    return false;
  uint64_t Key =
      mix(Use.Written->getExprLoc().getRawEncoding(), User.Ordinal.hash());
  for (const host::CallSite *Site = memory().Stack; Site; Site = Site->Caller)
    Key = mix(mix(Key, Site->Loc.getRawEncoding()), Site->Callee->getID());
  const int64_t Ordinal = Owner.Ordinal.offset();
  return FirstOwners.try_emplace(Key >> 1, Ordinal).first->second != Ordinal;
}

void DeviceRule::onAccess(const Access &Use) {
  const std::optional<DeviceChoice> User =
      Use.Address.Target ? neededBy(Use) : std::nullopt;
  if (!User)
    return;
  const Status &Now = statusOf(Use.Address);
  const DeviceChoice Owner = Now.FilledOn.value_or(Use.Address.Target->Device);
  if (differ(Owner, *User) ||
      (!Now.FilledOn && servedAnother(Use, Owner, *User)))
    judge({Use, Owner, *User, Now.FilledAt});
}

Report DeviceRule::explain(const Mismatch &Found, llvm::StringRef Predicate) {
  Report Made = flag(Found.Use, quoted(Found.Use) + " " + Predicate);
  if (Found.Filled)
    Made.because(Found.Filled, "only that device's instance is filled here");
  else
    Made.origin(Found.Use.Address);
  Made.because(Found.Owner.At, "its device is selected here")
      .because(Found.User.At, Found.User.By == DeviceChoice::ThreadStart
                                  ? "the thread starts here, on device 0"
                                  : "the other device is selected here");
  return Made;
}

} // namespace cudalint
