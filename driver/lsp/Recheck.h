#ifndef CUDA_LINT_DRIVER_LSP_RECHECK_H
#define CUDA_LINT_DRIVER_LSP_RECHECK_H

#include "driver/lsp/Document.h"
#include "driver/lsp/Index.h"

namespace cudalint::editor {

struct Rechecked {
  /// The edited files that no longer parse. If there are any, nothing was
  /// analysed.
  std::map<std::string, Notice> Broken;
  /// Those that replace the index's.
  std::map<UnitId, FileResult> Results;
  Report Shown;
};

inline auto fields(Rechecked &R) {
  return std::tie(R.Broken, R.Results, R.Shown);
}

// These run in a child process.

/// Analyses the programs that the edited and the stale files are part of, and
/// reports on the whole project.
Rechecked recheck(Index &Known, const Documents &Open, const FileSet &Stale,
                  Workspace &Shared);

/// Analyses the programs that the file is part of, to answer a request.
Analysed analyseAround(const std::string &File, const Index &Known,
                       const Documents &Open, const Request &Asked,
                       Workspace &Shared);

/// Precompiles the headers that an edit of these files will need.
void warmUp(const FileSet &Files, const Index &Known, Workspace &Shared);

} // namespace cudalint::editor

#endif
