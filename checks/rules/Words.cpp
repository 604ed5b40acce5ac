#include "checks/rules/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::words {

using ir::Opcode;
using llvm::formatv;
using llvm::Twine;

std::string code(Expression Written) {
  constexpr size_t Longest = 48;
  const std::string Text = Written.spelling();
  return Text.size() <= Longest && llvm::all_of(Text, llvm::isPrint) ? Text
                                                                     : "";
}

static bool isNumeral(llvm::StringRef Text) {
  return llvm::all_of(Text, llvm::isDigit);
}

std::string quote(Expression Written, const Twine &Otherwise) {
  const std::string Text = code(Written);
  return Text.empty()      ? Otherwise.str()
         : isNumeral(Text) ? Text
                           : "'" + Text + "'";
}

std::string name(Expression Written, const Twine &Otherwise) {
  return quote(isNumeral(code(Written)) ? Expression() : Written, Otherwise);
}

std::string extents(Expression Written, const Twine &Otherwise) {
  const TypeRef Held = Written.type().pointee();
  return name(Held.isRecord() && !Held.field("x") ? Expression() : Written,
              Otherwise);
}

std::string argument(const host::Call &Called, api::Role As,
                     const Twine &Otherwise) {
  return quote(Called[As] ? Called[As]->Written : Expression(), Otherwise);
}

static bool mayHold(const ir::Function &Code, Location At) {
  if (!Code.Extent)
    return true;
  const ir::Span &Whole = (*At.In)[Code.Extent], &Part = (*At.In)[At.Span];
  return Whole.Length == 0 ||
         (Whole.File == Part.File && Part.Offset - Whole.Offset < Whole.Length);
}

/// The instances of a template share their places, and any of them will do.
static Expression
findOperand(Location At,
            llvm::function_ref<bool(const ir::Instruction &, unsigned)> Fits) {
  if (!At)
    return {};
  for (const ir::Function &Each : At.In->Functions)
    if (mayHold(Each, At))
      for (const ir::Instruction &Step : Each.Instructions)
        for (const auto [Index, Given] : llvm::enumerate(Step.Operands))
          if (Fits(Step, Index))
            return {{At.In, &Each}, &Given};
  return {};
}

Expression expressionAt(Location At) {
  return findOperand(At, [&](const ir::Instruction &Step, unsigned Index) {
    return Step.Operands[Index].Span == At.Span;
  });
}

/// The table's row for a call, or null.
static const api::Function *rowOf(const ir::Module &In,
                                  const ir::Instruction &Step) {
  return Step.Op == Opcode::Call &&
                 Step.Operands[ir::Callee].Kind == ir::OperandKind::Function
             ? api::lookup(
                   In.Functions[Step.Operands[ir::Callee].Index].Is.Name,
                   Step.Operands.size() - ir::FirstCallArgument)
             : nullptr;
}

Expression argumentAt(Location At, api::Role As) {
  return findOperand(At, [&](const ir::Instruction &Step, unsigned Index) {
    if (Step.Span != At.Span)
      return false;
    if (Step.Op == Opcode::Launch)
      return As == api::Role::Stream && Index == ir::LaunchStream;
    const api::Function *Row = rowOf(*At.In, Step);
    return Row && Index >= ir::FirstCallArgument &&
           Row->position(As) == Index - ir::FirstCallArgument;
  });
}

std::string pointee(Expression Address, const Twine &Otherwise) {
  const std::string Text = code(Address);
  return Text.starts_with('&') ? "'" + Text.substr(1) + "'" : Otherwise.str();
}

std::string pitch(const Object &Rows) {
  return pointee(argumentAt(Rows.Created.At, api::Role::PitchResult),
                 "the pitch");
}

std::string object(const Object &Of, const CallSite *Within,
                   const Twine &Otherwise) {
  if (Of.Is == Object::Variable && !Of.Named.Name.empty())
    return "'" + Of.Named.Name.str() + "'";
  const Expression Result = Of.Is == Object::Foreign
                                ? Expression()
                                : argumentAt(Of.Created.At, api::Role::Result);
  // The variable of a wrapper that has returned means nothing to its caller.
  const bool IsGone =
      Result && Result.withoutCasts().Is->Kind == ir::OperandKind::Local &&
      commonCaller(Of.Created.Within, Within) != Of.Created.Within;
  return pointee(IsGone ? Expression() : Result, Otherwise);
}

std::string count(int64_t Number, TypeRef Element) {
  std::string Noun = Element.size() > 1 ? Element.name() : "byte";
  if (Element.size() > 1 && Noun != "float" && Noun != "double" &&
      Noun != "int")
    Noun = "element";
  return formatv("{0} {1}{2}", Number, Noun, Number == 1 ? "" : "s");
}

