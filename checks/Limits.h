#ifndef CUDA_LINT_CHECKS_LIMITS_H
#define CUDA_LINT_CHECKS_LIMITS_H

#include <cstdint>

namespace cudalint {

/// Every cap of the analysis. They count steps and not time, for each root
/// alone, so results repeat. docs/analysis.md says what reaching one costs.
namespace limits {

// Steps, each of which is one instruction.
constexpr uint64_t RootSteps = 400'000, RootStepsPerInstruction = 200;
/// For a root that is called in sight, but whose callers did not get to it.
constexpr uint64_t CalledRootSteps = 100'000;
constexpr uint64_t DeviceRootSteps = 12'000, DeviceRootStepsPerInstruction = 4;
/// For all calls of one function under one root.
constexpr uint64_t FunctionSteps = 200'000;
/// A function that grows past this many instructions when all calls are inlined
/// is not worth following for each of its callers.
constexpr uint64_t HeavyFunction = 30'000;
/// For a function that leads to no CUDA call, or an initialiser.
constexpr uint64_t HelperSteps = 2'000;
/// A function of this many instructions costs less to follow than to skip.
constexpr uint64_t SmallFunction = 64;
/// For one path behind a failed call, and for all such paths and exceptions.
constexpr uint64_t ErrorPathSteps = 1'500, AllErrorPathSteps = 150'000;
/// For learning what one launch reads and writes.
constexpr uint64_t LaunchSteps = 6'000;
/// How often one launch is followed with the same buffers and stream.
constexpr unsigned LaunchRepeats = 3;
/// For one trace of a kernel, and for all traces of a kernel as it is written.
constexpr uint64_t TraceSteps = 300'000, KernelSteps = 400'000;

// Calls and roots.
constexpr unsigned CallDepth = 250, DeviceCallDepth = 24;
/// A larger instance of a device template is only judged where it is called.
constexpr uint64_t DeviceRootSize = 100;
/// Later waves take all the roots that are left.
constexpr unsigned RootWaves = 6;
/// The functions that set a library's state up, and the others that write it.
constexpr unsigned SetupCalls = 4, OtherWriters = 24, Peers = 300;
/// For one kernel under one root.
constexpr unsigned Launches = 64;
/// The scalars of a launch's arguments, and its accesses that the host tracks.
constexpr unsigned PassedValues = 96, LaunchAccesses = 64;

// Rounds of a loop that run one by one, before one stands for the rest.
constexpr unsigned CountedRounds = 8, UncountedRounds = 2, TraceRounds = 34;
/// The steps up to which a kernel's loop is unrolled, by what it holds.
constexpr unsigned SynchronisingLoopSteps = 4000, SharedLoopSteps = 600,
                   PlainLoopSteps = 200;
/// The rounds of a loop with asynchronous work, and the steps of the trace up
/// to which they run.
constexpr unsigned PipelineRounds = 10, PipelineSteps = 20'000;
/// How often the round for the rest is run again, assuming less.
constexpr unsigned SummaryAttempts = 5;
/// The elements of a container that are built or destroyed one by one.
constexpr unsigned Elements = 8;

// Values and state. What passes these becomes unknown.
constexpr unsigned TermDepth = 200;
constexpr unsigned Monomials = 32, Degree = 6, PolynomialSteps = 200;
/// The writes that one object remembers.
constexpr unsigned Cells = 128;
/// The values that a join keeps apart, and the paths.
constexpr unsigned Choices = 16, Alternatives = 72;
/// The branches that decide a later one, and the work of deciding.
constexpr unsigned RelevantBranches = 24, BranchesSearched = 512,
                   SolverSteps = 300;
constexpr unsigned PendingOperations = 48;
/// A graph that is built of more nodes is not followed.
constexpr unsigned GraphNodes = 64;

// The search for inputs.
/// The inputs of one launch or copy, and the program's constants that are
/// tried.
constexpr unsigned Inputs = 12, InputConstants = 16;
/// The terms that one search evaluates, and its tries to make a witness small.
constexpr unsigned InputSteps = 100'000, Shrinks = 16;
/// For all traces of a kernel, as it is written, with values for its inputs.
constexpr uint64_t InputTrialSteps = 100'000;

// The searches in a trace.
/// In values computed, each of which takes 16 bytes.
constexpr uint64_t SearchWork = 6'000'000;
constexpr unsigned WorkPerStep = 50, AssumptionSteps = 500;
constexpr unsigned SearchedBlocks = 4, SearchVariables = 8, GridBounds = 16;
/// How many events from one place are tried.
constexpr unsigned SharedSamples = 12, GlobalSamples = 3, BarrierSamples = 40,
                   OverrunSamples = 8, OverlapSamples = 4, MaskSamples = 6,
                   CutSamples = 3;
/// How often two places may fail to yield a witness before they are dropped.
constexpr unsigned FailedPairings = 48;
/// In a schedule: the mbarriers, the accesses from one place between two waits,
/// and those that 16 bytes remember.
constexpr unsigned Mbarriers = 64, ScheduleSamples = 8, CellUses = 12;
constexpr unsigned Granules = 8, TableAccesses = 32;

} // namespace limits

} // namespace cudalint

#endif
