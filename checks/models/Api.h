#ifndef CUDA_LINT_CHECKS_MODELS_API_H
#define CUDA_LINT_CHECKS_MODELS_API_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace cudalint::api {

enum class Library {
  Runtime,
  Driver,
  Cublas,
  Cusparse,
  Cufft,
  Curand,
  Cusolver,
  Cudnn,
  Nccl,
  Mpi,
  C,
  User
};

enum class Action {
  /// Writes its Output arguments and does nothing else that is tracked.
  Query,
  /// Makes a Resource and stores it in Result, or returns it if there is none.
  Acquire,
  Release,
  Copy,
  Fill,
  /// Device work of a library, queued on Stream or on the handle's stream.
  Compute,
  /// Host code that reads and writes its Input and Output buffers.
  HostAccess,
  /// The same, and the numbers that it gives come from outside the program.
  ReadInput,
  /// Stores all properties of a device, or the Attribute, in its Output.
  DescribeDevice,
  SymbolAddress,
  SymbolSize,
  SetDevice,
  GetDevice,
  ResetDevice,
  EnablePeerAccess,
  /// Makes another context current, on a device that is not told.
  SwitchContext,
  SyncDevice,
  SyncStream,
  SyncEvent,
  /// Asks whether a stream or event is done.
  Poll,
  RecordEvent,
  WaitEvent,
  ElapsedTime,
  BeginCapture,
  EndCapture,
  IsCapturing,
  SetPointerMode,
  GetPointerMode,
  SetStream,
  GetStream,
  RegisterHost,
  UnregisterHost,
  /// Stores in Result the device's address for the host memory at Target.
  MapHost,
  /// Lets the program branch on the kind of memory at Target.
  InspectPointer,
  Launch,
  LaunchCooperative,
  /// Takes grid, block, shared size and stream from a Config struct.
  LaunchWithConfig,
  LaunchGraph,
  /// Adds a node whose work is not followed, or that has none.
  AddNode,
  AddEdges,
  /// Changes a graph in a way that is not followed.
  ChangeGraph,
  HostCallback,
  /// Stores in Result another name for the Kernel.
  NameKernel,
  /// Copies between the entries of two host arrays of pointers.
  CopyBatch,
  MapMemory,
  GrantAccess,
  /// The calls between these two are queued together, by the second.
  BeginGroup,
  EndGroup,
  /// Sends its OperandIn or receives its OperandOut, on no stream.
  Message,
  /// Messages may be complete after it.
  AwaitMessage,
  SetKernelAttribute,
  LastError,
};

enum class Resource {
  None,
  DeviceMemory,
  /// Device memory whose life is ordered on a stream.
  PoolMemory,
  ManagedMemory,
  PinnedMemory,
  HeapMemory,
  Stream,
  Event,
  /// A library's handle or plan, which has a stream and a device.
  Handle,
  /// Any other object that has a destroying function.
  Descriptor,
};

enum class Role {
  Other,
  /// Out-pointer that receives the call's product.
  Result,
  /// What is released, registered, mapped or inspected.
  Target,
  /// Host memory that the call reads, or writes, before it returns.
  Input,
  Output,
  /// A printf format: the arguments of its %s are read.
  Format,

  Destination,
  Source,
  Symbol,
  SymbolOffset,
  Bytes,
  /// Multiplies Bytes, or the function's ElementSize.
  Count,
  /// In bytes.
  Width,
  Height,
  Depth,
  DestinationPitch,
  SourcePitch,
  PitchResult,
  /// A cudaExtent; Result is then a cudaPitchedPtr.
  Extent,
  /// A cudaMemcpyKind.
  Direction,
  FillValue,
  Flags,
  Device,
  Stream,
  Event,
  EndEvent,
  Handle,
  PointerMode,

  /// Host or device memory, as the handle's pointer mode says.
  ScalarIn,
  ScalarOut,
  /// Memory that the device reads, or writes and perhaps reads.
  OperandIn,
  OperandOut,
  /// A device array of device pointers.
  TableIn,
  TableOut,

