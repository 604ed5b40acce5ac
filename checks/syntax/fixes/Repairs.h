// The repairers that Fixes.def names.

#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_REPAIRS_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_REPAIRS_H

#include "checks/syntax/fixes/Site.h"

namespace cudalint::fixes {

// Each gives the edits for a finding of its rule, or none if it is in doubt.
Edits addPitchInBytes(const Site &At);
Edits awaitEvent(const Site &At);
Edits constructDim3(const Site &At);
Edits correctDirection(const Site &At);
Edits dropSecondSizeof(const Site &At);
Edits excludeBound(const Site &At);
Edits matchAllocator(const Site &At);
Edits matchAxis(const Site &At);
Edits measureElement(const Site &At);
Edits nameSymbol(const Site &At);
Edits passAddress(const Site &At);
Edits roundUp(const Site &At);
Edits scaleSharedSize(const Site &At);
Edits scaleToBytes(const Site &At);
Edits swapGridAndBlock(const Site &At);
Edits translateStatus(const Site &At);
Edits useSymbolForm(const Site &At);
Edits widenPitch(const Site &At);
Edits widenProducts(const Site &At);
Edits widenSize(const Site &At);

/// The edits for a finding whose counterpart lies in some stretch of code.
struct Choice {
  clang::SourceRange Counterpart;
  Edits Changes;
};
using Choices = std::vector<Choice>;

// These are for faults that take two places. The first choice that fits counts.
Choices addBlockBarrier(const Site &At);
Choices addWarpBarrier(const Site &At);
Choices awaitWork(const Site &At);
Choices useSameStream(const Site &At);

// These get the function, and the name in it that is reported.
Edits addDeviceGuard(const clang::FunctionDecl &Function,
                     const clang::NamedDecl &Reported, SourceTexts &Texts);
Edits makeContiguous(const clang::FunctionDecl &Function,
                     const clang::NamedDecl &Reported, SourceTexts &Texts);
Edits useCurrentStream(const clang::FunctionDecl &Function,
                       const clang::NamedDecl &Reported, SourceTexts &Texts);

/// Whether the file has ATen's headers.
bool usesTorch(const clang::ASTContext &AST);

/// Whether widenProducts could find a factor to widen.
bool isNarrowProduct(const Site &At);

/// Whether it is a launch, or a call that queues work on a stream.
bool isQueuedWork(const Site &At);

} // namespace cudalint::fixes

#endif
