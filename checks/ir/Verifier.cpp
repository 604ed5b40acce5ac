#include "checks/ir/Verifier.h"
#include "checks/ir/Dominators.h"
#include "checks/ir/Members.h"
#include "checks/ir/Printer.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint::ir {
namespace {

bool isWellFormed(const Opaque &Code) {
  const auto Exists = [&](const PtxValue &Each) {
    return Each.Kind != PtxKind::Argument ||
           uint64_t(Each.Number) < Code.Constraints.size();
  };
  return (Code.IsAssembly || !Code.IsParsed) &&
         llvm::all_of(Code.Statements, [&](const PtxStatement &Each) {
           return Exists(Each.Guard) &&
                  llvm::all_of(Each.Operands, [&](const PtxOperand &Given) {
                    return !Given.Parts.empty() &&
                           llvm::all_of(Given.Parts, Exists);
                  });
         });
}

/// Null if all is well.
using Problem = const char *;

struct TableSizes {
  const Module &M;

  size_t of(FileId) const { return M.Files.size(); }
  size_t of(SpanId) const { return M.Spans.size(); }
  size_t of(ExpansionId) const { return M.Expansions.size(); }
  size_t of(TypeId) const { return M.Types.size(); }
  size_t of(FunctionId) const { return M.Functions.size(); }
  /// Blocks are checked with their function.
  size_t of(BlockId) const { return SIZE_MAX; }

  template <typename T> bool hold(const T &Value) const {
    if constexpr (IsId<T>)
      return !Value || Value.Index < of(Value);
    else if constexpr (HasMembers<T>)
      return std::apply([&](auto &...Each) { return (hold(Each) && ...); },
                        members(Value));
    else if constexpr (std::is_class_v<T> && !std::is_same_v<T, std::string>)
      return all_of(Value, [&](const auto &Each) { return hold(Each); });
    else
      return true;
  }
};

Problem checkSource(const Module &M) {
  for (const File &Each : M.Files)
    if (!is_sorted(Each.Excerpts, [](const Excerpt &A, const Excerpt &B) {
          return A.Offset < B.Offset;
        }))
      return "excerpts are out of order";
  for (const Span &Each : M.Spans)
    if (!Each.File || !excerptOf(M, Each))
      return "a span lies outside the text";
  for (const auto &[Index, Each] : enumerate(M.Expansions))
    if (Each.Outer && Each.Outer.Index >= Index)
      return "a macro expands within itself";
  return nullptr;
}

/// Takes away the types whose parts are all gone. A cycle stays.
bool containsItself(const Module &M) {
  std::vector<SmallVector<uint32_t, 2>> Holders(M.Types.size());
  std::vector<size_t> Parts(M.Types.size());
  std::vector<uint32_t> Gone;
  for (const auto &[Index, T] : enumerate(M.Types)) {
    if (T.Kind == TypeKind::Array)
      Holders[T.Element.Index].push_back(Index);
    for (const Field &Each : T.Fields)
      Holders[Each.Type.Index].push_back(Index);
    Parts[Index] = T.Fields.size() + (T.Kind == TypeKind::Array);
    if (Parts[Index] == 0)
      Gone.push_back(Index);
  }
  for (size_t Next = 0; Next < Gone.size(); ++Next)
    for (const uint32_t Holder : Holders[Gone[Next]])
      if (--Parts[Holder] == 0)
        Gone.push_back(Holder);
  return Gone.size() != M.Types.size();
}

Problem checkTypes(const Module &M) {
  for (const auto &[Index, T] : enumerate(M.Types)) {
    const bool HasElement =
        T.Kind == TypeKind::Pointer || T.Kind == TypeKind::Array;
    if (HasElement ? T.Element.Index >= Index : bool(T.Element))
      return "a type's element does not come before it";
    if (T.isInteger() && (T.Size == 0 || T.Size > 16))
      return "an integer type has no usable width";
    for (const TemplateArgument &Each : T.Arguments)
      if (Each.Type && Each.Type.Index >= Index)
        return "a template's argument does not come before it";
    for (const Field &Each : T.Fields)
      if (!Each.Type || Each.Offset > T.Size || Each.FirstBit > 7)
        return "a field lies outside its record";
    if (is_contained(T.Methods, FunctionId()))
      return "a method is missing";
  }
  return containsItself(M) ? "a type contains itself" : nullptr;
}

Problem checkGlobals(const Module &M) {
  for (const Global &G : M.Globals)
    if (!G.Type || any_of(G.Slots, [](auto &Slot) { return !Slot.Target; }))
      return "a global lacks its type or a slot's target";
  return is_contained(M.Startup, FunctionId()) ? "an initialiser is missing"
                                               : nullptr;
}

Problem checkBlocks(const Function &F) {
  uint32_t Next = 0;
  std::vector<bool> Reached(F.Blocks.size());
  for (const auto &[Index, B] : enumerate(F.Blocks)) {
    if (B.Begin != Next || B.End <= B.Begin || B.End > F.Instructions.size())
      return "the blocks do not divide the instructions";
    if (Index > 0 && !Reached[Index])
      return "no earlier block leads to a block";
    for (; Next < B.End; ++Next) {
      const Instruction &I = F.Instructions[Next];
      if (I.endsBlock() != (Next + 1 == B.End))
        return "a block does not end at its one terminator";
      for (const BlockId Target : I.targets()) {
        if (Target.Index == 0 || Target.Index >= F.Blocks.size())
          return "a jump to the entry, or to no block";
        Reached[Target.Index] = true;
      }
    }
  }
  return Next == F.Instructions.size() ? nullptr
                                       : "an instruction is in no block";
}

/// Checks one instruction, given that those before it are right.
class InstructionChecker {
public:
  InstructionChecker(const Module &M, const Function &F, uint32_t Position)
      : M(M), F(F), Position(Position), I(F.Instructions[Position]) {}

