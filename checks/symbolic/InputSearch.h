#ifndef CUDA_LINT_CHECKS_SYMBOLIC_INPUTSEARCH_H
#define CUDA_LINT_CHECKS_SYMBOLIC_INPUTSEARCH_H

#include "checks/symbolic/InputValues.h"
#include "checks/symbolic/Memory.h"
#include "llvm/ADT/IntEqClasses.h"

namespace cudalint::symbolic {

/// A value for each leaf of a search.
using Assignment = llvm::SmallVector<Number, 8>;

/// Chooses values for the inputs that some amounts are made from, such that
/// execution takes a path. Every answer has been checked by evaluation.
class InputSearch {
public:
  /// Required must hold too. The first amounts get the largest inputs.
  InputSearch(const Memory &Run, const Path *Taken,
              llvm::ArrayRef<const Term *> Amounts,
              llvm::ArrayRef<const Term *> Required);

  /// The inputs, and then those that only decide branches.
  llvm::ArrayRef<const Term *> leaves() const { return Leaves; }
  bool hasInputs() const { return Inputs > 0; }
  /// Whether the program reads all of them from outside.
  bool areExternal() const;

  /// The code relates the inputs in a term, so a witness may set them against
  /// each other.
  void relate(const Term *Whole);
  /// Ordinary inputs keep this condition too.
  void expect(const Term *Condition) { Expected.push_back(Condition); }
  /// A setting, such as a block's size, keeps one usual value.
  void settle(const Term *Input, Number Usual);

  /// Sizes that are no multiple of any tile, in both orders.
  llvm::SmallVector<Assignment, 2> ordinary();
  /// Sizes that suit whatever tiles the code may ask for.
  std::optional<Assignment> round();
  /// A fault must show with these too. If not, it rests on a relation that the
  /// code does not state, or on a tiny input. Size is that of the memory that
  /// is overrun, if any.
  std::vector<Assignment> variations(const Assignment &Base, const Term *Size);
  /// Makes each input as small as the fault allows.
  Assignment smallest(Assignment Base,
                      llvm::function_ref<bool(const Assignment &)> Shows);

  /// Inputs of which one is 0, or else the smallest, that make Goal hold.
  std::optional<Assignment> empty(const Term *Goal);
  std::optional<Assignment> large(const Term *Goal, Number Most = INT32_MAX);

  /// Empty if the term has other unknowns.
  std::optional<Number> evaluate(const Term *Whole, const Assignment &Values);
  /// Only the inputs of Within, if that is given.
  InputValues describe(const Assignment &Values, const Term *Within = nullptr);

private:
  void addLeaves(const Term *Whole, bool EntersTests);
  std::optional<unsigned> indexOf(const Term *Leaf) const;
  bool isChosen(const Term *Whole) const;
  llvm::SmallVector<unsigned> inputsOf(const Term *Whole) const;
  Number valueOf(const Term *Whole, const Assignment &Values);
  unsigned failures(const Term *Condition, bool Holds,
                    const Assignment &Values);
  unsigned failures(const Assignment &Values);
  llvm::SmallVector<Number> candidates(const Assignment &Values,
                                       unsigned Which) const;
  /// The nearest that takes the path. The leaves in Pinned keep their values.
  std::optional<Assignment> near(Assignment Values, uint32_t Pinned = 0);
  std::optional<Assignment> descend(Assignment Values, uint32_t Pinned);
  std::optional<Assignment> nearUsual(const Assignment &Values);
  Assignment all(Number Value) const;
  std::optional<Assignment> grow(const Term *Goal, uint32_t Growing,
                                 Number Most);

  const Memory &Run;
  llvm::SmallVector<const Term *, 8> Leaves;
  unsigned Inputs = 0;
  llvm::SmallVector<const Path *> Links;
  llvm::SmallVector<const Term *> Conditions, Expected;
  llvm::SmallVector<Number> Constants;
  llvm::IntEqClasses Related;
  llvm::SmallDenseMap<unsigned, Number> Settings;
  llvm::DenseMap<const Term *, Number> Known;
  uint64_t Steps = 0;
};

} // namespace cudalint::symbolic

#endif
