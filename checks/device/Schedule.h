#ifndef CUDA_LINT_CHECKS_DEVICE_SCHEDULE_H
#define CUDA_LINT_CHECKS_DEVICE_SCHEDULE_H

#include "checks/device/Scenario.h"
#include "checks/device/Search.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"

namespace cudalint::device {

/// Runs the warps of a block side by side through a trace, with vector clocks,
/// and with copies that land as late as they can. This is for the orders that
/// the order of a trace does not show.
class Schedule {
public:
  Schedule(Search &In, Scenario &Case);
  void run();

private:
  static constexpr unsigned Warps = MaxBlockSize / WarpSize, GroupWarps = 4;
  /// What is known to have happened: the events of each warp, and then the
  /// phases of each mbarrier.
  using Clock = std::array<uint32_t, Warps + limits::Mbarriers>;
  struct Stamp {
    unsigned Slot = 0;
    uint32_t Count = UINT32_MAX;

    bool isIn(const Clock &Known) const { return Known[Slot] >= Count; }
  };

  /// One thread's access to shared memory.
  struct Use {
    const Event *What;
    unsigned Rank;
    int64_t Begin, End;
    /// It has happened for whoever knows of either.
    Stamp InWarp{}, ByMbarrier{};
    unsigned Group = 0;
    /// The wait that covered it, or else the last that left it in flight.
    const Event *Wait = nullptr;
  };
  struct Groups {
    unsigned Committed = 0, Done = 0;
    llvm::SmallVector<Use *, 0> InFlight;
  };
  struct Warp {
    size_t Next = 0;
    /// Lost: what it does from here on is not known.
    enum { Running, Waiting, Finished, Lost } Is = Running;
    Clock Knows{};
  };
  struct NamedBarrier {
    const Event *First = nullptr;
    Number Threads = 0;
    std::bitset<Warps> Arrived, Waiting, Former;
    Clock Gathered{}, Released{};
  };
  struct Mbarrier {
    const Event *Init;
    unsigned Slot, InitRank;
    Stamp Initialised;
    Number Expected, Pending;
    uint32_t Phase = 0;
    Number Announced = 0, Brought = 0;
    bool HasCopies = false, HasUnsized = false, HadCopies = false;
    const Event *Announcement = nullptr, *Arrival = nullptr;
    Clock Gathered{}, Released{};
    /// For each warp: the phase of its last arrival, the parity of its last
    /// wait, and that wait if the one before had the same parity.
    std::array<uint32_t, Warps> ArrivedIn{};
    std::array<std::optional<bool>, Warps> Parity{};
    std::array<const Event *, Warps> Repeated{};
    /// Held back until it is clear that somebody waits on the barrier.
    std::optional<BarrierFault> Excess = std::nullopt;
    bool IsAwaited = false;
  };

  // Schedule.cpp
  /// Each of the steps is false if the warp cannot go on for now.
  bool step(unsigned Id, const Event &Next);
  bool lose(unsigned Id);
  bool arriveAtNamed(unsigned Id, const Event &Next);
  void join(NamedBarrier &Which, unsigned Id, bool Waits);
  bool release(NamedBarrier &Which);
  bool releaseBlock();
  void useGroups(unsigned Id, const Event &Next, uint32_t Active);
  static void merge(Clock &Into, const Clock &From);
  /// Empty unless all of the lanes agree on a known value.
  std::optional<Number> uniform(const Term *Value, unsigned Id,
                                uint32_t Active);
  bool mayClaimHangs() const;
  void explainStall();
  void report(BarrierFault Found);

  // Mbarriers.cpp
  Mbarrier *mbarrierAt(const Term *Address, unsigned Rank);
  bool useMbarrier(unsigned Id, const Event &Next, uint32_t Active);
  bool initialise(unsigned Rank, const Event &Next);
  bool arrive(Mbarrier &On, unsigned Rank, const Event &Next, Number Count);
  bool bring(Mbarrier &On, unsigned Rank, const Event &Next);
  bool wait(Mbarrier &On, unsigned Rank, const Event &Next);
  bool completePhase(Mbarrier &Of);
  BarrierFault faultOf(const Mbarrier &On, unsigned Rank, const Event &At,
                       BarrierFault::Type Kind) const;
  std::optional<BarrierFault> explainWait(unsigned Id);

  // Hazards.cpp
  void access(unsigned Id, const Event &Next, uint32_t Active);
  bool isAhead(const Use &Write, const Use &Read) const;
  void judge(const Use &Earlier, const Use &Later);
  void reportEarlyRead(const Use &Copy, const Use &Read);
  Witness witness(const Use &Of) {
    return In.witness(*Of.What, Case.thread(Of.Rank));
  }

  Search &In;
  Scenario &Case;
  const Trace &Run;
  /// The events that matter here. Code that may hold any barrier starts a new
  /// era, and only the accesses of one era are compared.
  std::vector<const Event *> Steps;
  llvm::DenseMap<const Event *, unsigned> Eras;
  /// The kernel has barriers whose arrivals are counted.
  bool Counts = false;

  std::vector<Warp> All;
  NamedBarrier WholeBlock;
  std::map<Number, NamedBarrier> Named, WarpGroups;
  std::map<std::pair<unsigned, Number>, Mbarrier> Mbarriers;
  llvm::DenseMap<std::pair<unsigned, Channel>, Groups> Queues;
  std::deque<Use> Uses;
  llvm::DenseMap<std::pair<const Object *, int64_t>,
                 llvm::SmallVector<Use *, 4>>
      Cells;
  /// How often two places were a candidate; the most once they are settled.
  llvm::DenseMap<std::pair<const void *, const void *>, unsigned> Tries;
  uint64_t Work = 0;
  /// After a fault in a barrier nothing is sure.
  bool Stopped = false;
};

} // namespace cudalint::device

#endif