TypeRef unitOf(TypeRef Element, llvm::ArrayRef<int64_t> Sizes) {
  const int64_t Step = Element.element().size();
  return Step > 1 && llvm::all_of(
                         Sizes, [&](int64_t Each) { return Each % Step == 0; })
             ? Element.element()
             : TypeRef();
}

std::string size(int64_t Bytes, TypeRef Unit) {
  return count(Bytes / std::max<int64_t>(Unit.size(), 1), Unit);
}

std::string sizeOf(TypeRef Element) {
  return Element ? "sizeof(" + Element.name() + ")" : "the size of an element";
}

std::string excess(bool Writes, const Polynomial &Wanted,
                   const Polynomial &Left, TypeRef Element) {
  if (Wanted.constant() && Left.constant()) {
    const int64_t Room = std::max<int64_t>(Left.offset(), 0);
    const TypeRef Unit = unitOf(Element, {Wanted.offset(), Room});
    const int64_t Rest = Room / std::max<int64_t>(Unit.size(), 1);
    return formatv(": it {0} {1} where {2} {3} left",
                   Writes ? "writes" : "reads", size(Wanted.offset(), Unit),
                   Rest, Rest == 1 ? "is" : "are");
  }
  const std::optional<int64_t> Over = (Wanted - Left).constant();
  return Over ? " by " + size(*Over, unitOf(Element, llvm::ArrayRef(*Over)))
              : "";
}

std::string kernel(const ir::Function *Launched) {
  return Launched && !Launched->Is.Name.empty()
             ? "kernel '" + Launched->Is.Name + "'"
             : "the kernel";
}

std::string worker(const host::Access &Use) {
  if (Use.Through)
    return Use.Through->Is.Name;
  if (Use.By == host::Agent::Runtime)
    return "the launch";
  return Use.By == host::Agent::Host
             ? "host code"
             : kernel(Use.Under ? Use.Under->Kernel.Is : nullptr);
}

std::string worker(const host::Operation &Queued) {
  if (Queued.Kernel)
    return kernel(Queued.Kernel);
  const Location At = Queued.At.At;
  const api::Function *Row = nullptr;
  const Expression Called =
      findOperand(At, [&](const ir::Instruction &Step, unsigned) {
        Row = Step.Span == At.Span ? rowOf(*At.In, Step) : nullptr;
        return Row != nullptr;
      });
  return Called ? Row->Name : "earlier work";
}

Location placeOf(const host::Access &Use) {
  return Use.Under     ? Use.Under->At.At
         : Use.Through ? Use.Through->At
                       : Location();
}

std::string stream(const host::Queue &Used, Location At,
                   const Twine &Otherwise) {
  if (Used.isDefault())
    return "the default stream";
  if (const std::string Own = quote(argumentAt(At, api::Role::Stream), "");
      !Own.empty())
    return "stream " + Own;
  const std::string Handle = quote(argumentAt(At, api::Role::Handle), "");
  return Handle.empty() ? Otherwise.str() : "the stream of " + Handle;
}

std::pair<std::string, std::string>
streams(const host::Operation &Earlier, const host::Queue &Used, Location At) {
  const std::pair<std::string, std::string> Unnamed{"the other stream",
                                                    "this stream"};
  const std::pair Named{stream(Earlier.Stream, Earlier.At.At, Unnamed.first),
                        stream(Used, At, Unnamed.second)};
  // One spelling stands for many streams in a loop or a wrapper.
  return Named.first == Named.second ? Unnamed : Named;
}

std::string awaiting(const host::Operation &Queued) {
  return formatv("wait for {0} first, with {1}",
                 stream(Queued.Stream, Queued.At.At, "its stream"),
                 Queued.Stream.isDefault() ? "cudaDeviceSynchronize"
                                           : "cudaStreamSynchronize");
}

std::string ordering(const host::Operation &Earlier, const host::Queue &Used,
                     Location At) {
  const auto [First, Second] = streams(Earlier, Used, At);
  return formatv("queue this on {0} too, or record an event there and make {1} "
                 "wait for it with cudaStreamWaitEvent",
                 First, Second);
}

/// What an overrun's figures count: the elements that its witness indexes.
static TypeRef unitOf(const device::Overrun &Fact) {
  return unitOf(Fact.Memory.Type.pointee(), {Fact.Size, Fact.Shift});
}

