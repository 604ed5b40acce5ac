#ifndef CUDA_LINT_DRIVER_GATE_GROUPS_H
#define CUDA_LINT_DRIVER_GATE_GROUPS_H

#include "driver/result/FileResult.h"

namespace cudalint {

/// Joins the findings of one rule that share a culprit, and sets their Group.
/// Gives the leader of each group, in order, with the rest as its Others.
/// Findings must be sorted, and hold each place once.
std::vector<Record> groupByCulprit(std::vector<Record> &Findings);

} // namespace cudalint

#endif
