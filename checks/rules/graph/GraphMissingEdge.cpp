#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

StringRef verbOf(const Operation &Done) {
  if (Done.By == Agent::Runtime)
    return Done.As == Role::Target ? "frees" : "allocates";
  return Done.Writes ? "writes" : "reads";
}

class GraphMissingEdge : public HostRule {
public:
  using HostRule::HostRule;

  void onUnordered(const host::Unordered &Pair) override {
    if (Pair.Later)
      flag(Pair.Later->At,
           formatv(
               "this node {0} {1}, which another {2}, and no edge orders them",
               verbOf(*Pair.Later),
               words::object(*Pair.Earlier.On, Pair.Later->At.Within,
                             "a buffer"),
               verbOf(Pair.Earlier)))
          .because(Pair.Earlier.At, "the other node is added here")
          .origin(world().Make.base(*Pair.Earlier.On))
          .advise("list " +
                  words::pointee(
                      words::argumentAt(Pair.Earlier.At.At, Role::Result),
                      "the other node") +
                  " among this node's dependencies");
  }
};

} // namespace

CUDA_DEFINE_RULE(GraphMissingEdge)

} // namespace cudalint
