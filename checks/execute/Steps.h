#ifndef CUDA_LINT_CHECKS_EXECUTE_STEPS_H
#define CUDA_LINT_CHECKS_EXECUTE_STEPS_H

#include "checks/execute/Executor.h"

namespace cudalint::execute {

// Blocks.cpp
/// Makes a state wait at a block, in the scope that has it.
void deposit(Executor &X, Scope &In, uint32_t Block, State Arriving,
             bool ByTest = false);
void runScope(Executor &X, Scope &In);
/// Runs from an instruction to the end of its block.
void runFrom(Executor &X, const Instruction *First);
/// Makes the join of the states the current one.
void joinAll(Executor &X, llvm::SmallVectorImpl<State> &Arrived);

// Loops.cpp
void runLoop(Executor &X, const Loop &Which);

// Errors.cpp
/// A status that is 0, except on the error path that its first test starts.
Value fallibleStatus(Executor &X);
/// The term with each status as it is on this path.
const Term *withStatuses(Executor &X, const Term *Whole);
void followFailure(Executor &X, const Instruction &Branch,
                   const Term *Condition);
/// Follows an exception from a call that is not in sight to its handler.
void followUnseenThrow(Executor &X);
/// Unwinds from the current function, starting at the pad if there is one.
void unwind(Executor &X, ir::BlockId Pad);
Value catchException(Executor &X, TypeRef Wanted);

// Frames.cpp
Value valueOf(Executor &X, const ir::Operand &Each);
void beginLocal(Executor &X, const Instruction &I);
void endLocal(Executor &X, uint32_t Index);
void returnFrom(Executor &X, const Instruction &I);
Value enter(Executor &X, FunctionRef Body, const Invocation &Call);
/// Joins the paths that have returned, and gives the result.
Value leave(Executor &X, Frame &Callee);
/// Storage for a value that a library passes by reference.
Value hold(Executor &X, const Value &Held, int64_t Size);
bool isOwnVariable(const Executor &X, const Value &Pointer);

// Globals.cpp
Value addressOf(Executor &X, link::GlobalRef Named, bool OnDevice);
Value addressOf(Executor &X, FunctionRef Named);
Value addressOf(Executor &X, const ir::Constant &Data);
/// Forgets the globals that code out of sight, a callback, a skipped function
/// or a skipped kernel may change.
void spoilGlobals(Executor &X, bool PrivateToo);
void spoilGlobals(Executor &X, FunctionRef Skipped);
void spoilDeviceGlobals(Executor &X);

// Arithmetic.cpp
Value compute(Executor &X, const Instruction &I);
/// Records in a trace that 32-bit arithmetic is used as 64 bits.
void noteWidening(Executor &X, Expression Narrow, const Term *Number,
                  int64_t CastSize);
/// Whether a constant has lost its upper bits in a type of 32.
bool overflows(const Term *Exact, const Term *Reduced, TypeRef Type);

// Conversions.cpp
Value convert(Executor &X, const Instruction &I);
/// Whether it is a pointer on any of the paths that chose it.
bool holdsPointer(const Value &Whole);
/// An operator on exact integers, and on addresses that are kept in integers.
const Term *combine(Terms &Make, ir::Operator Kind, const Term *Left,
                    const Term *Right);
Value computeAddress(Executor &X, ir::Operator Kind, const Value &Left,
                     const Value &Right);
Value compare(Executor &X, ir::Operator Kind, const Value &Left,
              const Value &Right);
Value displace(Executor &X, const Value &Base, const Value &Index,
               TypeRef Element);
Value element(Executor &X, const Instruction &I);
const Term *quotient(Executor &X, const Term *Dividend, const Term *Divisor);

// Accesses.cpp
/// Where a load or a store goes, and how the user wrote it.
struct Reference {
  Value Address;
  Expression Written;
  int64_t Size = 0;
  bool IsVolatile = false;
  /// Where that is not the operand's own place.
  Location At;
  /// What the instruction demands; 0 for that of the type.
  int64_t Alignment = 0;
};
Value load(Executor &X, Reference From, TypeRef Type);
void store(Executor &X, Reference To, const Value &Stored);
void copy(Executor &X, Reference To, Reference From);
void zero(Executor &X, Reference To);
/// Tells the observers of an access by the code that is running.
void touch(Executor &X, host::Access Use);
/// Code that is not followed may write there: now, or at any later time.
void clobber(Executor &X, const Value &Address, bool ForGood);
void runOpaque(Executor &X, const Instruction &I, Value &Result);
void noteShallowCopy(Executor &X, const Value &From, TypeRef Class);

// Threads.cpp
device::Event &emit(Executor &X, device::Event::Type Kind, Location At,
                    const Term *Address = nullptr,
                    const Term *Stored = nullptr);
const Term *coordinate(Executor &X, api::Coordinate Which, unsigned Axis);
void storeCoordinates(Executor &X, const Value &Into, api::Coordinate Which);
const Term *threadRank(Executor &X);

// Calls.cpp
Value call(Executor &X, const Instruction &I);
Value invoke(Executor &X, Invocation Call);
/// Calls a function of a type's or of a system function's module.
Value invoke(Executor &X, const ir::Module &In, ir::FunctionId Callee,
             llvm::ArrayRef<Value> Arguments, const Value &Into = {});
/// Whether a value leads to something that only CUDA's rules care about.
bool isTelling(Executor &X, const Value &Given);
/// Makes a choice of pointers usable, and leaves numbers as they are.
Value usable(Executor &X, const Value &Given, TypeRef Type);
/// Follows what runs beside the current path, and keeps nothing of it.
void aside(Executor &X, llvm::function_ref<void()> Follow);

// Unseen.cpp
Value callUnseen(Executor &X, const Invocation &Call);
/// Gives a call's result, or each part of it, as unknown as Kind is.
Value unknownResult(Executor &X, const Invocation &Call, const Term *Kind);

// Inputs.cpp
/// Names an input by the first place that it is read from, or else by the call.
void nameInput(Executor &X, const Value &Given, Expression Written = {});
/// The call is not followed, and may reject some values of its arguments.
void handToUnseenCheck(Executor &X, const Invocation &Call);
std::optional<Value> readInput(Executor &X, const Invocation &Call,
                               api::Builtin Does);

// Objects.cpp
Value callIntrinsic(Executor &X, const Invocation &Call);
/// Finds the overrider, and moves 'this' to it. False if it is not known.
bool dispatch(Executor &X, Invocation &Call);
Value allocate(Executor &X, const Value &Bytes, bool IsArray);
void destroy(Executor &X, const Value &Address, TypeRef Type);
void deleteObject(Executor &X, const Value &Pointer, TypeRef Type,
                  bool IsArray);

// ApiCalls.cpp
Value callApi(Executor &X, const api::Function &Described,
              const Invocation &Call);

// Algorithms.cpp
/// Gives nothing for one of Thrust's that waits.
std::optional<Value> runAlgorithm(Executor &X, const Invocation &Call,
                                  bool IsCubs);
/// None for an iterator that says where it points, or points nowhere.
Value rawAddress(Executor &X, const Argument &Iterator);
void touchRange(Executor &X, const Argument &Start, bool Writes);

// Launches.cpp
std::array<Value, 3> extentsAt(Executor &X, const Value &Dim3);
/// Counts the call or launch at hand as seen, if its buffers are known.
void noteSite(Executor &X, bool IsLaunch, llvm::ArrayRef<Value> Buffers);
void startLaunch(Executor &X, host::Launch &Launched, bool ByChevrons);
void launch(Executor &X, const Instruction &I);

// LaunchAttributes.cpp
void readAttributes(Executor &X, const host::Call &Called,
                    host::Launch &Launched);
void applyDeclaredShape(Executor &X, host::Launch &Launched);

// torch/Torch.cpp
/// Gives nothing for a function that is not PyTorch's, or that may do anything.
std::optional<Value> callTorch(Executor &X, const Invocation &Call);
/// Makes the tensors among a root's arguments inputs.
void beginOperator(Executor &X, const Invocation &Call);
void endOperator(Executor &X, const Invocation &Call);

// Ptx.cpp
void runPtx(Executor &X, const Instruction &I);

// Each of these gives nothing for a function that it has no model of.
// HostLibrary.cpp, Containers.cpp, Pointers.cpp and DeviceLibrary.cpp
std::optional<Value> callHostLibrary(Executor &X, const Invocation &Call);
std::optional<Value> callSequence(Executor &X, const api::Class &Of,
                                  const Invocation &Call);
std::optional<Value> callPointer(Executor &X, const api::Class &Of,
                                 const Invocation &Call);
Value makeOwner(Executor &X, const Invocation &Call);
/// Gives an address back as the call's pointer, reference or wrapper.
Value give(Executor &X, const Invocation &Call, const Value &Address,
           TypeRef Element);
/// The value of an argument that may be passed by reference.
Value scalarOf(Executor &X, const Argument &Given);
/// The class of an argument that is passed by value or by reference.
TypeRef classOf(const Argument &Given);
Value buildFields(Executor &X, const Invocation &Call);
Value callDeviceLibrary(Executor &X, const Invocation &Call);
Value callUnseenOnDevice(Executor &X, const Invocation &Call, bool MayLock);
Value resultOnDevice(Executor &X, const Invocation &Call, const Term *Result);

} // namespace cudalint::execute

#endif
