// The user's own names and units, for messages. Facts keep only places, so
// most of these search the IR: call them for a finding, not for every fact.

#ifndef CUDA_LINT_CHECKS_RULES_WORDS_H
#define CUDA_LINT_CHECKS_RULES_WORDS_H

#include "checks/device/Facts.h"
#include "checks/host/Facts.h"

namespace cudalint::words {

using namespace symbolic;

/// The code without its casts. Empty if it is not known, or too long to quote.
std::string code(Expression Written);
/// The same in quotes, unless it is a number; or else a description.
std::string quote(Expression Written, const llvm::Twine &Otherwise);

/// The same, but a mere number is described too.
std::string name(Expression Written, const llvm::Twine &Otherwise);
/// The same for a grid or a block, which a launch's configuration may hide.
std::string extents(Expression Written, const llvm::Twine &Otherwise);
/// The argument with a role, in quotes.
std::string argument(const host::Call &Called, api::Role As,
                     const llvm::Twine &Otherwise);

/// The expression that is written at a place, or none.
Expression expressionAt(Location At);
/// The argument with a role of the API call at a place, or none.
Expression argumentAt(Location At, api::Role As);
/// The variable that an argument such as `&pitch` points to, in quotes.
std::string pointee(Expression Address, const llvm::Twine &Otherwise);
/// The variable that got an allocation's pitch, in quotes.
std::string pitch(const Object &Rows);
/// What code within a call knows an object by, in quotes.
std::string object(const Object &Of, const CallSite *Within,
                   const llvm::Twine &Otherwise);

/// "1 float", "100 floats", "3 elements", or for no type "400 bytes".
std::string count(int64_t Number, TypeRef Element);
/// The type if each of the sizes is a whole number of them, or else none.
TypeRef unitOf(TypeRef Element, llvm::ArrayRef<int64_t> Sizes);
/// A size in bytes, as a count of the unit.
std::string size(int64_t Bytes, TypeRef Unit);
/// "sizeof(float)".
std::string sizeOf(TypeRef Element);

/// ": it writes 128 floats where 100 are left", " by 1 float", or nothing if
/// even the excess depends on the inputs. The amounts are in bytes.
std::string excess(bool Writes, const Polynomial &Wanted,
                   const Polynomial &Left, TypeRef Element);

/// "kernel 'blur'", or "the kernel" if it is not known.
std::string kernel(const ir::Function *Launched);
/// The kernel, or the function such as cudaMemcpyAsync, that does the work.
std::string worker(const host::Access &Use);
std::string worker(const host::Operation &Queued);

/// The launch or call that an access is a part of.
Location placeOf(const host::Access &Use);
/// "stream 'copies'" or "the default stream", for the launch or call at a
/// place.
std::string stream(const host::Queue &Used, Location At,
                   const llvm::Twine &Otherwise);
/// The streams of two pieces of work, in words that tell them apart.
std::pair<std::string, std::string>
streams(const host::Operation &Earlier, const host::Queue &Used, Location At);
/// The remedy for host code that is ahead of the work.
std::string awaiting(const host::Operation &Queued);
/// The remedy for work on one stream that is ahead of work on another.
std::string ordering(const host::Operation &Earlier, const host::Queue &Used,
                     Location At);

/// "thread 1000 writes out[1000], past the 1000 floats of 'image'".
std::string overrun(const device::Overrun &Fact);
/// "keep 'x' below 'width'", as far as the index and its bound are known.
std::string bounding(const device::Overrun &Fact);
/// "between the write and this read of 'tile'".
std::string between(const device::Conflict &Fact);
/// "cast 'row' to a 64-bit type before multiplying".
std::string widening(Location Product);

} // namespace cudalint::words

#endif
