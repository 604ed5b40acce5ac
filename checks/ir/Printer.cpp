#include "checks/ir/Printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::ir {

template <typename Enum, size_t Count>
static StringRef pick(Enum Value, const char *const (&Names)[Count]) {
  static_assert(Count == size_t(Enum::Last) + 1);
  return Names[size_t(Value)];
}

StringRef nameOf(Opcode Op) {
  return pick(Op,
              {"begin", "end", "load", "store", "copy", "zero", "compute",
               "cast", "field", "element", "call", "launch", "catch", "opaque",
               "jump", "branch", "return", "throw", "unreachable"});
}

StringRef nameOf(Intrinsic Service) {
  return pick(Service,
              {"", "ir.new_exception", "ir.end_catch", "ir.rethrow",
               "ir.dynamic_cast", "ir.virtual_base", "ir.array_length",
               "ir.destroy_at_exit", "ir.begin_region", "ir.end_region"});
}

std::string nameOf(const Module &M, const Function &F) {
  return (F.Owner ? nameOf(M, F.Owner) + "::" + F.Is.Name
                  : F.Is.qualifiedName()) +
         nameOf(M, F.Arguments);
}

std::string sideOf(const Module &M) {
  if (M.Compiled == Side::Device)
    return "device " + utostr(M.Architecture);
  return M.Compiled == Side::Host ? "host" : "host and device";
}

namespace {

class Printer {
public:
  Printer(const Module &M, raw_ostream &Out) : M(M), Out(Out) {}

  void run() {
    Out << "module " << M.Path << " for " << sideOf(M);
    if (M.Variant)
      Out << ", variant " << M.Variant;
    Out << "\n; " << M.Counts.Statements << " statements, " << M.Counts.Assembly
        << " assembly, " << M.Counts.OtherOpaque << " other opaque\n";
    for (const auto &[Index, T] : enumerate(M.Types))
      if (T.Kind == TypeKind::Record && !T.IsSystem)
        record(TypeId(Index));
    for (const Global &G : M.Globals)
      global(G);
    for (const FunctionId Each : M.Startup)
      Out << "startup @" << nameOf(M, M[Each]) << '\n';
    for (const bool Defined : {false, true})
      for (const Function &F : M.Functions)
        if (F.isDefined() == Defined && F.Service == Intrinsic::None)
          function(F);
    Out << '\n';
  }

private:
  void word(bool Applies, StringRef Word) {
    if (Applies)
      Out << ' ' << Word;
  }
  void link(StringRef Word, FunctionId Target) {
    if (Target)
      Out << ' ' << Word << " @" << nameOf(M, M[Target]);
  }
  void quoted(StringRef Text) {
    Out << '"';
    Out.write_escaped(Text, /*UseHexEscapes=*/true) << '"';
  }

  void endLine(SpanId At, bool WithFile) {
    if (At) {
      const Place Where = placeOf(M, At);
      Out << "  ; ";
      if (WithFile)
        Out << sys::path::filename(Where.Path) << ':';
      Out << Where.Line << ':' << Where.Column;
      for (ExpansionId In = M[At].Macro; In; In = M[In].Outer)
        Out << " in " << M[In].Name;
    }
    Out << '\n';
  }

  void record(TypeId Id) {
    const Type &T = M[Id];
    Out << (T.IsUnion ? "union " : "record ") << nameOf(M, Id) << " size "
        << T.Size << " align " << T.Alignment;
    link("destructor", T.Destructor);
    for (const FunctionId Each : T.Methods)
      link("method", Each);
    Out << '\n';
    for (const Field &Each : T.Fields) {
      Out << "  +" << Each.Offset << ' '
          << pick(Each.Kind, {Each.Name.c_str(), "base", "virtual base"})
          << ": " << nameOf(M, Each.Type);
      if (Each.Bits)
        Out << " bits " << Each.FirstBit << '+' << Each.Bits;
      Out << '\n';
    }
  }

