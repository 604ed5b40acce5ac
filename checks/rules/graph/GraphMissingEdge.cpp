#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class GraphMissingEdge : public HostRule {
public:
  using HostRule::HostRule;

  void onUnordered(const host::Unordered &Pair) override {
    if (Pair.Later)
      flag(Pair.Later->At,
           formatv(
               "this node {0} memory that another {1}, and no edge orders them",
               Pair.Later->Writes ? "writes" : "reads",
               Pair.Earlier.Writes ? "writes" : "reads"))
          .because(Pair.Earlier.At, "the other node is added here")
          .origin(world().Make.base(*Pair.Earlier.On))
          .advise("list that node among this one's dependencies");
  }
};

} // namespace

CUDA_DEFINE_RULE(GraphMissingEdge)

} // namespace cudalint
