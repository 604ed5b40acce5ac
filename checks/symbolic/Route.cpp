#include "checks/symbolic/Route.h"

namespace cudalint::symbolic {

std::vector<Note> stackOf(const CallSite *Within) {
  std::vector<Note> Calls;
  for (const CallSite *Site = Within; Site; Site = Site->Caller)
    if (Site->At && Site->isWritten())
      Calls.push_back(
          {Site->At, Site->Callee->Space == ir::ExecutionSpace::Kernel
                         ? "launched here"
                         : ""});
  std::ranges::reverse(Calls);
  return Calls;
}

std::vector<Note> branchesOf(const Path *Taken) {
  constexpr size_t MostBranches = 6;
  std::vector<Note> Tests;
  for (; Taken && Tests.size() < MostBranches; Taken = Taken->Parent)
    if (Taken->Source && Taken->Why != Path::Check &&
        Taken->Alternatives.empty() &&
        llvm::none_of(
            Tests, [&](const Note &Each) { return Each.At == Taken->Source; }))
      Tests.push_back({Taken->Source, Taken->isLoop()
                                          ? "the path enters this loop"
                                          : "the path depends on this test"});
  std::ranges::reverse(Tests);
  return Tests;
}

} // namespace cudalint::symbolic