  void symbol(const Symbol &Is) {
    word(Is.IsSystem, "system");
    word(Is.Links == Linkage::Inline, "inline");
    word(Is.Links == Linkage::Internal, "internal");
    if (!Is.IsSystem && !Is.Key.empty())
      Out << " key " << Is.Key;
  }

  void global(const Global &G) {
    Out << "global @" << G.Is.qualifiedName() << ": " << nameOf(M, G.Type)
        << ' '
        << pick(G.Space,
                {"host", "device", "constant", "managed", "shared", "builtin"});
    word(!G.IsDefined, "extern");
    word(G.IsConst, "const");
    word(G.IsThreadLocal, "thread_local");
    if (G.Alignment > M[G.Type].Alignment)
      Out << " align " << G.Alignment;
    link("in", G.Owner);
    link("initialiser", G.Initialiser);
    symbol(G.Is);
    endLine(G.Is.Span, true);
    for (const VirtualSlot &Each : G.Slots)
      Out << "  slot @" << nameOf(M, M[Each.Target]) << " this "
          << Each.Adjustment << '\n';
  }

  void local(const Function &F, size_t Index) {
    Out << '$' << F.Locals[Index].Name << '.' << Index;
  }

  void heading(const Function &F) {
    Out << (F.isDefined() ? "\ndefine @" : "declare @") << nameOf(M, F) << '(';
    for (size_t Index = 0; Index < F.ParameterCount; ++Index) {
      Out << (Index ? ", " : "");
      if (F.isDefined()) {
        local(F, Index);
        Out << ": ";
      }
      Out << nameOf(M, F.Locals[Index].Type);
    }
    if (F.IsVariadic)
      Out << (F.ParameterCount ? ", ..." : "...");
    Out << ") -> " << nameOf(M, F.Result)
        << pick(F.Space, {"", " device", " host device", " kernel"});
    if (F.MaxThreads)
      Out << " bounds " << F.MaxThreads << ' ' << F.MinBlocks;
    word(F.Signature, "virtual");
    word(F.NeverReturns, "noreturn");
    word(F.NeverThrows, "nothrow");
    word(F.IsImplicit, "implicit");
    word(F.IsBroken, "broken");
    if (!F.Description.empty()) {
      Out << " described ";
      quoted(F.Description);
    }
    link("callback", F.Callback);
    symbol(F.Is);
    endLine(F.Is.Span, true);
  }

  void function(const Function &F) {
    heading(F);
    for (size_t Index = F.ParameterCount; Index < F.Locals.size(); ++Index) {
      Out << (F.Locals[Index].Kind == LocalKind::Result ? "  result "
                                                        : "  local ");
      local(F, Index);
      Out << ": " << nameOf(M, F.Locals[Index].Type) << '\n';
    }
    for (const auto &[Index, B] : enumerate(F.Blocks)) {
      Out << 'b' << Index << ":\n";
      for (uint32_t At = B.Begin; At < B.End; ++At)
        instruction(F, At);
    }
  }

  void constant(const Constant &C, const Type &T) {
    constexpr size_t LongestData = 60;
    if (C.Kind == ConstantKind::Data) {
      quoted(StringRef(C.Text).take_front(LongestData));
      Out << (C.Text.size() > LongestData ? "..." : "");
      return;
    }
    if (C.Kind == ConstantKind::Float)
      Out << format("%#g", bit_cast<double>(C.Bits));
    else if (T.Kind == TypeKind::Pointer && C.Bits == 0)
      Out << "null";
    else
      Out << (T.IsSigned ? itostr(int64_t(C.Bits)) : utostr(C.Bits));
    if (C.Measured)
      Out << "{sizeof " << C.Text << '}';
    else if (!C.Text.empty())
      Out << '{' << C.Text << '}';
  }

