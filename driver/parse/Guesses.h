#ifndef CUDA_LINT_DRIVER_PARSE_GUESSES_H
#define CUDA_LINT_DRIVER_PARSE_GUESSES_H

#include "driver/parse/ParseSettings.h"

namespace cudalint {

/// Adds to Outcome the guesses that a parse came to use.
void noteGuesses(const Unit &Source, const ParseSettings &Way,
                 const UserDirectives &Seen, ParseOutcome &Outcome);

} // namespace cudalint

#endif
