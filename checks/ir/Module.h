#ifndef CUDA_LINT_CHECKS_IR_MODULE_H
#define CUDA_LINT_CHECKS_IR_MODULE_H

#include "checks/ir/Instruction.h"
#include "checks/ir/Source.h"
#include "checks/ir/Type.h"
#include <deque>

namespace cudalint::ir {

/// External: one file of a program defines it. Inline: many may, all alike.
/// Internal: each file has its own.
enum class Linkage : uint8_t { External, Inline, Internal, Last = Internal };

/// What functions and globals have in common.
struct Symbol {
  std::string Name, Scope;
  /// The mangled name; or, for what is internal or made from a lambda or a
  /// local class, the name and a hash of its file and declaration. Empty for a
  /// system template or inline function, which no file of the user's defines.
  std::string Key;
  Linkage Links = Linkage::External;
  /// Declared by a system header or the compiler, and not defined by the user.
  bool IsSystem = false;
  /// The name in the definition if there is one, and in the first declaration.
  SpanId Span, FirstDeclaration;

  std::string qualifiedName() const {
    return Scope.empty() ? Name : Scope + "::" + Name;
  }
};

/// Builtin is for threadIdx and its kin.
enum class MemorySpace : uint8_t {
  Host,
  Device,
  Constant,
  Managed,
  Shared,
  Builtin,
  Last = Builtin
};

struct VirtualSlot {
  FunctionId Target;
  /// The bytes to add to 'this'.
  int64_t Adjustment = 0;
};

/// A variable with static storage. It starts as zeros, unless it is shared.
struct Global {
  Symbol Is;
  TypeId Type;
  uint64_t Alignment = 0;
  MemorySpace Space = MemorySpace::Host;
  bool IsDefined = false, IsConst = false, IsThreadLocal = false;
  /// The function that a static or shared local is declared in.
  FunctionId Owner;
  /// Stores the first value. Unless it is in Module::Startup, that value is a
  /// constant, and it may be run at any time before the first use.
  FunctionId Initialiser;

  /// A virtual table has its class as Type. Constructors store its address at
  /// the start of the subobject that lies SubobjectOffset into that class.
  bool IsVirtualTable = false;
  uint64_t SubobjectOffset = 0;
  std::vector<VirtualSlot> Slots;
};

/// An aggregate parameter and the result are the caller's objects.
enum class LocalKind : uint8_t {
  Parameter,
  Result,
  Variable,
  Temporary,
  Last = Temporary
};

struct Local {
  LocalKind Kind = LocalKind::Temporary;
  std::string Name;
  TypeId Type;
  SpanId Span;
  /// 0 means that of the type.
  uint64_t Alignment = 0;
  /// If not, it is only loaded and stored whole, and needs no memory.
  bool IsAddressTaken = false;
};

/// A range of Function::Instructions.
struct Block {
  uint32_t Begin = 0, End = 0;
};

/// Methods, constructors and destructors take 'this' first.
enum class FunctionKind : uint8_t {
  Free,
  Method,
  Constructor,
  Destructor,
  Initialiser,
  Callback,
  Last = Callback
};

enum class ExecutionSpace : uint8_t {
  Host,
  Device,
  HostDevice,
  Kernel,
  Last = Kernel
};

/// The services of the language's runtime. docs/ir.md gives their meaning.
enum class Intrinsic : uint8_t {
  None,
  NewException,
  EndCatch,
  Rethrow,
  DynamicCast,
  VirtualBase,
  ArrayLength,
  DestroyAtExit,
  BeginRegion,
  EndRegion,
  Last = EndRegion
};

struct Function {
  Symbol Is;
  FunctionKind Kind = FunctionKind::Free;
  ExecutionSpace Space = ExecutionSpace::Host;
  Intrinsic Service = Intrinsic::None;
  /// The class of a member.
  TypeId Owner;
  std::vector<TemplateArgument> Arguments;
  TypeId Result;
  /// So many of the locals, from the first, are parameters.
  uint32_t ParameterCount = 0;
  bool IsVariadic = false, IsExternC = false;
  bool NeverReturns = false, NeverThrows = false;
  /// The compiler or the lowering wrote it.
  bool IsImplicit = false;
  /// Its definition holds an error, so it is only declared.
  bool IsBroken = false;
  /// It holds a directive of OpenACC or OpenMP that runs code on a device.
  bool IsOffloaded = false;
  /// Not 0 for a virtual method, and the same for all that override it.
  uint64_t Signature = 0;
  /// A hash of the code, which macros may make differ from file to file.
  uint64_t Digest = 0;
  /// It tests __CUDA_ARCH__, in a parse for the host that stands for both
  /// sides.
  bool DiffersOnDevice = false;
  /// From __launch_bounds__; 0 if not given.
  uint32_t MaxThreads = 0, MinBlocks = 0;
  /// From __block_size__ and __cluster_dims__; zeros if not given.
  std::array<int64_t, 3> BlockSize{}, ClusterSize{};
  /// A launch gives its grid in clusters, as after __block_size__ with both.
  bool GridCountsClusters = false;
  /// What follows "cuda-lint:" in its annotation.
  std::string Description;
  /// For a system function: the construction or the call that its body would
  /// make, with overloads and conversions resolved.
  FunctionId Callback;
  /// The whole definition.
  SpanId Extent;

