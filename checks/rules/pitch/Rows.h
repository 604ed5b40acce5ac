#ifndef CUDA_LINT_CHECKS_RULES_PITCH_ROWS_H
#define CUDA_LINT_CHECKS_RULES_PITCH_ROWS_H

#include "checks/rules/HostRule.h"

namespace cudalint {

/// The pitched allocation at a pointer, if it has several rows and they may be
/// padded.
const Object *paddedRows(const Value &Pointer, const host::World &Now);

/// The pitch argument for one end of a copy or fill, or null.
const Operand *pitchOf(const Access &Use);
bool hasWrongPitch(const Access &Use, const host::World &Now);

/// The address of one pointer variable or member.
bool isSinglePointer(const Value &Address);
/// This end of a copy holds pointers to what the other end holds.
bool isRowTableTakenForRows(const Access &Use);

} // namespace cudalint

#endif
