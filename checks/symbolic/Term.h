#ifndef CUDA_LINT_CHECKS_SYMBOLIC_TERM_H
#define CUDA_LINT_CHECKS_SYMBOLIC_TERM_H

#include "checks/symbolic/Number.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include <array>

namespace cudalint::symbolic {

struct Object;

enum class Op : uint8_t {
  Constant,
  Thread,    ///< threadIdx along the axis Tag.
  Block,     ///< blockIdx along the axis Tag.
  Extent,    ///< blockDim along the axis Tag: a constant that keeps its name.
  Symbol,    ///< Not known, but the same in every thread.
  Iteration, ///< Counts the rounds of a loop that were not unrolled.
  Unknown,   ///< Anything, in each thread. Its operands flow into it.
  Base,      ///< Offset zero of an object.
  Add,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  And,
  Or,
  Xor,
  Less,
  Equal,
  Not,
  Both,
  Either,
  Select, ///< Tag is 1 for a minimum or a maximum.

  Wrap,   ///< Reduces to abs(Tag) bits, signed if Tag is negative.
  Offset, ///< An address without its object.
  Load,   ///< Tag tells object and moment apart.
  Part,   ///< Some bytes of an aggregate.
  Apply,  ///< A pure function that is not modelled, such as float arithmetic.
  Ballot,
  Shuffle,   ///< The first operand in the lane that the second names.
  Ones,      ///< The number of bits that are set.
  Ratio,     ///< A floating-point value that is a fraction of two integers.
  Undefined, ///< What a variable holds before it is set.
};

enum Dependence : uint16_t {
  OnThread = 1 << 0,
  OnIndex = 1 << 1, ///< On threadIdx, other than through a loaded value.
  OnBlock = 1 << 2,
  OnParameter = 1 << 3,
  OnIteration = 1 << 4,
  OnGlobalData = 1 << 5,
  OnSharedData = 1 << 6,
  OnUnknown = 1 << 7,
  OnHandshake = 1 << 8, ///< On an atomic's result or a volatile load.
  Scrambled = 1 << 9,   ///< Mixes thread and unknowns in no linear way.
  OnExchange = 1 << 10, ///< On a value from another lane.
  OnPitch = 1 << 11,    ///< On the pitch that an allocation returned.
  OnUnseen = 1 << 12,   ///< On what code that is not in sight left or returned.
  OnFailure = 1 << 13, ///< On the status of a call, which is 0 unless it fails.
  OnDefault = 1 << 14, ///< On what a library has left for its user to set.
  OnCaller = 1 << 15, ///< On an argument of a root that nothing in sight calls.
  OnData = OnGlobalData | OnSharedData,
  /// The analysis lost track of it, so it is no free input.
  Lost = OnUnknown | OnData,
  OnCoordinates = OnThread | OnBlock,
  Symbolic = OnParameter | OnIteration | OnData | OnUnknown,
};

struct Range {
  Number Low = -Huge, High = Huge;

  static Range ofInteger(unsigned Bits, bool Signed);
  bool within(Range Other) const {
    return Low >= Other.Low && High <= Other.High;
  }
};

/// A value as a function of thread, block and unknowns. Equal terms are one
/// object. An address is a byte offset with a Target.
struct Term {
  Op Kind = Op::Constant;
  uint16_t Depends = 0;
  uint16_t Depth = 0;
  int64_t Tag = 0;
  std::array<const Term *, 3> Operands{};
  const Object *Target = nullptr;
  Range Bounds;
  /// A power of two that the value is a multiple of.
  int64_t Stride = 1;
  /// The value with every leaf at a random number, so that terms which are
  /// equal as polynomials have equal fingerprints.
  Number Fingerprint = 0;
  /// A bit for each leaf, by hash: terms with no bit in common are unrelated.
  uint64_t Leaves = 0;

