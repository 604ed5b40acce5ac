#include "checks/rules/device/DeviceRule.h"
#include "checks/rules/Words.h"

namespace cudalint {

using api::Resource;

bool DeviceRule::differ(const DeviceChoice &A, const DeviceChoice &B) const {
  // A library that has selected no device either time leaves that to its user.
  if (A.By == DeviceChoice::Unknown || B.By == DeviceChoice::Unknown ||
      (A.By == DeviceChoice::Caller && B.By == DeviceChoice::Caller))
    return false;
  const Polynomial Distance = Polynomial(A.Ordinal) - B.Ordinal;
  if (Distance.constant())
    return Distance.offset() != 0;
  // Device 0, which nobody chose, is wrong for every other choice. So is a
  // constant, where the user chooses the other.
  const bool IsFree = (A.Ordinal->isConstant() || B.Ordinal->isConstant()) &&
                      !Distance.has(OnUnseen | OnIteration) &&
                      !world().wasTested(A.Ordinal) &&
                      !world().wasTested(B.Ordinal);
  return (A.By != DeviceChoice::Selected || B.By != DeviceChoice::Selected ||
          IsFree) &&
         !Distance.has(Lost) && world().isZero(Distance) != true;
}

std::optional<DeviceChoice> DeviceRule::neededBy(const Access &Use) const {
  const Object &Used = *Use.Address.target();
  const DeviceChoice &Current = world().Now.Device;
  const Action Does = Use.Through ? Use.Through->Is.Does : Action::Launch;
  // A communicator, or a user's wrapper, may select a device of its own.
  if (Use.Through && (Use.Through->Is.From == api::Library::Nccl ||
                      Use.Through->Is.From == api::Library::User))
    return std::nullopt;
  auto DeviceOf = [](const Value &Other) {
    return Other.target() ? Other.target()->Device : DeviceChoice();
  };

  if (Use.onDevice() && Used.Global)
    return Use.Writes ? std::nullopt : std::optional(Current);
  if (Use.onDevice() && !world().Now.PeerAccess &&
      spaceOf(Use.Address) == Space::Device &&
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
  if (Owner.By != DeviceChoice::Selected || !Owner.Ordinal->isConstant() ||
      !User.Ordinal || User.Ordinal->isConstant() ||
      world().isZero(Polynomial(Owner.Ordinal) - User.Ordinal) == true)
    return false;
  std::vector<const void *> Key{keyOf(Use.Written), User.Ordinal};
  for (const CallSite *Site = world().Stack; Site; Site = Site->Caller)
    Key.insert(Key.end(), {keyOf(Site->At), Site->Callee.Is});
  return FirstOwners.try_emplace(Key, Owner.Ordinal).first->second !=
         Owner.Ordinal;
}

void DeviceRule::onAccess(const Access &Use) {
  const std::optional<DeviceChoice> User =
      Use.Address.target() ? neededBy(Use) : std::nullopt;
  if (!User)
    return;
  const Status &Now = statusOf(Use.Address);
  const DeviceChoice Owner =
      Now.FilledOn.value_or(Use.Address.target()->Device);
  if (differ(Owner, *User) ||
      (!Now.FilledOn && servedAnother(Use, Owner, *User)))
    judge({Use, Owner, *User, Now.FilledAt});
}

std::string DeviceRule::name(const DeviceChoice &Chosen, StringRef Otherwise) {
  if (const std::optional<int64_t> Ordinal = Value(Chosen.Ordinal).constant())
    return formatv("device {0}", *Ordinal);
  const std::string Given =
      words::quote(words::argumentAt(Chosen.At.At, Role::Device), "");
  return Given.empty() ? Otherwise.str() : "device " + Given;
}

Report DeviceRule::explain(const Mismatch &Found, StringRef Predicate) {
  Report Explained = flag(Found.Use, quoted(Found.Use) + " " + Predicate);
  if (Found.Filled)
    Explained.because(Found.Filled,
                      "only that device's instance is filled here");
  else
    Explained.origin(Found.Use.Address);
  Explained.blame({Found.Owner.At, Found.User.At})
      .because(Found.Owner.At, "its device is selected here")
      .because(Found.User.At, Found.User.By == DeviceChoice::ThreadStart
                                  ? "the thread starts here, on device 0"
                                  : "the other device is selected here");
  return Explained;
}

} // namespace cudalint
