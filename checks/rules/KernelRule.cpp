#include "checks/rules/KernelRule.h"
#include "checks/analysis/device/LaunchRecord.h"
#include "checks/analysis/host/Launch.h"

using namespace clang;

namespace cudalint {

static void addNotes(Finding &To, ArrayRef<Note> All) {
  for (const Note &Each : All)
    To.note(Each.Loc, Each.Text);
}

static void addCalls(Finding &To, const device::Witness &Inside) {
  for (const Expr *Call : Inside.Calls)
    To.note(Call->getExprLoc(), "called from here");
}

Finding &KernelRule::reportAt(const device::Observation &Fact,
                              const Twine &Message, const Notes &Own) {
  Finding &Made = report(Fact.Where.At, Message);
  addNotes(Made, Own);
  addCalls(Made, Fact.Where);
  addNotes(Made, Fact.LaunchNotes);
  return Made;
}

Finding &KernelRule::reportAtLaunch(const device::Observation &Fact,
                                    const Stmt *Part, const Twine &Message,
                                    const Twine &InKernel) {
  Finding &Made = report(Part ? Part : Fact.Launch, Message);
  Made.note(Fact.Where.At->getBeginLoc(), InKernel);
  addCalls(Made, Fact.Where);
  addNotes(Made, Fact.LaunchNotes);
  return Made;
}

Finding &KernelRule::reportLaunch(const host::Launch &Launch, const Expr *Part,
                                  const Twine &Message, const Notes &Own) {
  Finding &Made = report(Part ? Part : Launch.Written, Message);
  addNotes(Made, Own);
  addNotes(Made, device::callersOf(Launch));
  return Made;
}

std::string KernelRule::action(const device::Witness &Who) {
  return llvm::formatv("{0} {1} {2}", Who.Thread, Who.Verb, Who.Element);
}

KernelRule::Notes KernelRule::otherSide(const device::Conflict &Fact) {
  Notes All{at(Fact.Other.At, action(Fact.Other) + " here")};
  for (const Expr *Call : Fact.Other.Calls)
    if (!llvm::is_contained(Fact.Where.Calls, Call))
      All.push_back({Call->getExprLoc(), "that access is called from here"});
  return All;
}

Note KernelRule::at(const Stmt *Place, const Twine &Text) {
  return {Place ? Place->getBeginLoc() : SourceLocation(), Text.str()};
}

std::string KernelRule::quoted(const NamedDecl *Named) {
  return Named && Named->getDeclName() ? "'" + Named->getNameAsString() + "'"
                                       : "the memory";
}

} // namespace cudalint
