#include "checks/rules/KernelRule.h"
#include "checks/device/FactSets.h"
#include "checks/device/LaunchInputs.h"
#include "checks/rules/Culprits.h"
#include "checks/symbolic/Route.h"

namespace cudalint {

using llvm::Twine;

static const device::Observation &commonPart(const device::Fact &Any) {
  return std::visit(
      [](const device::Observation &Each) -> auto & { return Each; }, Any);
}

static void addNotes(Finding &To, llvm::ArrayRef<Note> All) {
  for (const Note &Each : All)
    To.note(Each.At, Each.Text);
}

/// From the root, through the launch, to what a thread does.
static std::vector<Note> stackTo(const device::Witness &Done,
                                 const device::Observation &Fact) {
  std::vector<Note> Stack = stackOf(Fact.Launch.Within);
  if (!Fact.LaunchNotes.empty())
    Stack.push_back(Fact.LaunchNotes.front());
  for (const Location Call : llvm::reverse(Done.Calls))
    Stack.push_back({Call, ""});
  return Stack;
}

/// What other threads, or the same one at another time, do in a fact.
static const device::Witness *secondWitness(const device::Fact &Any) {
  if (const auto *Read = std::get_if<device::UnwrittenRead>(&Any))
    return &Read->Result;
  if (const auto *Overlap = std::get_if<device::SharedOverlap>(&Any))
    return &Overlap->Reader;
  if (const auto *Reuse = std::get_if<device::ReusedStorage>(&Any))
    return &Reuse->Earlier;
  if (const auto *Lone = std::get_if<device::LoneResult>(&Any))
    return &Lone->Call;
  if (const auto *Fault = std::get_if<device::BarrierFault>(&Any))
    return &Fault->Other;
  return device::counterpart(Any);
}

static void addOwnNotes(Finding &To, const device::Fact &Any,
                        llvm::ArrayRef<Note> Own) {
  const device::Observation &Fact = commonPart(Any);
  const device::Witness *Second = secondWitness(Any);
  const auto *Past = std::get_if<device::Overrun>(&Any);
  for (const Note &Each : Own)
    if (Second && Each.At == Second->At)
      To.note(Each.At, Each.Text,
              {stackTo(*Second, Fact), Second->Time > Fact.Where.Time});
    else if (Past && !Past->History.empty() &&
             Each.At == Past->History.front().At)
      To.note(Each.At, Each.Text, {stackOf(Past->AllocatedIn)});
    else
      To.note(Each.At, Each.Text);
}

static void addContext(Finding &To, const device::Fact &Any) {
  const device::Observation &Fact = commonPart(Any);
  for (const Location Call : Fact.Where.Calls)
    To.note(Call, "called from here");
  addNotes(To, Fact.LaunchNotes);
  addInputs(To, Fact.Inputs);
  To.Branches = Fact.Where.Branches;
  To.Culprits = culpritsOf(Any);
}

/// The values that a launch is given, and where they come from. A macro's
/// definition counts once for all of its uses.
static Culprit culpritOf(llvm::ArrayRef<Value> Amounts) {
  llvm::SmallVector<Place> Origins;
  std::string Values;
  for (const Value &Each : Amounts) {
    const Place &Origin = Origins.emplace_back(Each->Origin);
    const ir::Module &M = *Origin.At.In;
    if (const ir::ExpansionId In = M[Origin.At.Span].Macro;
        In && !M[In].IsArgument && M[In].Definition && Each.constant())
      Origins.back() = {{&M, M[In].Definition}};
    Values += std::to_string(Each.constant().value_or(0)) + " ";
  }
  return culpritAt(Origins, Values);
}

Finding &KernelRule::reportAt(const device::Fact &Any, const Twine &Message,
                              const Notes &Own) {
  const device::Observation &Fact = commonPart(Any);
  Finding &Found = report(Fact.Where.At, Message);
  Found.Stack = stackTo(Fact.Where, Fact);
  addOwnNotes(Found, Any, Own);
  addContext(Found, Any);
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

Finding &KernelRule::reportAtLaunch(const device::Fact &Any, Location Part,
                                    const Twine &Message,
                                    const Twine &InKernel) {
  const device::Observation &Fact = commonPart(Any);
  Finding &Found = report(Part ? Part : Fact.Launch.At, Message);
  Found.Stack = stackOf(Fact.Launch.Within);
  Found.note(Fact.Where.At, InKernel, {stackTo(Fact.Where, Fact)});
  addContext(Found, Any);
  return Found;
}

Finding &KernelRule::reportLaunch(const host::Launch &Launched, Location Part,
                                  const Twine &Message, const Notes &Own) {
  Finding &Found = report(Part ? Part : Launched.At.At, Message);
  addNotes(Found, Own);
  addNotes(Found, device::callersOf(Launched.At));
  Found.Stack = stackOf(Launched.At.Within);
  Found.Branches = branchesOf(world().Now.Taken);
  llvm::SmallVector<Value> AtFault;
  for (const Value &Each : llvm::concat<const Value>(
           Launched.Grid, Launched.Block, llvm::ArrayRef(Launched.SharedBytes)))
    if (llvm::any_of(Own, [&](const Note &Said) {
          return Said.At == Each->Origin.At;
        })) {
      addCause(Found, Launched.At.Within, Each->Origin.Within);
      if (Each->Origin)
        AtFault.push_back(Each);
    }
  Found.Culprits = {culpritOf(AtFault)};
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

void KernelRule::fixBetween(Finding &Found, const device::Witness &Earlier,
                            const device::Witness &Later) {
  llvm::ArrayRef<Location> First = Earlier.Calls, Second = Later.Calls;
  while (!First.empty() && !Second.empty() && First.back() == Second.back()) {
    First.consume_back();
    Second.consume_back();
  }
  Found.fixAt(Second.empty() ? Later.At : Second.back(),
              First.empty() ? Earlier.At : First.back());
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