  std::vector<Local> Locals;
  /// In reverse post-order: the entry is first, all can be reached, and only a
  /// loop jumps back. None for a declaration.
  std::vector<Block> Blocks;
  std::vector<Instruction> Instructions;

  bool isDefined() const { return !Blocks.empty(); }
  llvm::ArrayRef<BlockId> successors(BlockId From) const {
    return Instructions[Blocks[From.Index].End - 1].targets();
  }
};

/// Both: the file reads the same for the host and for every architecture.
enum class Side : uint8_t { Both, Host, Device, Last = Device };

/// The statements of the source that were lowered, and how many of them needed
/// an opaque instruction.
struct Coverage {
  uint64_t Statements = 0, Assembly = 0, OtherOpaque = 0;
};

/// What the project's Python does before it calls an extension.
enum class PythonCallers : uint8_t { Unknown, KeepDevice, None, Last = None };

/// The user's code in one parse of one file.
struct Module {
  std::string Path;
  /// Counts the commands that compile the file with different macros.
  uint32_t Variant = 0;
  Side Compiled = Side::Both;
  /// For the device side, the value of __CUDA_ARCH__.
  uint32_t Architecture = 0;
  /// It is compiled with a default stream for each host thread.
  bool HasPerThreadStreams = false;
  PythonCallers Python = PythonCallers::Unknown;
  Coverage Counts;

  std::vector<File> Files;
  std::vector<Span> Spans;
  std::vector<Expansion> Expansions;

  std::deque<Constant> Constants;
  std::vector<Opaque> Opaques;
  std::deque<Type> Types;
  std::deque<Global> Globals;
  std::deque<Function> Functions;
  /// The initialisers that run before main, in order.
  std::vector<FunctionId> Startup;

  const File &operator[](FileId Id) const { return Files[Id.Index]; }
  const Span &operator[](SpanId Id) const { return Spans[Id.Index]; }
  const Expansion &operator[](ExpansionId Id) const {
    return Expansions[Id.Index];
  }
  const Type &operator[](TypeId Id) const { return Types[Id.Index]; }
  const Global &operator[](GlobalId Id) const { return Globals[Id.Index]; }
  const Function &operator[](FunctionId Id) const {
    return Functions[Id.Index];
  }
  Type &operator[](TypeId Id) { return Types[Id.Index]; }
  Global &operator[](GlobalId Id) { return Globals[Id.Index]; }
  Function &operator[](FunctionId Id) { return Functions[Id.Index]; }

  const Type &pointee(const Operand &Address) const {
    return (*this)[(*this)[Address.Type].Element];
  }
  /// The field whose address a Field instruction gives.
  const Field &fieldOf(const Instruction &I) const {
    return pointee(I.Operands[0]).Fields[I.Index];
  }
  /// The bit-field that a load or a store of this address means, or null.
  const Field *bitFieldAt(const Function &F, const Operand &Address) const {
    if (Address.Kind != OperandKind::Instruction)
      return nullptr;
    const Instruction &I = F.Instructions[Address.Index];
    return I.Op == Opcode::Field && fieldOf(I).Bits ? &fieldOf(I) : nullptr;
  }
};

} // namespace cudalint::ir

#endif
