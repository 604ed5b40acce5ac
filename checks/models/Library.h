#ifndef CUDA_LINT_CHECKS_MODELS_LIBRARY_H
#define CUDA_LINT_CHECKS_MODELS_LIBRARY_H

#include "checks/ir/TypeRef.h"
#include "checks/link/ObjectFile.h"
#include "checks/models/Api.h"
#include "checks/models/Handoffs.h"
#include "checks/models/Torch.h"

namespace cudalint::api {

/// What a function of C++'s, CUDA's or Thrust's headers does, where the API
/// tables cannot say it. Each has a handler in the executor.
enum class Builtin : uint8_t {
  None,

  Minimum,
  Maximum,
  Product,
  Ceiling,
  Floor,
  Swap,
  Exchange,
  /// Builds a struct from one argument for each field.
  Fields,
  New,
  NewArray,
  Delete,
  DeleteArray,
  MakeOwner,
  /// Gives an execution policy a stream.
  OnStream,
  /// Between a raw pointer and Thrust's wrapper of one.
  PointerCast,
  /// Host algorithms, by what they do to the range that they start at.
  ReadsRange,
  WritesRange,
  CopiesRange,
  ThrustAlgorithm,
  CubAlgorithm,
  /// Input from outside: as the result, through pointers, and from a stream.
  ParsesNumber,
  Scans,
  Extracts,
  ForEach,
  Invoke,
  CallOnce,
  StartThread,

  // These are the device's.
  Barrier,
  /// It touches no memory of the program's, as a fence does.
  Harmless,
  Trap,
  Atomic,
  AtomicAdd,
  AtomicExchange,
  /// Gives its argument back, perhaps as an address in another state space.
  Identity,
  CountOnes,
  FirstOne,
  Load,
  Copy,
  Fill,
  /// Reads through a texture object.
  Fetch,
  /// They update and set the generator that they are given.
  Draw,
  Seed,
  /// A member of one of CUB's block-wide or warp-wide classes.
  Collective,
  /// WMMA.
  LoadFragment,
  StoreFragment,
  ComputeFragment,
  FillFragment,
  /// Warp-wide operations, with a mask first and then without.
  WarpOperation,
  Ballot,
  Any,
  All,
  Shuffle,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  UnmaskedOperation,
  /// Cooperative groups.
  MakeGroup,
  Partition,
  GroupSync,
  GroupSize,
  GroupRank,
  ThreadIndex,
  BlockIndex,
  BlockExtents,
  TileRank,
  TileCount,
  TileOperation,
  BlockRank,
  BlockCount,
  MapToPeer,
  ClusterShape,
};

/// What a method or an operator of a container, pointer or iterator does.
enum class Member : uint8_t {
  None,
  Construct,
  Destroy,
  Assign,
  Size,
  Empty,
  Data,
  Front,
  Back,
  Begin,
  End,
  At,
  Resize,
  Reserve,
  Clear,
  PopBack,
  PushBack,
  Get,
  Dereference,
  IsSet,
  Increment,
  Add,
  Equal,
  Unequal,
  AddressOf,
  Release,
  Reset,
  Call,
};

/// What is known of a function whose body is in a system header.
struct Model {
  Builtin Does = Builtin::None;
  Member As = Member::None;
  /// It is the language's own, and so knows nothing of CUDA.
  bool IsStandard = false;
  /// It is a C function whose name shows no sign of waiting or of a device.
  bool IsPlain = false;
  /// It runs, or waits for, code that it was given before.
  bool RunsStoredCode = false;
  /// Threads may wait for one another in it, and may leave it with a lock.
  bool MaySynchronise = false, MayLock = false;
  /// It is an assignment, and one that reads its target too.
  bool Assigns = false, Updates = false;
  bool UsesCuda = false;
  /// An atomic that is one only among the threads of a block.
  bool WithinBlock = false;
  Handoff HandsOff = Handoff::None;
  TorchCall Torch;
};

Model modelOf(link::FunctionRef System);

/// A class whose pointer lies in its first word, and its length in the second.
struct Class {
  enum Family {
    None,
    Vector,
    Array,
    List,
    UniqueOwner,
    SharedOwner,
    Iterator,
    DeviceReference,
    Callable
  } Is = None;
  ir::TypeRef Type, Element;
  /// Where a vector's elements lie.
  Side In = Side::Any;
  bool IsThrust = false;

  bool isOwner() const { return Is == UniqueOwner || Is == SharedOwner; }
};

Class classOf(ir::TypeRef Record);
bool isDefaultDeleter(ir::TypeRef Record);
bool isThread(ir::TypeRef Record);
bool isThrusts(ir::TypeRef Record);

/// The library whose status this type holds.
std::optional<Library> statusLibrary(ir::TypeRef Type);

/// Which side an algorithm's first parameter makes it run on. Empty if that is
/// no execution policy.
std::optional<Side> sideOfPolicy(ir::TypeRef Parameter);
/// Whether a parameter of one of Thrust's or CUB's algorithms starts a range.
bool isRange(const ir::Function &Algorithm, const ir::Local &Parameter);
/// Whether that range is written.
bool isOutput(const ir::Function &Algorithm, const ir::Local &Parameter);
/// Whether Thrust returns before the algorithm has run.
bool onlyQueues(const ir::Function &Algorithm, ir::TypeRef Policy);
/// It becomes a cudaMemcpy, which takes either kind of memory.
bool isPlainCopy(const ir::Function &Algorithm);

struct Group {
  enum Kind { None, Block, Cluster, Grid, Tile } Is = None;
  int64_t Size = 0;
  /// A tile whose type says that it is a part of the block itself.
  bool SplitsBlock = false;
};
Group groupOf(ir::TypeRef Record);
/// Some lanes of one warp, which the data choose.
bool isCoalescedGroup(ir::TypeRef Record);
/// Any cooperative group, modelled or not.
bool isGroup(ir::TypeRef Record);

/// One of cuRAND's states, and how many threads of a block may share it.
bool isGenerator(ir::TypeRef Record);
int64_t usersOfGenerator(ir::TypeRef Record);

enum class Coordinate { Thread, Block, BlockExtent, GridExtent, Warp };
Coordinate coordinateOf(const ir::Global &Builtin);

/// Whether the code asks if the device can reach pageable memory.
bool asksForPageableAccess(const ir::Module &M);

/// A struct that stands for several arguments of an API call, by field.
llvm::ArrayRef<std::pair<llvm::StringRef, Role>> fieldsOf(Role Struct);

} // namespace cudalint::api

#endif
