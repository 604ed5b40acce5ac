#include "checks/rules/KernelRule.h"
#include "checks/device/LaunchInputs.h"

namespace cudalint {

using llvm::Twine;

static void addNotes(Finding &To, llvm::ArrayRef<Note> All) {
  for (const Note &Each : All)
    To.note(Each.At, Each.Text);
}

static void addContext(Finding &To, const device::Observation &Fact) {
  for (const Location Call : Fact.Where.Calls)
    To.note(Call, "called from here");
  addNotes(To, Fact.LaunchNotes);
  addInputs(To, Fact.Inputs);
}

Finding &KernelRule::reportAt(const device::Observation &Fact,
                              const Twine &Message, const Notes &Own) {
  Finding &Found = report(Fact.Where.At, Message);
  addNotes(Found, Own);
  addContext(Found, Fact);
  return Found;
}

Finding &KernelRule::reportOverrun(const device::Overrun &Fact,
                                   const Twine &Message, const Notes &Own) {
  Finding &Found = reportAt(Fact, Message, Own);
  if (Fact.In == device::Overrun::Buffer && Fact.Launch) {
    addCause(Found, Fact.Launch.Within, Fact.AllocatedIn);
    Found.Calls.insert(Found.Calls.begin(), Fact.Launch.At);
  }
  return Found;
}

Finding &KernelRule::reportAtLaunch(const device::Observation &Fact,
                                    Location Part, const Twine &Message,
                                    const Twine &InKernel) {
  Finding &Found = report(Part ? Part : Fact.Launch.At, Message);
  Found.note(Fact.Where.At, InKernel);
  addContext(Found, Fact);
  return Found;
}

Finding &KernelRule::reportLaunch(const host::Launch &Launched, Location Part,
                                  const Twine &Message, const Notes &Own) {
  Finding &Found = report(Part ? Part : Launched.At.At, Message);
  addNotes(Found, Own);
  addNotes(Found, device::callersOf(Launched.At));
  for (const Value &Each : llvm::concat<const Value>(
           Launched.Grid, Launched.Block, llvm::ArrayRef(Launched.SharedBytes)))
    if (llvm::any_of(
            Own, [&](const Note &Said) { return Said.At == Each->Origin.At; }))
      addCause(Found, Launched.At.Within, Each->Origin.Within);
  return Found;
}

std::optional<KernelRule::Edge>
KernelRule::findEmpty(const host::Launch &Launched, const Term *Amount) const {
  if (!triesEdges() || Amount->isConstant() || Launched.FromDevice)
    return std::nullopt;
  Terms &Make = world().Make;
  InputSearch Search = device::searchInputs(
      device::LaunchRecord::shapeOf(Launched, world()), false);
  const auto Values =
      Search.hasInputs()
          ? Search.empty(Make.binary(Op::Equal, Amount, Make.constant(0)))
          : std::nullopt;
  return Values ? std::optional(Edge{Search.describe(*Values, Amount), 0})
                : std::nullopt;
}

std::optional<KernelRule::Edge>
KernelRule::findPast(const host::Launch &Launched, const Term *Amount,
                     int64_t Limit) const {
  if (!triesEdges() || Amount->isConstant() || Launched.FromDevice)
    return std::nullopt;
  Terms &Make = world().Make;
  InputSearch Search = device::searchInputs(
      device::LaunchRecord::shapeOf(Launched, world()), false);
  // A negative number that has wrapped around is no size.
  const Term *Goal =
      Make.both(Make.binary(Op::Less, Make.constant(Limit), Amount),
                Make.binary(Op::Less, Amount, Make.constant(INT32_MAX)));
  const auto Values = Search.hasInputs() ? Search.large(Goal) : std::nullopt;
  if (!Values)
    return std::nullopt;
  return Edge{Search.describe(*Values, Amount),
              int64_t(Search.evaluate(Amount, *Values).value_or(0))};
}

std::string KernelRule::action(const device::Witness &Who) {
  return llvm::formatv("{0} {1} {2}", Who.Thread, Who.Verb, Who.Element);
}

KernelRule::Notes KernelRule::trail(const device::Witness &To,
                                    const Twine &Text) {
  Notes All;
  if (To.At)
    All.push_back(at(To.At, Text));
  for (const Location Call : To.Calls)
    All.push_back({Call, "that is called from here"});
  return All;
}

KernelRule::Notes KernelRule::otherSide(const device::Conflict &Fact) {
  Notes All{at(Fact.Other.At, action(Fact.Other) + " here")};
  for (const Location Call : Fact.Other.Calls)
    if (!llvm::is_contained(Fact.Where.Calls, Call))
      All.push_back({Call, "that access is called from here"});
  return All;
}

std::string KernelRule::quoted(const Declaration &Named) {
  return Named.Name.empty() ? "the memory" : "'" + Named.Name.str() + "'";
}

} // namespace cudalint