  Problem check() const {
    if (I.Type && !isScalar(I.Type))
      return "the result is not a scalar";
    for (const auto &[Index, Each] : enumerate(I.Operands))
      if (Each ? !isSound(Each) : I.Op != Opcode::Call || Index != CallResult)
        return "an operand is missing, or not of its type";
      else if (M.bitFieldAt(F, Each) &&
               (Index > 0 || (I.Op != Opcode::Load && I.Op != Opcode::Store)))
        return "a bit-field's address is taken";
    return hasItsTargets() && hasItsShape() ? nullptr : "wrong operands";
  }

private:
  bool isScalar(TypeId T) const {
    return T && !M[T].isAggregate() && M[T].Kind != TypeKind::Void &&
           M[T].Kind != TypeKind::Function;
  }
  /// Pointers convert freely, as do integers of one width and sign.
  bool alike(TypeId A, TypeId B) const {
    return A && B && M[A].Kind == M[B].Kind &&
           (M[A].Kind == TypeKind::Pointer ||
            (M[A].Size == M[B].Size && M[A].IsSigned == M[B].IsSigned));
  }
  TypeId type(size_t Index) const { return I.Operands[Index].Type; }
  bool is(TypeId T, TypeKind Kind) const { return T && M[T].Kind == Kind; }
  bool isPointer(size_t Index) const {
    return is(type(Index), TypeKind::Pointer);
  }
  bool isInteger(size_t Index) const { return M[type(Index)].isInteger(); }

  bool isSound(const Operand &Op) const {
    if (!isScalar(Op.Type))
      return false;
    const bool IsAddress = is(Op.Type, TypeKind::Pointer);
    switch (Op.Kind) {
    case OperandKind::Instruction:
      return Op.Index < Position &&
             alike(Op.Type, F.Instructions[Op.Index].Type);
    case OperandKind::Constant:
      return Op.Index < M.Constants.size() &&
             (M.Constants[Op.Index].Kind == ConstantKind::Float) ==
                 is(Op.Type, TypeKind::Float);
    case OperandKind::Local:
      return IsAddress && Op.Index < F.Locals.size();
    case OperandKind::Global:
      return IsAddress && Op.Index < M.Globals.size();
    default:
      return IsAddress && Op.Index < M.Functions.size();
    }
  }

  bool hasItsTargets() const {
    const size_t Count = I.targets().size();
    switch (I.Op) {
    case Opcode::Jump:
      return Count == 1;
    case Opcode::Branch:
      return Count == 2;
    case Opcode::Call:
      return Count != 1;
    case Opcode::Throw:
      return !I.Targets[1];
    default:
      return Count == 0;
    }
  }

  bool isComputation() const {
    const size_t Count = I.Operands.size();
    const Operator Op = I.operation();
    if (I.Index > uint32_t(Operator::Last) ||
        Count != (Op >= Operator::Neg ? 1 : 2) || is(type(0), TypeKind::Opaque))
      return false;
    if (Op == Operator::Shl || Op == Operator::Shr)
      return isInteger(0) && isInteger(1) && alike(I.Type, type(0));
    if (!alike(type(0), type(Count - 1)))
      return false;
    if (isComparison(Op))
      return is(I.Type, TypeKind::Bool);
    if (isPointer(0))
      return Op == Operator::Sub && is(I.Type, TypeKind::Integer);
    return alike(I.Type, type(0));
  }

