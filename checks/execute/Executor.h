#ifndef CUDA_LINT_CHECKS_EXECUTE_EXECUTOR_H
#define CUDA_LINT_CHECKS_EXECUTE_EXECUTOR_H

#include "checks/Limits.h"
#include "checks/device/Examiner.h"
#include "checks/execute/Effects.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::execute {

using namespace symbolic;
using host::Argument;
using host::State;
using ir::Instruction;
using ir::Opcode;

/// Where the observers put what they find, so that it can be taken back when
/// code is run again.
class Journal {
public:
  virtual ~Journal() = default;
  virtual size_t size() const = 0;
  virtual void truncate(size_t Size) = 0;
};

class Explainer;

/// What the executions under one root share: the host's, and kernels' traces.
struct Session {
  Survey &Known;
  Effects &Does;
  llvm::ArrayRef<host::Observer *> Observers;
  Journal &Findings;
  Explainer *Why = nullptr;

  device::Examiner Kernels;
  std::map<const ir::Function *, std::pair<FunctionRef, llvm::BitVector>>
      Blocks;
  /// The methods that ran on an object of which something was known.
  llvm::DenseSet<const ir::Function *> OnKnownObjects;
  /// The launches and CUDA calls that ran, and whether their buffers were
  /// known.
  std::map<std::pair<Location, bool>, bool> Sites;
  std::vector<FunctionRef> OverBudget;
  /// For some instructions, by place: whether one ran with pointers that were
  /// neither defaults nor lost.
  std::map<const void *, bool> Watched;
};

/// A state that leaves a loop.
struct Exit {
  uint32_t Target;
  State Was;
  /// By the loop's own condition.
  bool ByTest = false;
};

/// Some blocks of a function, and the states that wait to run them. Blocks run
/// in order, so all paths into one have arrived, and join, before it runs.
struct Scope {
  enum Kind { Function, Round, Doomed, Unwinding } Is = Function;
  Scope *Outer = nullptr;
  std::map<uint32_t, llvm::SmallVector<State, 1>> Pending;

  // The rest is for the rounds of a loop.
  const Loop *Of = nullptr;
  unsigned Rounds = 0;
  llvm::SmallVector<State, 1> Repeating;
  std::vector<Exit> Exits;
  /// Only the condition is tried, to learn whether the loop stays.
  bool Probing = false, Stayed = false;
  /// The conditions under which this round runs.
  llvm::SmallVector<const Term *, 1> Tests;
};

struct Frame {
  FunctionRef Function;
  const Shape *Flow = nullptr;
  const CallSite *Site = nullptr;
  const Path *Entry = nullptr;
  Frame *Caller = nullptr;
  /// The caller's instruction. A library's code lies between if ByLibrary.
  const Instruction *Call = nullptr;
  bool ByLibrary = false;
  Variables CallerLocals;
  /// By instruction, and for the locals that lie in memory.
  std::vector<Value> Registers, Addresses;
  llvm::BitVector *Reached = nullptr;
  /// Where pointers to its variables were stored in a caller's.
  llvm::SmallVector<std::pair<Value, Place>, 0> Lent;

  Scope *Innermost = nullptr;
  const Instruction *Current = nullptr;
  llvm::SmallVector<State, 1> Returned;
};

/// The kernel, or the device function as a root, that is running.
struct Kernel {
  /// Set to learn what a launch does to the host's memory.
  const host::Launch *Under = nullptr;
  /// Set to write down what each thread does.
  device::Trace *Run = nullptr;
  const Path *Entry = nullptr;
  uint32_t Architecture = 0;
  llvm::DenseMap<const ir::Global *, const Object *> Shared{};
  std::vector<host::Operation> Touched;
  /// Local and shared objects whose addresses were left in global memory.
  llvm::SmallVector<std::pair<const Object *, Place>, 1> Published;

  unsigned Summarising = 0, Barriers = 0;
  /// Nothing limits a summarised round yet on this path.
  const Path *BeforeTest = nullptr;
  bool Locked = false;
  /// It has waited for the grids that it depends on, or may have.
  bool AwaitedGrid = false;
  /// Whether every tile so far is a part of the block itself, if there is one.
  std::optional<bool> TilesSplitBlock;
  /// Takes the events that nobody writes down.
  device::Event Unrecorded;
};