std::string overrun(const device::Overrun &Fact) {
  const device::Witness &Who = Fact.Where;
  const TypeRef Declared = Fact.Memory.Type, Unit = unitOf(Fact);
  const Expression Passed = expressionAt(Fact.Argument);
  // A struct that holds the pointer is passed by its address.
  const TypeRef Held = Passed.type().pointee();
  const bool IsPassedAlone = Fact.In == device::Overrun::Buffer && Held &&
                             (!Held.isRecord() || Held == Declared.pointee());
  const std::string Name = IsPassedAlone ? quote(Passed, "the buffer")
                           : Fact.Memory.Name.empty()
                               ? "the memory"
                               : "'" + Fact.Memory.Name.str() + "'";
  const std::string Start =
      formatv("{0}{1} {2}", Fact.IsExample ? "for example, " : "", Who.Thread,
              Who.Verb);
  if (Fact.In == device::Overrun::Array && !Declared.isArray())
    return formatv("{0} {1} {2}, which is a single '{3}'", Start,
                   Fact.Offset < 0 ? "before" : "past the end of", Name,
                   Declared.name());
  if (Fact.Offset < 0)
    return formatv("{0} {1}, before the start of {2}", Start, Who.Element,
                   Fact.Shift ? "the allocation" : Name);
  // A vector may begin inside and end outside.
  const std::string What =
      Fact.Offset < Fact.Size
          ? formatv("{0} at {1}",
                    size(Fact.AccessSize,
                         unitOf(Unit, llvm::ArrayRef(Fact.AccessSize))),
                    Who.Element)
                .str()
          : Who.Element;
  if (Declared.isArray() && Declared.pointee().isArray())
    return formatv("{0} {1}, past the end of {2}, which is a '{3}'", Start,
                   What, Name, Declared.name());
  return formatv("{0} {1}, past the {2} {3} {4}", Start, What,
                 size(std::max<int64_t>(Fact.Size - Fact.Shift, 0), Unit),
                 Fact.Shift ? "left at" : "of", Name);
}

static bool isAssigned(Expression Pointer) {
  const ir::Instruction *Read = Pointer.withoutCasts().source();
  return Read && Read->Op == Opcode::Load &&
         llvm::any_of(
             Pointer.In->Instructions, [&](const ir::Instruction &Step) {
               return Step.Op == Opcode::Store &&
                      Step.Operands[0].Kind == Read->Operands[0].Kind &&
                      Step.Operands[0].Index == Read->Operands[0].Index;
             });
}

/// The subscript of the access, if it counts elements from the memory's start.
static Expression indexOf(const device::Overrun &Fact) {
  Expression Address = expressionAt(Fact.Where.At).withoutCasts();
  while (Address.source() && Address.source()->Op == Opcode::Field)
    Address = Address.operand(0);
  if (!Address.source() || Address.source()->Op != Opcode::Element)
    return {};
  const Expression Base = Address.operand(0);
  const bool MayHaveMoved =
      Fact.In == device::Overrun::Buffer && !Fact.Where.Calls.empty();
  return code(Base) == Fact.Memory.Name && !isAssigned(Base) && !MayHaveMoved &&
                 Base.type().pointee().size() ==
                     Fact.Memory.Type.pointee().size()
             ? Address.operand(1)
             : Expression();
}

std::string bounding(const device::Overrun &Fact) {
  const Expression Index = indexOf(Fact);
  const int64_t Element = Fact.Memory.Type.pointee().size();
  if (code(Index).empty() || Element == 0)
    return Fact.Memory.Name.empty()
               ? "guard the access"
               : "keep the access within '" + Fact.Memory.Name.str() + "'";
  const std::string Named = quote(Index, "");
  if (Fact.Offset < 0)
    return formatv("skip the access when {0} is below {1}", Named,
                   -Fact.Shift / Element);
  const bool IsFixed =
      Fact.In == device::Overrun::Array || (!Fact.Inputs && !Fact.IsExample);
  return formatv("keep {0} below {1}", Named,
                 !Fact.Bound.empty() ? "'" + Fact.Bound.str() + "'"
                 : IsFixed ? std::to_string((Fact.Size - Fact.Shift) / Element)
                           : "the number of elements");
}

std::string between(const device::Conflict &Fact) {
  const llvm::StringRef First = Fact.Other.Verb.drop_back(),
                        Second = Fact.Where.Verb.drop_back();
  return formatv(
      "between {0} {1} and this {2}{3}", First == Second ? "the other" : "the",
      First, Second,
      Fact.Memory.Name.empty() ? "" : " of '" + Fact.Memory.Name.str() + "'");
}

/// The first factor of the first product within sums and products, or none.
static Expression firstFactor(Expression Whole) {
  const Expression Bare = Whole.withoutCasts();
  const ir::Instruction *Step = Bare.source();
  if (!Step || Step->Op != Opcode::Compute ||
      ir::Operator(Step->Index) > ir::Operator::Mul)
    return {};
  for (const unsigned Side : {0, 1})
    if (const Expression Inner = firstFactor(Bare.operand(Side)))
      return Inner;
  return ir::Operator(Step->Index) == ir::Operator::Mul ? Bare.operand(0)
                                                        : Expression();
}

std::string widening(Location Product) {
  return "cast " +
         quote(firstFactor(expressionAt(Product)), "the first factor") +
         " to a 64-bit type before multiplying";
}

} // namespace cudalint::words