  Kernel,
  Grid,
  Block,
  SharedBytes,
  /// A void** of kernel arguments.
  Arguments,
  Config,
  /// The array of launch attributes in a Config.
  LaunchAttributes,
  Graph,
  /// An array of NodeCount nodes: those that a new node or edge comes after.
  Nodes,
  NodeCount,
  /// A cudaResourceDesc, and the memory that it names.
  View,
  Viewed,
  /// Of a transform along one axis, and how many are done at once.
  Length,
  Batch,
  Callback,
  UserData,
  Attribute,
  AttributeValue,
};

/// Where one end of a copy lies, when the function itself fixes that.
enum class Side { Any, Host, Device };

/// The argument at Position must be at least the number of rows: the argument
/// at Rows, or at RowsOtherwise if there is a Selector that is not 0.
struct LeadingDimension {
  unsigned Position;
  unsigned Rows;
  std::optional<unsigned> Selector;
  unsigned RowsOtherwise = 0;
  /// In the same way, if the row tells them.
  std::optional<unsigned> Columns, ColumnsOtherwise;
};

/// The argument at Position is the distance between a vector's elements, whose
/// number is the argument at Length.
struct Increment {
  unsigned Position;
  unsigned Length;
};

/// What a function does to its arguments.
struct Function {
  std::string Name;
  Library From = Library::User;
  Action Does = Action::Query;
  /// By position; arguments past the end are Other.
  llvm::SmallVector<Role, 8> Roles;

  /// What Acquire makes or Release ends.
  Resource Kind = Resource::None;
  /// For Acquire, every function that may release it, the usual one first.
  /// Empty if that is not known.
  llvm::SmallVector<std::string, 2> ReleasedBy;

  Side DestinationSide = Side::Any;
  Side SourceSide = Side::Any;
  /// Bytes in one Count, where there is no Bytes argument.
  unsigned ElementSize = 1;
  /// For Copy and Fill: the Async form, with or without a Stream argument.
  bool Asynchronous = false;
  /// Waits for all earlier work on the device, as cudaFree does.
  bool WaitsForDevice = false;
  /// Fails while a stream is captured in the global or thread-local mode.
  bool UnsafeDuringCapture = false;
  /// The function to call when the Destination, or Source, is a symbol.
  std::string ToSymbolForm, FromSymbolForm;
  llvm::SmallVector<LeadingDimension, 0> LeadingDimensions;
  llvm::SmallVector<Increment, 0> Increments;
  /// For Acquire: something else owns what it gives.
  bool IsBorrowed = false;
  /// For Copy: it is ordered against all work on the devices, not the host.
  bool IsSerialised = false;
  /// Positions of operands that may be null, as an unused workspace may.
  llvm::SmallVector<unsigned, 2> MayBeNull;
  /// For LastError: whether asking also resets the error.
  bool ClearsError = false;
  /// For Compute: some handles make it run on the host, so nothing is known of
  /// its operands unless the handle was seen to be made.
  bool MayRunOnHost = false;
  /// Takes any number of arguments after those in Roles.
  bool OpenEnded = false;

  /// The first position with this role.
  std::optional<unsigned> position(Role Wanted) const;
};

/// Finds a function by its declared name, which may end in _v2, _64, _ptds or
/// the like. Arity picks among overloads. Null if the table lacks it.
const Function *lookup(llvm::StringRef Name, unsigned Arity);

void forEachFunction(llvm::function_ref<void(const Function &)> Visit);

/// Whether the declared name is the per-thread default stream form.
bool usesPerThreadStream(llvm::StringRef Name);

/// The library that returns this status enumeration, given its tag or typedef.
std::optional<Library> libraryOfStatus(llvm::StringRef TypeName);

llvm::StringRef displayName(Library Which);

/// Reads "name: description", a user's account of a wrapper. The description
/// alone is also the text after "cuda-lint:" in an annotate attribute.
llvm::Expected<Function> parseUserFunction(llvm::StringRef Text);

} // namespace cudalint::api

#endif
