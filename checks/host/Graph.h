#ifndef CUDA_LINT_CHECKS_HOST_GRAPH_H
#define CUDA_LINT_CHECKS_HOST_GRAPH_H

#include "checks/host/Work.h"

namespace cudalint::host {

/// What any path has added to a graph.
struct Graph {
  struct Node {
    /// Null for all the work of a capture.
    const Object *Handle = nullptr;
    std::vector<Operation> Does;
    /// The nodes that it depends on, by index.
    llvm::SmallVector<unsigned, 2> After;
  };
  std::vector<Node> Nodes;
  bool KnowsEdges = true;
  /// Some of its work is not followed, and may order other streams.
  bool IsPartial = false;

  std::optional<unsigned> indexOf(const Value &Handle) const;
  bool isAfter(unsigned Later, unsigned Earlier) const;
};

} // namespace cudalint::host

#endif
