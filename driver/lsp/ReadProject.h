#ifndef CUDA_LINT_DRIVER_LSP_READPROJECT_H
#define CUDA_LINT_DRIVER_LSP_READPROJECT_H

#include "driver/lsp/Child.h"
#include "driver/lsp/Document.h"
#include "driver/lsp/Index.h"

namespace cudalint::editor {

/// A message from readProject.
struct ReadStep {
  enum Kind { Discovered, Progressed, Finished, Failed } Is = Failed;
  /// A packed Index, at first with no results; or why it failed.
  std::string Content;
  /// With an Index: the files that it came from, or would if they existed.
  FileSet Inputs;
  /// The units that have been parsed.
  size_t Done = 0, Total = 0;
};

inline auto fields(ReadStep &S) {
  return std::tie(S.Is, S.Content, S.Inputs, S.Done, S.Total);
}

/// Analyses the whole project as the command line does, but with the analysed
/// text of the open files. This runs in a child process.
void readProject(const Options &Given, const Documents &Open,
                 const Index &Before, Workspace &Shared, Child::Sender Send);

} // namespace cudalint::editor

#endif
