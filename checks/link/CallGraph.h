#ifndef CUDA_LINT_CHECKS_LINK_CALLGRAPH_H
#define CUDA_LINT_CHECKS_LINK_CALLGRAPH_H

#include "checks/link/Program.h"
#include "llvm/ADT/DenseSet.h"

namespace cudalint::link {

enum class EdgeKind : uint8_t {
  Call,
  Launch,
  /// One of the overriders that a virtual call may run.
  Dispatch,
  /// System code may call it: a callback, or a member of a class handed over.
  Library,
  /// Its address is taken, or it initialises a global that is used.
  Reference
};

struct Edge {
  FunctionRef To;
  EdgeKind Kind;

  bool operator==(const Edge &) const = default;
};

/// What each function of a program may run. The program must outlive it.
class CallGraph {
public:
  explicit CallGraph(const Program &Code);

  /// Every body, by file. An inline function is there once for each file.
  llvm::ArrayRef<FunctionRef> functions() const { return Functions; }
  llvm::ArrayRef<Edge> callees(FunctionRef Caller) const {
    return Edges.at(Caller.Is);
  }

  /// The initialisers that run before main: by file, and in order within each.
  /// An inline variable's is there once.
  llvm::ArrayRef<FunctionRef> startup() const { return Startup; }

  /// Whether pybind11 or PyTorch's dispatcher lets Python call it.
  bool isBound(FunctionRef Body) const { return Bound.contains(Body.Is); }

private:
  llvm::DenseSet<const ir::Function *> Bound;
  std::vector<FunctionRef> Functions, Startup;
  llvm::DenseMap<const ir::Function *, std::vector<Edge>> Edges;
};

} // namespace cudalint::link

#endif
