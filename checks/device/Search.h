#ifndef CUDA_LINT_CHECKS_DEVICE_SEARCH_H
#define CUDA_LINT_CHECKS_DEVICE_SEARCH_H

#include "checks/device/Assumptions.h"
#include "checks/device/Facts.h"
#include <map>

namespace cudalint::device {

/// Looks in one trace for threads that show a fault.
class Search {
public:
  explicit Search(Trace &Run) : Run(Run) {}

  /// Whether the budget is used up. Charges Cost first.
  bool spent(uint64_t Cost = 0);
  uint64_t work() const { return Work + ScheduleWork; }

  Evaluator &block(const Point &Where = {});
  /// The first and the last block, and those in which a bound on the path
  /// falls.
  llvm::SmallVector<Evaluator *, 4> blocksFor(const Path *When);

  /// Offers Accept some threads in which an affine value is at Target or just
  /// above, then the one in which it is greatest, until it takes one.
  bool solve(const Term *Value, Number Target,
             llvm::function_ref<bool(Thread)> Accept);

  /// Whether a value is made from something that differs in two threads.
  bool varies(const Term *Value, Thread A, Thread B);
  /// A term that Wanted accepts and that this thread's value is made from.
  const Term *flowsFrom(const Term *Value, Thread Who,
                        llvm::function_ref<bool(const Term *)> Wanted);

  /// Whether to look at an event, given that at most Limit from one place are.
  class Sampler {
  public:
    explicit Sampler(unsigned Limit) : Limit(Limit) {}
    bool admits(const Event &Each) { return count(Each)++ < Limit; }
    void close(const Event &Each) { count(Each) = Limit; }

  private:
    unsigned &count(const Event &Each);
    unsigned Limit;
    llvm::DenseMap<std::tuple<const void *, const void *, unsigned>, unsigned>
        Counts;
  };

  Witness witness(const Event &What, Thread Who = {}) const;
  std::string name(Thread Who) const;

  Trace &Run;
  std::vector<Fact> Found;
  /// A schedule has a budget of its own.
  uint64_t ScheduleWork = 0;

private:
  std::string element(const Event &Access, Thread Who) const;

  uint64_t Work = 0;
  std::deque<Evaluator> Blocks;
};

void findBrokenContracts(Search &In);
void findConflicts(Search &In);
void findHandoffFaults(Search &In);
void findPeerFaults(Search &In);
void findDataConflicts(Search &In);
void findDivergence(Search &In);
void findDroppedElements(Search &In);
void findMaskFaults(Search &In);
void findUnwrittenReads(Search &In);
void findSharedOverlaps(Search &In);
void findInclusiveGuards(Search &In);
void findOverruns(Search &In);
void findMisalignments(Search &In);
void findNarrowProducts(Search &In);
void findAxisMixups(Search &In);

} // namespace cudalint::device

#endif
