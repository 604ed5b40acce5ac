#ifndef CUDA_LINT_DRIVER_REPORT_REPORT_H
#define CUDA_LINT_DRIVER_REPORT_REPORT_H

#include "llvm/Support/JSON.h"

namespace cudalint {

struct Remark;
struct Verdict;

/// In colour if the stream has colours enabled.
void writeText(const Verdict &Result, llvm::raw_ostream &Out);
void writeNotes(const Verdict &Result, llvm::ArrayRef<Remark> Notes,
                llvm::raw_ostream &Out);
void writeGitHub(const Verdict &Result, llvm::raw_ostream &Out);
void writeJUnit(const Verdict &Result, llvm::raw_ostream &Out);
void writeHtml(const Verdict &Result, llvm::raw_ostream &Out);
llvm::json::Object jsonReport(const Verdict &Result);
llvm::json::Object sarifReport(const Verdict &Result);
llvm::json::Array gitLabReport(const Verdict &Result);

} // namespace cudalint

#endif