/// A call whose arguments have been evaluated.
struct Invocation {
  /// None if it is not known.
  FunctionRef Callee;
  /// 'this' is the first.
  llvm::SmallVector<Argument, 8> Arguments;
  /// Where a struct that is returned goes.
  Value Into;
  TypeRef Result;
  bool ByLibrary = true;
  /// Null unless the code makes the call itself.
  const Instruction *Site = nullptr;
};

/// The variables with static storage, and what may have changed them.
struct Statics {
  /// The execution began with the program, so they have their first values.
  bool AreFresh = false;
  /// It began with main, so whatever has happened was seen.
  bool SeesWholeProgram = false;
  bool UnseenCodeRan = false, CallbackRan = false, UnseenKernelRan = false;
  /// What the functions that were skipped may have written.
  VariableSet Skipped;
  llvm::DenseMap<const ir::Global *, link::GlobalRef> Definitions;
  /// The one whose first value is being stored.
  const Object *Initialising = nullptr;
  llvm::MapVector<std::pair<const ir::Global *, Space>, const Object *> Known;
  llvm::DenseMap<std::pair<const void *, int>, const Object *> Constants;
};

/// How a shared_ptr's last copy lets go.
struct Ownership {
  TypeRef Element, Deleter;
  bool IsArray = false;
};

/// Runs IR, for the host and for all threads of a kernel at once. This is its
/// state; Steps.h has the functions that advance it.
struct Executor {
  Executor(Session &Shared, host::World &Memory)
      : Shared(Shared), Known(Shared.Known), Memory(Memory), Make(Memory.Make),
        Now(Memory.Now) {
    Now.Taken = Memory.Branches.root();
    Now.Device.Ordinal = Make.symbol({}, OnUnknown);
  }

  Session &Shared;
  Survey &Known;
  host::World &Memory;
  Terms &Make;
  State &Now;

  Frame *Top = nullptr;
  Kernel *Device = nullptr;
  Statics Globals;
  llvm::DenseMap<const Object *, Ownership> Owners;

  uint64_t Steps = 0, StepLimit = 0, Budget = 0;
  bool Exhausted = false;
  unsigned LoopDepth = 0;
  llvm::DenseMap<const ir::Function *, uint64_t> Spent;
  /// Helpers that were not finished within the steps that they were worth.
  llvm::DenseSet<const ir::Function *> Costly;

  /// The numbers that texts from outside have given, by address.
  llvm::DenseMap<const Term *, const Term *> Parsed;

  struct Repeats {
    unsigned Count = 0;
    std::vector<host::Operation> Touched;
  };
  /// By a launch's place, kernel, stream and pointers.
  std::map<std::vector<const void *>, Repeats> Followed;

  /// On an error path: the status that is not 0.
  const Term *Failed = nullptr;
  /// Whether that path has returned from the function that saw the failure.
  bool LeftFailure = false;
  uint64_t ErrorSteps = 0;
  llvm::DenseSet<const Term *> TestedStatuses;
  llvm::DenseMap<const Term *, const Term *> OnSuccess;
  llvm::DenseMap<std::pair<const void *, const void *>, unsigned> ErrorPaths;

  /// If not empty, the only blocks of the root that are judged.
  llvm::ArrayRef<uint32_t> Judged;
  /// The root is the only user of what it acquires.
  bool FindsLeaks = false;

  device::Trace *trace() const { return Device ? Device->Run : nullptr; }
  link::Processor processor() const {
    return {Device != nullptr, Device ? Device->Architecture : 0};
  }
  Space stackSpace() const { return Device ? Space::Local : Space::Host; }
  Expression written(const ir::Operand &Each) const {
    return {Top->Function, &Each};
  }
  TypeRef type(ir::TypeId Id) const { return {*Top->Function.In, Id}; }

  /// Counts a step; false if the path has ended or the budget is spent.
  bool step() {
    if (++Steps > StepLimit)
      Now = State();
    return Now.isReachable();
  }
};

} // namespace cudalint::execute

#endif
