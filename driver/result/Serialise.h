#ifndef CUDA_LINT_DRIVER_RESULT_SERIALISE_H
#define CUDA_LINT_DRIVER_RESULT_SERIALISE_H

#include "driver/result/FileResult.h"
#include "driver/support/Serialise.h"

namespace cudalint {

namespace fixes {
inline auto fields(FileRange &R) {
  return std::tie(R.File, R.Offset, R.Length);
}
} // namespace fixes

inline auto fields(Place &P) {
  return std::tie(P.File, P.Line, P.Column, P.EndColumn, P.Source,
                  P.SkippedBytes, P.SkippedCharacters, P.Offset);
}
inline auto fields(Remark &R) { return std::tie(R.At, R.Text); }
inline auto fields(Edit &E) {
  return std::tie(E.From, E.To, E.Offset, E.OldText, E.NewText);
}
inline auto fields(CallSite &C) {
  return std::tie(C.At, C.MacroTrail, C.Function, C.Code, C.FirstLine,
                  C.LastLine);
}
inline auto fields(Blame &B) { return std::tie(B.At, B.Detail, B.SpansRules); }
inline auto fields(FlowStep &S) {
  return std::tie(S.At, S.Text, S.Is, S.Depth);
}
/// Without what the gate sets.
inline auto fields(Record &R) {
  return std::tie(R.At, R.Rule, R.Message, R.Notes, R.Expansions, R.MacroTrail,
                  R.Fix, R.Function, R.Code, R.FirstLine, R.LastLine,
                  R.LineHash, R.Calls, R.Origins, R.Inputs, R.Unit, R.FixAt,
                  R.Counterpart, R.Culprits, R.Order, R.Flow);
}
inline auto fields(FileResult &R) {
  return std::tie(R.File, R.Outcome, R.Findings, R.UserFiles, R.OverBudget,
                  R.IsSupporting, R.StandsAlone, R.WasCutShort, R.FromCache,
                  R.Seconds);
}
inline auto fields(SiteCounts &C) {
  return std::tie(C.All, C.Reached, C.WithKnownBuffers);
}
inline auto fields(Sites &S) { return std::tie(S.Launches, S.Calls); }

} // namespace cudalint

#endif
