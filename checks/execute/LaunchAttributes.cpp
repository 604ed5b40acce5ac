// What a kernel's declaration and a launch's attributes say of its shape.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

void readAttributes(Executor &X, const host::Call &Called,
                    host::Launch &Launched) {
  // Of cudaLaunchAttributeID.
  enum { Cooperative = 2, ClusterDimension = 4, ProgrammaticOrder = 6 };
  const host::Operand *List = Called[api::Role::LaunchAttributes];
  const TypeRef Type = List ? List->Type.pointee() : TypeRef();
  const std::optional<int64_t> Count =
      Called.valueOf(api::Role::Count).constant();
  bool KnowsAll =
      Count == 0 || (Count && *Count <= limits::Elements && Type.size() > 0);
  for (int64_t Index = 0; KnowsAll && Index < *Count; ++Index) {
    // An attribute's value lies behind its identifier, which is padded.
    const auto Word = [&](int64_t Which) {
      return X.Memory.read(List->Is, sizeof(int32_t),
                           Index * Type.size() +
                               Which * int64_t(sizeof(int32_t)));
    };
    const std::optional<int64_t> Id = Word(0).constant(),
                                 First = Word(2).constant();
    KnowsAll = Id.has_value();
    if (Id == Cooperative)
      Launched.Cooperative = First ? std::optional(*First != 0) : std::nullopt;
    Launched.IsProgrammatic |= Id == ProgrammaticOrder && First > 0;
    if (Id != ClusterDimension)
      continue;
    const Dim Along{First.value_or(0), Word(3).constant().value_or(0),
                    Word(4).constant().value_or(0)};
    Launched.Cluster =
        *llvm::min_element(Along) > 0 ? std::optional(Along) : std::nullopt;
    Launched.ClusterSet = Word(2)->Origin.At;
  }
  if (!KnowsAll) {
    Launched.Cooperative.reset();
    Launched.Cluster.reset();
  }
}

void applyDeclaredShape(Executor &X, host::Launch &Launched) {
  const ir::Function &Kernel = *Launched.Kernel.Is;
  if (Kernel.ClusterSize[0]) {
    Launched.Cluster = Kernel.ClusterSize;
    Launched.ClusterSet = {Launched.Kernel.In, Kernel.Is.Span};
  }
  for (unsigned Axis = 0; Kernel.BlockSize[0] && Axis < 3; ++Axis) {
    Launched.Block[Axis] = X.Make.constant(Kernel.BlockSize[Axis]);
    if (Kernel.GridCountsClusters)
      Launched.Grid[Axis] = X.Make.multiply(
          Launched.Grid[Axis].Is, X.Make.constant(Kernel.ClusterSize[Axis]));
  }
}

} // namespace cudalint::execute