  void operand(const Function &F, const Operand &Op) {
    switch (Op.Kind) {
    case OperandKind::None:
      return;
    case OperandKind::Instruction:
      Out << '%' << Op.Index;
      return;
    case OperandKind::Constant:
      return constant(M.Constants[Op.Index], M[Op.Type]);
    case OperandKind::Local:
      return local(F, Op.Index);
    case OperandKind::Global:
      Out << '@' << M.Globals[Op.Index].Is.qualifiedName();
      return;
    case OperandKind::Function:
      Out << '@' << nameOf(M, M.Functions[Op.Index]);
      return;
    }
  }

  void operands(const Function &F, ArrayRef<Operand> List, bool Spelled) {
    interleaveComma(List, Out, [&](const Operand &Each) {
      operand(F, Each);
      const StringRef Text = Spelled ? spelling(M, Each.Span) : "";
      if (Each.IsDefault)
        Out << " default";
      else if (!Text.empty() && !Text.contains('\n') &&
               Each.Kind != OperandKind::Constant)
        Out << " `" << Text << '`';
    });
  }

  void call(const Function &F, const Instruction &I) {
    operand(F, I.Operands[Callee]);
    if (I.Op == Opcode::Launch) {
      Out << " <<<";
      operands(F, ArrayRef(I.Operands).slice(LaunchGrid, 4), true);
      Out << ">>>";
    }
    Out << '(';
    operands(F, I.arguments(), true);
    Out << ')';
    if (I.Op == Opcode::Call && I.Operands[CallResult]) {
      Out << " into ";
      operand(F, I.Operands[CallResult]);
    }
  }

  void opaque(const Opaque &What) {
    word(What.IsVolatile, "volatile");
    Out << (What.IsAssembly ? " asm " : " ");
    quoted(What.Text);
    if (What.IsAssembly)
      Out << " [" << join(What.Constraints, ", ") << "] clobbers ["
          << join(What.Clobbers, ", ") << ']';
    if (!What.IsParsed)
      return;
    ListSeparator Comma;
    Out << " ptx [";
    for (const PtxStatement &Each : What.Statements)
      if (!Each.IsLabel)
        Out << Comma << Each.Name;
    Out << ']';
  }

  void instruction(const Function &F, uint32_t At) {
    const Instruction &I = F.Instructions[At];
    Out << "  ";
    if (I.Type)
      Out << '%' << At << ": " << nameOf(M, I.Type) << " = ";
    Out << (I.Op != Opcode::Compute
                ? nameOf(I.Op)
                : pick(I.operation(), {"add", "sub", "mul", "div", "rem", "shl",
                                       "shr", "and", "or", "xor", "eq", "ne",
                                       "lt", "le", "gt", "ge", "neg", "not"}));
    word(I.Flags & Instruction::Volatile, "volatile");
    word(I.Flags & Instruction::Explicit && I.Op == Opcode::Cast, "explicit");
    word(I.Flags & Instruction::Virtual, "virtual");
    if (I.Op == Opcode::Opaque)
      opaque(M.Opaques[I.Index]);
    Out << (I.Operands.empty() ? "" : " ");
    if (I.Op == Opcode::Call || I.Op == Opcode::Launch)
      call(F, I);
    else
      operands(F, I.Operands, false);
    if (I.Op == Opcode::Cast)
      Out << " from " << nameOf(M, I.Operands[0].Type);
    if (I.Op == Opcode::Field)
      Out << ", " << M.fieldOf(I).Name << '+' << M.fieldOf(I).Offset;
    if (I.Targets[0])
      Out << " to b" << I.Targets[0].Index;
    if (I.Targets[1])
      Out << (I.Op == Opcode::Call ? " unwind b" : " else b")
          << I.Targets[1].Index;
    endLine(I.Span, false);
  }

  const Module &M;
  raw_ostream &Out;
};

} // namespace

void print(const Module &M, raw_ostream &Out) { Printer(M, Out).run(); }

} // namespace cudalint::ir
