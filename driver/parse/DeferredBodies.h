#ifndef CUDA_LINT_DRIVER_PARSE_DEFERREDBODIES_H
#define CUDA_LINT_DRIVER_PARSE_DEFERREDBODIES_H

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cudalint {

/// Takes an instance that Clang has just queued off the queue, if it is device
/// code that this tree may never need. It then has a skipped body, which
/// lowering fills in if it gets there. True if it did so.
///
/// Device code is not needed where it has trees of its own, nor where only the
/// evaluation of a constant names it, as a constexpr table of functions does.
bool deferBody(clang::Sema &Semantics, clang::FunctionDecl &Instance,
               bool DeviceHasOwnTrees);

} // namespace cudalint

#endif
