#include "driver/run/Analyse.h"
#include "checks/Lint.h"
#include "driver/result/Recorder.h"
#include <ctime>

namespace cudalint {

static double cpuSeconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

FileResult analyse(const Job &Work, const Shortcuts &Shared) {
  FileResult Result;
  Result.File = Work.Source.File;
  const double Start = cpuSeconds();
  double &Analysis = Result.Seconds["analysis"];
  Result.Outcome = parseUnit(Work.Source, [&](clang::ASTContext &AST) {
    const double Parsed = cpuSeconds();
    const LintResult Linted = lint(AST, Work.Rules, Work.Options);
    record(AST, Linted.Findings, Result);
    Result.ExhaustedFunctions =
        std::max(Result.ExhaustedFunctions, Linted.ExhaustedFunctions);
    Analysis += cpuSeconds() - Parsed;
  });
  Result.Seconds["parse"] = cpuSeconds() - Start - Analysis;
  return Result;
}

} // namespace cudalint