  bool fitsCallee() const {
    if (I.Operands[Callee].Kind != OperandKind::Function)
      return true;
    const Function &Target = M.Functions[I.Operands[Callee].Index];
    if (Target.IsVariadic)
      return true;
    if (I.Op == Opcode::Call &&
        M[Target.Result].isAggregate() != bool(I.Operands[CallResult]))
      return false;
    return I.arguments().size() == Target.ParameterCount &&
           all_of(zip(I.arguments(), Target.Locals), [&](const auto &Pair) {
             const auto &[Given, Wanted] = Pair;
             return M[Wanted.Type].isAggregate()
                        ? is(Given.Type, TypeKind::Pointer)
                        : alike(Given.Type, Wanted.Type);
           });
  }

  bool hasItsShape() const {
    const size_t Count = I.Operands.size();
    const bool GivesAddress = is(I.Type, TypeKind::Pointer);
    switch (I.Op) {
    case Opcode::Begin:
    case Opcode::End:
      return (Count == 1 ||
              (Count == 2 && I.Op == Opcode::Begin && isInteger(1))) &&
             I.Operands[0].Kind == OperandKind::Local;
    case Opcode::Load:
      return Count == 1 && isPointer(0) && alike(I.Type, M[type(0)].Element);
    case Opcode::Store:
      return Count == 2 && isPointer(0) && alike(type(1), M[type(0)].Element);
    case Opcode::Copy:
      return Count == 3 && isPointer(0) && isPointer(1) && isInteger(2);
    case Opcode::Zero:
      return Count == 2 && isPointer(0) && isInteger(1);
    case Opcode::Compute:
      return isComputation();
    case Opcode::Cast:
      return Count == 1 && I.Type && !is(I.Type, TypeKind::Bool);
    case Opcode::Field:
      return Count == 1 && isPointer(0) && GivesAddress &&
             I.Index < M.pointee(I.Operands[0]).Fields.size();
    case Opcode::Element:
      return Count == 2 && isPointer(0) && isInteger(1) && GivesAddress;
    case Opcode::Call:
      return Count >= FirstCallArgument && isPointer(Callee) && fitsCallee();
    case Opcode::Launch:
      return Count >= FirstLaunchArgument && isPointer(LaunchKernel) &&
             isPointer(LaunchGrid) && isPointer(LaunchBlock) &&
             isInteger(LaunchSharedBytes) && fitsCallee();
    case Opcode::Catch:
      return Count == 0 && GivesAddress;
    case Opcode::Opaque:
      return I.Index < M.Opaques.size() &&
             M.Opaques[I.Index].Constraints.size() ==
                 (M.Opaques[I.Index].IsAssembly ? Count : 0) &&
             isWellFormed(M.Opaques[I.Index]);
    case Opcode::Branch:
      return Count == 1 && is(type(0), TypeKind::Bool);
    case Opcode::Return:
      return Count == 0 || (Count == 1 && alike(type(0), F.Result));
    case Opcode::Throw:
      return Count == 0 || (Count == 1 && isPointer(0));
    case Opcode::Jump:
    case Opcode::Unreachable:
      return Count == 0;
    }
    return false;
  }

  const Module &M;
  const Function &F;
  uint32_t Position;
  const Instruction &I;
};

Error fault(const Function &F, const Twine &What) {
  return createStringError("in '" + F.Is.qualifiedName() + "': " + What);
}

Error checkBody(const Module &M, const Function &F) {
  if (const Problem Found = checkBlocks(F))
    return fault(F, Found);
  const Dominators Tree(F);
  std::vector<BlockId> Home(F.Instructions.size());
  for (const auto &[Index, B] : enumerate(F.Blocks))
    for (uint32_t At = B.Begin; At < B.End; ++At) {
      const Instruction &I = F.Instructions[At];
      Home[At] = BlockId(Index);
      Problem Found = InstructionChecker(M, F, At).check();
      for (const Operand &Each : I.Operands)
        if (!Found && Each.Kind == OperandKind::Instruction &&
            !Tree.dominates(Home[Each.Index], Home[At]))
          Found = "a value is not defined on every path to its use";
      if (Found) {
        const Place Where = placeOf(M, I.Span);
        return fault(F, nameOf(I.Op) + " at " + Where.Path + ":" +
                            Twine(Where.Line) + ":" + Twine(Where.Column) +
                            ": " + Found);
      }
    }
  return Error::success();
}

} // namespace

Error verify(const Module &M) {
  if (!TableSizes{M}.hold(M))
    return createStringError("an index is out of range");
  for (const auto Check : {checkSource, checkTypes, checkGlobals})
    if (const Problem Found = Check(M))
      return createStringError(Found);
  for (const Function &F : M.Functions)
    if (!F.Result || F.ParameterCount > F.Locals.size() ||
        (F.Signature && !F.Owner) ||
        any_of(F.Locals, [](const Local &Each) { return !Each.Type; }))
      return fault(F, "a type or a parameter is missing");
  for (const Function &F : M.Functions)
    if (Error Found = checkBody(M, F))
      return Found;
  return Error::success();
}

} // namespace cudalint::ir
