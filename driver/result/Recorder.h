#ifndef CUDA_LINT_DRIVER_RESULT_RECORDER_H
#define CUDA_LINT_DRIVER_RESULT_RECORDER_H

#include "checks/rules/Finding.h"
#include "checks/syntax/fixes/Repair.h"
#include "driver/result/FileResult.h"
#include "driver/result/FunctionNames.h"
#include "driver/result/SourceFiles.h"
#include "driver/result/Statements.h"
#include "driver/support/LineHashes.h"
#include "llvm/ADT/DenseMap.h"

namespace cudalint {

/// Turns places in the IR into lines, columns and statements.
class Recorder {
public:
  explicit Recorder(SourceFiles &Sources) : Sources(Sources) {}

  /// For each module that a finding or one of its calls may lie in. Names must
  /// outlive the recorder.
  void introduce(const ir::Module &M, const FunctionNames &Names) {
    Functions[&M] = &Names;
  }

  Record record(const Finding &Found);
  Remark remark(const Note &Said);
  Edit edit(const fixes::Replacement &Change);

  /// With no length, it marks one token.
  Place place(const std::string &Path, unsigned Offset, unsigned Length = 0);

private:
  struct File {
    const std::string *Text = nullptr;
    bool IsAscii = false;
    std::vector<unsigned> LineStarts;
    std::optional<Statements> Split;
    std::optional<LineHashes> Hashes;

    unsigned lineOf(unsigned Offset) const;
    Statements::Statement statementAt(unsigned Offset);
  };
  File &file(const std::string &Path);
  Place place(ir::Location At);
  CallSite site(ir::Location At);
  std::vector<Remark> expansions(ir::Location At);
  std::string origins(const Finding &Found);

  SourceFiles &Sources;
  std::map<std::string, File> Files;
  llvm::DenseMap<const ir::Module *, const FunctionNames *> Functions;
};

} // namespace cudalint

#endif