  bool has(unsigned Mask) const { return Depends & Mask; }
  bool isFixed() const { return Bounds.Low == Bounds.High; }
  bool isConstant() const { return isFixed() && !Target; }
  bool is(Number Value) const { return isConstant() && Bounds.Low == Value; }
  bool isBoolean() const { return !Target && Bounds.within({0, 1}); }
  const Term *left() const { return Operands[0]; }
  const Term *right() const { return Operands[1]; }
};

/// Whether a witness may choose it: the program reads it from outside, or a
/// library's user passes it.
inline bool isInput(const Term *Leaf) {
  return Leaf->Kind == Op::Symbol && Leaf->has(OnParameter) &&
         !Leaf->has(Lost | OnPitch | OnDefault | OnIteration) &&
         (Leaf->has(OnCaller) || !Leaf->has(OnUnseen));
}

/// Visits each term under Root once. Visit says whether to enter its operands.
void walk(const Term *Root, llvm::function_ref<bool(const Term *)> Visit);
bool mentions(const Term *Root, llvm::function_ref<bool(const Term *)> Wanted);

/// Applies a binary operator to numbers that may stand for unknowns.
Number compute(Op Kind, Number Left, Number Right);
Range boundsOf(Op Kind, Range Left, Range Right);
Number computeWrap(Number Value, int64_t Tag);

/// Makes, simplifies and owns terms.
class Terms {
public:
  const Term *constant(Number Value);
  const Term *leaf(Op Kind, int64_t Tag, Range Bounds, unsigned Depends);
  const Term *symbol(Range Bounds = {}, unsigned Depends = OnParameter);
  const Term *iteration(Number Most);
  const Term *unknown(const Term *From = nullptr, unsigned Depends = 0);
  const Term *undefined() { return leaf(Op::Undefined, 0, {}, OnUnknown); }
  const Term *base(const Object &Target);

  const Term *add(const Term *Left, const Term *Right);
  const Term *add(const Term *Left, Number Right);
  const Term *subtract(const Term *Left, const Term *Right);
  const Term *multiply(const Term *Left, const Term *Right);
  /// Div to Equal.
  const Term *binary(Op Kind, const Term *Left, const Term *Right);
  const Term *truth(const Term *Value);
  const Term *negate(const Term *Condition);
  const Term *both(const Term *Left, const Term *Right);
  const Term *either(const Term *Left, const Term *Right);
  const Term *select(const Term *Condition, const Term *Then, const Term *Else);
  const Term *minimum(const Term *Left, const Term *Right);
  const Term *maximum(const Term *Left, const Term *Right);
  const Term *wrap(const Term *Value, unsigned Bits, bool Signed);
  const Term *offset(const Term *Address);
  const Term *load(const Term *Address, int64_t Tag, unsigned Depends);
  const Term *part(const Term *Whole, int64_t Offset, int64_t Size);
  const Term *apply(int64_t Function, const Term *First = nullptr,
                    const Term *Second = nullptr);
  const Term *ballot(const Term *Condition);
  const Term *shuffle(const Term *Sent, const Term *Lane);
  const Term *ones(const Term *Bits);
  const Term *ratio(const Term *Numerator, const Term *Denominator);

  /// Makes a term again, which may be another's. Replace gives what a part
  /// becomes, or null to have it made from its operands.
  const Term *rebuild(const Term *Root,
                      llvm::DenseMap<const Term *, const Term *> &Done,
                      llvm::function_ref<const Term *(const Term *)> Replace);

private:
  const Term *make(Term New);
  const Term *choose(const Term *Condition, const Term *Then, const Term *Else,
                     Range Bounds, bool IsExtreme = false);
  const Term *distribute(Op Kind, const Term *Left, const Term *Right);

  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<uint64_t, const Term *> Interned;
  /// Most terms that are asked for are constants, so these skip the hashing.
  std::array<const Term *, 251> RecentConstants{};
  int64_t NextLeaf = 0;
};

} // namespace cudalint::symbolic

#endif
