#include "checks/rules/HostRule.h"
#include "checks/rules/Culprits.h"
#include "checks/rules/Words.h"
#include "checks/symbolic/Route.h"

namespace cudalint {

using llvm::Twine;

static void noteCall(Finding &Found, const CallSite &Site) {
  const ir::Function &Callee = *Site.Callee.Is;
  const TypeRef Owner(*Site.Callee.In, Callee.Owner);
  if (!Site.isWritten())
    return;
  if (Callee.Kind == ir::FunctionKind::Destructor)
    Found.note(Site.At, formatv("when this '{0}' is destroyed", Owner->Name));
  else if (Site.isLambda())
    Found.note(Site.At, "in the lambda that is called here");
  else
    Found.note(Site.At,
               formatv("in '{0}', {1} here", Callee.Is.Name,
                       Callee.Space == ir::ExecutionSpace::Kernel ? "launched"
                                                                  : "called"));
}

Report::Report(Finding &Found, const CallSite *Within)
    : Found(Found), Within(Within) {
  Found.Stack = stackOf(Within);
}

Report::~Report() {
  for (const CallSite *Site = Within; Site; Site = Site->Caller)
    noteCall(Found, *Site);
  if (!Advice.empty())
    Found.note(Found.At, Advice);
}

Report &Report::from(const Place &At, const Twine &Text) {
  if (At.Within)
    Found.note(At.At, Text, {stackOf(At.Within)});
  else
    Found.note(At.At, Text);
  if (At)
    addCause(Found, Within, At.Within);
  return *this;
}

Report &Report::because(const Place &At, const Twine &Text) {
  from(At, Text);
  const CallSite *Shared = commonCaller(Within, At.Within);
  for (const CallSite *Site = At ? At.Within : nullptr; Site && Site != Shared;
       Site = Site->Caller)
    if (Site->Callee->Space != ir::ExecutionSpace::Kernel)
      noteCall(Found, *Site);
  return *this;
}

Report &Report::origin(const Value &Pointer) {
  const Object *Target = Pointer.target();
  if (!Target)
    return *this;
  if (Target->Is == Object::Variable)
    from(Target->Created,
         formatv("'{0}' is declared here", Target->Named.Name));
  else if (Target->Is != Object::Temporary)
    because(Target->Created, Target->In == Space::Unknown &&
                                     Target->resource() != api::Resource::None
                                 ? "created here"
                                 : "allocated here");
  if (Pointer->Uploaded)
    because(*Pointer->Uploaded, "the pointer is copied to the device here");
  return *this;
}

Report &Report::advise(const Twine &Text) {
  Advice = Text.str();
  return *this;
}

Report &Report::blame(llvm::ArrayRef<Place> Places, std::string Detail) {
  Found.Culprits.push_back(culpritAt(Places, std::move(Detail)));
  return *this;
}

Report &Report::blameAllocation(const Value &Pointer) {
  const Object *Target = Pointer.target();
  return Target ? blame(Target->Created, Target->Named.Name.str()) : *this;
}

Report &Report::blameUnset(const Value &Pointer, std::string Field) {
  blame(Pointer->Origin, std::move(Field));
  Found.Culprits.back().SpansRules = true;
  return *this;
}

Report &Report::blameFunction(std::string Detail) {
  return Within ? blame({{{Within->Callee.In, Within->Callee->Is.Span}}},
                        std::move(Detail))
                : *this;
}

Report HostRule::flag(Location At, const Twine &Message) {
  Finding &Found = report(At ? At : world().At, Message);
  Found.During = world().At;
  Found.Branches = branchesOf(world().Now.Taken);
  return {Found, world().Stack};
}

Report HostRule::flag(const Place &At, const Twine &Message) {
  Finding &Found = report(At.At, Message);
  Found.PrecedesNotes = At.At != world().At;
  return {Found, At.Within};
}

const host::Argument *HostRule::argumentOf(const Access &Use) const {
  const Value &Sought = Use.Address;
  const auto Matches = [&](const Value &Other) {
    return Sought.target()
               ? Other.target() == Sought.target()
               : Other.Is == Sought.Is && Other->Origin.At == Sought->Origin.At;
  };
  // Of two parts of one buffer, the one that the first thread starts in.
  for (const host::Argument &Each : Use.Under->Arguments)
    if (Sought.target() && Matches(Each.Is) &&
        Each.Is.amount() == Use.span().Begin)
      return &Each;
  for (const host::Argument &Each : Use.Under->Arguments)
    if (Matches(Each.Is))
      return &Each;
  for (const host::Argument &Each : Use.Under->Arguments) {
    bool Holds = false;
    world().forEachReachable(Each.Is, [&](const Value &Reached) {
      Holds |= llvm::any_of(world().valuesAt(Reached), Matches);
    });
    if (Holds)
      return &Each;
  }
  return nullptr;
}

Report HostRule::flag(const Access &Use, const Twine &Message) {
  if (!Use.Under)
    return flag(Use.Written, Message);
  const host::Argument *Argument = argumentOf(Use);
  Finding &Added =
      report(Argument && Location(Argument->Written) ? Argument->Written
                                                     : Use.Under->At.At,
             Message);
  Added.During = Use.Under->At.At;
  Added.Branches = branchesOf(world().Now.Taken);
  Report Found(Added, Use.Under->At.Within);
  Found.because(here(Use.Written), Use.Writes ? "the kernel writes here"
                                              : "the kernel reads here");
  return Found;
}

std::string HostRule::quoted(Expression Written) {
  return words::quote(Written, "this value");
}

std::string HostRule::quoted(const Access &Use) const {
  const host::Argument *Argument = Use.Under ? argumentOf(Use) : nullptr;
  if (!Argument)
    return quoted(Use.Written);
  return (Argument->Is.target() == Use.Address.target() ? ""
                                                        : "a pointer inside ") +
         quoted(Argument->Written);
}

Place HostRule::lastQueuedWith(const Operation &Pending) const {
  const Operation *Last = &Pending;
  for (const Operation &Each : world().Now.Queued.operations())
    if (Each.Stream == Pending.Stream && Each.Id > Last->Id)
      Last = &Each;
  return Last->At;
}

std::string HostRule::fieldOf(const Access &Use) const {
  const host::Argument *Argument = Use.Under ? argumentOf(Use) : nullptr;
  const auto Comes = [](Expression Part, ir::Opcode From) {
    return Part.source() && Part.source()->Op == From;
  };
  // A kernel reads it from a struct that it is given.
  Expression Part =
      Argument && !Argument->Type.isRecord() ? Argument->Written : Use.Written;
  while (Comes(Part, ir::Opcode::Element) || Comes(Part, ir::Opcode::Cast) ||
         Comes(Part, ir::Opcode::Load))
    Part = Part.operand(0);
  return Comes(Part, ir::Opcode::Field) ? std::to_string(Part.source()->Index)
                                        : "";
}

bool HostRule::exceeds(const Polynomial &Count, const Polynomial &Limit) const {
  if (exceedsAsItIs(Count, Limit))
    return true;
  const Polynomial Difference = Count - Limit;
  if (!Difference.has(Lost))
    return false;
  Terms &Make = world().Make;
  const Term *Excess = Difference.toTerm(Make), *Guard = nullptr;
  walk(Excess, [&](const Term *Each) {
    if (Each->Kind == Op::Select && !Each->Tag && !Guard)
      Guard = Each->left();
    return !Guard;
  });
  return Guard && llvm::all_of(std::array{0, 1}, [&](int Holds) {
           llvm::DenseMap<const Term *, const Term *> Done;
           const auto Chosen = [&](const Term *Part) {
             return Part == Guard ? Make.constant(Holds) : nullptr;
           };
           return exceedsAsItIs(Make.rebuild(Excess, Done, Chosen), {});
         });
}

bool HostRule::exceedsAsItIs(const Polynomial &Count,
                             const Polynomial &Limit) const {
  const Polynomial Excess = Count - Limit;
  // A value that was lost may be zero, unless it is the limit itself.
  const std::optional<Polynomial> Times = Count.exactlyOver(Limit);
  return Excess.positiveForCounts() &&
         (!Excess.has(Lost | OnIteration | OnDefault) ||
          (Times && Times->constant()) ||
          (!Excess.has(OnIteration | OnDefault) &&
           world().isPositive(Excess) == true)) &&
         world().isPositive(Excess) != false;
}

static bool needsNone(const Term *Condition) {
  const Term *Test = Condition->Kind == Op::Not ? Condition->left() : nullptr;
  return Test && Test->Kind == Op::Less && Test->left()->is(0) &&
         Test->has(OnUnseen);
}

bool HostRule::isBehindLostBranch() const {
  for (const Path *Link = world().Now.Taken; Link; Link = Link->Parent)
    if (Link->Why != Path::Check && !Link->isLoop() &&
        !Link->Condition->has(OnCoordinates) &&
        (Link->Condition->has(OnUnknown) || needsNone(Link->Condition)))
      return true;
  return false;
}

bool HostRule::isPageable(const Value &Pointer) const {
  return spaceOf(Pointer) == Space::Host &&
         Pointer.target()->Is != Object::Code && !reachesPageableMemory();
}

bool HostRule::overruns(const Access &Use) const {
  const Object *Target = Use.Address.target();
  return Target && Target->size() && Use.Size &&
         exceeds(Use.Address.amount() + *Use.Size, Target->size());
}

bool isScalarRole(Role As) {
  return As == Role::ScalarIn || As == Role::ScalarOut;
}

} // namespace cudalint
