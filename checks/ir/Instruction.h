#ifndef CUDA_LINT_CHECKS_IR_INSTRUCTION_H
#define CUDA_LINT_CHECKS_IR_INSTRUCTION_H

#include "checks/ir/Id.h"
#include "checks/ir/Ptx.h"
#include "llvm/ADT/ArrayRef.h"
#include <array>
#include <string>
#include <vector>

namespace cudalint::ir {

enum class ConstantKind : uint8_t {
  /// Also null, which is 0 of a pointer type.
  Integer,
  /// Bits holds a double.
  Float,
  /// The address of the read-only bytes in Text: a string or a table.
  Data,
  Last = Data
};

struct Constant {
  ConstantKind Kind = ConstantKind::Integer;
  /// An integer is extended to 64 bits as its type's sign asks.
  uint64_t Bits = 0;
  /// The enumerator or constant that was named, or sizeof's type as written.
  std::string Text;
  /// For a sizeof: the type, and whether an expression stood for it.
  TypeId Measured;
  bool MeasuresExpression = false;
};

/// A local, a global and a function stand for their addresses.
enum class OperandKind : uint8_t {
  None,
  Instruction,
  Constant,
  Local,
  Global,
  Function,
  Last = Function
};

struct Operand {
  OperandKind Kind = OperandKind::None;
  /// It is a default argument, which the call does not spell.
  bool IsDefault = false;
  /// Into the table that Kind names.
  uint32_t Index = 0;
  TypeId Type;
  /// The expression that it is the value or the address of.
  SpanId Span;

  explicit operator bool() const { return Kind != OperandKind::None; }
};

/// docs/ir.md gives the meaning of each. The comments list the operands.
enum class Opcode : uint8_t {
  Begin,       ///< local, and its size in bytes if that is variable
  End,         ///< local
  Load,        ///< address
  Store,       ///< address, value
  Copy,        ///< destination, source, bytes
  Zero,        ///< destination, bytes
  Compute,     ///< one or two values; Index is an Operator
  Cast,        ///< value
  Field,       ///< address of a record; Index is one of its fields
  Element,     ///< address, index
  Call,        ///< callee, address for an aggregate result or none, arguments
  Launch,      ///< kernel, grid, block, shared bytes, stream, arguments
  Catch,       ///< none
  Opaque,      ///< all that it can touch; Index is into Module::Opaques
  Jump,        ///< none
  Branch,      ///< condition
  Return,      ///< a scalar result, if there is one
  Throw,       ///< address of a new exception, or none to go on unwinding
  Unreachable, ///< none
  Last = Unreachable
};

enum class Operator : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  And,
  Or,
  Xor,
  Eq,
  Ne,
  Lt,
  Le,
  Gt,
  Ge,
  Neg,
  Not,
  Last = Not
};

inline bool isComparison(Operator Op) {
  return Op >= Operator::Eq && Op <= Operator::Ge;
}

/// The positions of the operands of a call and of a launch.
enum CallOperand { Callee, CallResult, FirstCallArgument };
enum LaunchOperand {
  LaunchKernel,
  LaunchGrid,
  LaunchBlock,
  LaunchSharedBytes,
  LaunchStream,
  FirstLaunchArgument
};

struct Instruction {
  enum Flag : uint8_t {
    Volatile = 1, ///< A load or a store.
    Explicit = 2, ///< A cast or a return that the user wrote.
    Virtual = 4,  ///< A call that dispatches, if its callee has a Signature.
    LoopTest = 8, ///< A branch in the condition of a loop.
  };

  Opcode Op = Opcode::Unreachable;
  uint8_t Flags = 0;
  /// Of the result, if there is one.
  TypeId Type;
  SpanId Span;
  uint32_t Index = 0;
  llvm::SmallVector<Operand, 2> Operands;
  /// Jump: the block. Branch: if true, if false. Call: on return, on an
  /// exception. Throw: where to unwind. A call or a throw with none lets the
  /// exception leave the function.
  std::array<BlockId, 2> Targets;

  Operator operation() const { return static_cast<Operator>(Index); }
  llvm::ArrayRef<BlockId> targets() const {
    return {Targets.data(), size_t(bool(Targets[0])) + bool(Targets[1])};
  }
  bool endsBlock() const { return Op >= Opcode::Jump || Targets[0]; }
  llvm::ArrayRef<Operand> arguments() const {
    return llvm::ArrayRef(Operands).drop_front(
        Op == Opcode::Launch ? size_t(FirstLaunchArgument) : FirstCallArgument);
  }
};

/// What an opaque instruction stands for.
struct Opaque {
  /// The assembly's text, or else Clang's name for the construct.
  std::string Text;
  bool IsAssembly = false, IsVolatile = false;
  /// One for each operand. Outputs come first, and are addresses.
  std::vector<std::string> Constraints;
  std::vector<std::string> Clobbers;
  /// The text reads as PTX, with these statements.
  bool IsParsed = false;
  std::vector<PtxStatement> Statements;
};

} // namespace cudalint::ir

#endif
