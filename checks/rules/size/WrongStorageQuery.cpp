#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class WrongStorageQuery : public HostRule {
public:
  using HostRule::HostRule;

  void onStorageUse(const host::StorageUse &Use) override {
    const Query Now{Use.Algorithm->Is.qualifiedName(), Use.Variable.Is.Is,
                    Use.Bytes.Is, here(world().At)};
    if (Use.IsQuery)
      return Queries.push_back(Now);
    const auto Answered = llvm::find_if(
        Queries, [&](const Query &Each) { return Each.Bytes == Now.Bytes; });
    if (Answered == Queries.end() || Answered->Algorithm == Now.Algorithm ||
        Answered->Variable != Now.Variable)
      return;
    // With no query of its own, the code may know the other's need to be
    // larger.
    for (const Query &Own : llvm::make_range(Queries.begin(), Answered))
      if (Own.Algorithm == Now.Algorithm && Own.Variable == Now.Variable &&
          !Own.WasAllocated)
        flag(Use.Variable.Written,
             formatv("{0} holds the size for {1}, not for {2}",
                     quoted(Use.Variable.Written), Answered->Algorithm,
                     Now.Algorithm))
            .because(Own.At, "the right size is asked for here")
            .because(Answered->At, "and overwritten here")
            .advise(
                "give " + Now.Algorithm +
                " a size variable of its own, and allocate the larger size");
  }
  void onCall(const Call &Called) override {
    for (Query &Each : Queries)
      Each.WasAllocated |= Called.Is.Does == Action::Acquire &&
                           Called.valueOf(Role::Bytes).Is == Each.Bytes;
  }

private:
  struct Query {
    std::string Algorithm;
    const Term *Variable, *Bytes;
    Place At;
    bool WasAllocated = false;
  };
  std::vector<Query> Queries;
};

} // namespace

CUDA_DEFINE_RULE(WrongStorageQuery)

} // namespace cudalint
