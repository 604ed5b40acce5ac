#ifndef CUDA_LINT_DRIVER_LSP_CHILD_H
#define CUDA_LINT_DRIVER_LSP_CHILD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <sys/types.h>
#include <vector>

namespace cudalint::editor {

/// Work in a forked process, which sees the server's state as it was then. So a
/// crash costs that work only, stale work can be killed, and its memory goes
/// with it.
class Child {
public:
  using Sender = llvm::function_ref<void(const std::string &)>;

  /// If no process can be started, it has ended at once.
  explicit Child(llvm::function_ref<void(Sender)> Work);
  Child(const Child &) = delete;
  /// Stops it and its workers, and does not wait for them.
  ~Child();

  /// The messages that have come since the last call. It does not block.
  std::vector<std::string> receive();
  bool hasEnded() const { return Pipe < 0; }

  /// Those of all children, to wait on.
  static std::vector<int> pipes();
  /// Collects the processes that were stopped.
  static void reap(bool Wait);

private:
  void closePipe();

  pid_t Process = -1;
  int Pipe = -1;
  std::string Received;
};

} // namespace cudalint::editor

#endif
