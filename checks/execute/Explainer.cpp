#include "checks/execute/Explainer.h"
#include "checks/execute/Steps.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::execute {

bool Explainer::isOnLine(Location At) {
  const auto [Entry, IsNew] = Spans.try_emplace(keyOf(At));
  if (IsNew && At) {
    const ir::Place Where = ir::placeOf(*At.In, At.Span);
    Entry->second = Where.Line == Line && Where.Path == File;
  }
  return Entry->second;
}

void Explainer::add(Location At, const llvm::Twine &Text) {
  if (At && Said.emplace(keyOf(At), Text.str()).second)
    Notes.push_back({At, Text.str()});
}

void Explainer::explainUnknowns(const Term *Whole, llvm::StringRef What) {
  walk(Whole, [&](const Term *Each) {
    if (const auto Found = Doubts.find(Each); Found != Doubts.end())
      add(Found->second.At,
          What +
              (Each == Whole ? " is unknown: " : " depends on an unknown: ") +
              Found->second.Reason);
    return Each->has(Symbolic);
  });
}

static std::string amountOf(const Term *Number) {
  return Number->isFixed() ? std::to_string(int64_t(Number->Bounds.Low))
                           : "an unknown number of";
}

static llvm::StringRef nameOf(Space In) {
  constexpr std::array Names{"an unknown kind of",
                             "pageable host",
                             "pinned host",
                             "managed",
                             "device",
                             "the host's placeholder for device",
                             "shared",
                             "thread-local"};
  return Names[size_t(In)];
}

void Explainer::describe(Executor &X, Expression Written, bool IsAddress,
                         llvm::StringRef Alias) {
  const std::string Spelled = Alias.empty() ? Written.spelling() : Alias.str();
  if (Spelled.empty() || Written.constant() || Written.isDefault() ||
      Written.Is->Kind == ir::OperandKind::Function)
    return;
  const std::string Name = "'" + Spelled + "'";
  const Value Is = X.Memory.narrow(valueOf(X, *Written.Is));
  unsigned Arms = 0;
  forEachArm(Is, [&](const Value &Each) { Arms += Each.target() != nullptr; });
  if (Arms == 0) {
    if (Is.isUndefined() || Is.constant())
      return add(Written, Name + (Is.isUndefined() ? " has no value"
                                                   : " is " + amountOf(Is.Is)));
    add(Written, Name + (Is.Is->has(OnCoordinates) && !Is.Is->has(Symbolic)
                             ? " depends on the thread alone"
                             : " is not a constant"));
    return explainUnknowns(Is.Is, Name);
  }
  forEachArm(Is, [&](const Value &Each) {
    const Object *Target = Each.target();
    // Where a plain variable lies says nothing.
    if (!Target ||
        (IsAddress && Target->In == X.stackSpace() &&
         !Written.type().pointee().isArray() && Each.Is->isFixed() &&
         (Target->Is == Object::Temporary ||
          (Target->Is == Object::Variable && !Target->Named.Type.isArray()))))
      return;
    constexpr const char *Verbs[2][2] = {{"points", "may point"},
                                         {"lies", "may lie"}};
    const bool IsGone = X.Memory.status(Each).Is == host::Status::Released;
    add(Written, llvm::formatv(
                     "{0} {1} {2} bytes into {3}{4} memory of {5} bytes", Name,
                     Verbs[IsAddress][Is->Chosen != nullptr], amountOf(Each.Is),
                     IsGone ? "released " : "", nameOf(X.Memory.space(Each)),
                     Target->size() ? amountOf(Target->size())
                                    : "an unknown number of"));
    if (Target->Is != Object::Foreign)
      add(Target->Created.At, "the memory of " + Name + " comes from here");
    if (Target->Pointer)
      explainUnknowns(Target->Pointer, Name);
    if (Target->size())
      explainUnknowns(Target->size(), "the size of " + Name);
    explainUnknowns(Each.Is, "the offset of " + Name);
  });
}

/// Its declaration stands for every use of a local variable.
llvm::StringRef Explainer::nameIfAskedFor(Expression Variable) const {
  const ir::Module &M = *Variable.In.In;
  const auto EndsThere = [&](ir::SpanId Id, size_t Length) {
    return M[Id].Offset + Length == PointerEnd && M[M[Id].File].Path == File;
  };
  if (Variable.Is->Kind == ir::OperandKind::Local)
    if (const ir::Local &Own = Variable.In->Locals[Variable.Is->Index];
        Own.Span && EndsThere(Own.Span, Own.Name.size()))
      return Own.Name;
  const ir::SpanId Use = Variable.Is->Span;
  if (!Use || !EndsThere(Use, M[Use].Length))
    return "";
  // In these, the name that ends there is that of an operand.
  const llvm::StringRef Name = ir::spelling(M, Use);
  return Name.starts_with("*") || Name.starts_with("&") ? "" : Name;
}

/// The pointer may be read, be assigned to, or be an array.
void Explainer::describePointer(Executor &X, const Instruction &I) {
  for (const ir::Operand &Each : I.Operands) {
    const Expression Written = X.written(Each);
    const auto DescribeAs = [&](const ir::Operand &Variable) {
      if (const llvm::StringRef Name = nameIfAskedFor(X.written(Variable));
          !Name.empty())
        describe(X, Written, /*IsAddress=*/false, Name);
    };
    if (!Written.type().isPointer())
      continue;
    if (Written.type().pointee().isArray())
      DescribeAs(Each);
    else if (const Instruction *Source = Written.source();
             Source && Source->Op == Opcode::Load &&
             !Written.type().isReference())
      DescribeAs(Source->Operands[0]);
    if (I.Op == Opcode::Store && &Each == &I.Operands[1])
      DescribeAs(I.Operands[0]);
  }
}

void Explainer::see(Executor &X, const Instruction &I) {
  constexpr size_t MostContexts = 3;
  if (PointerEnd) {
    if (X.Memory.Tells != host::World::Nothing)
      describePointer(X, I);
    return;
  }
  if (!I.Span || !isOnLine(X.Memory.At) ||
      X.Memory.Tells == host::World::Nothing)
    return;
  const CallSite *Stack = X.Memory.Stack;
  if (!llvm::is_contained(Contexts, Stack)) {
    if (Contexts.size() == MostContexts)
      return;
    Contexts.push_back(Stack);
    const CallSite *Root = Stack;
    while (Root->Caller)
      Root = Root->Caller;
    add(X.Memory.At, "reached from '" + Root->Callee->Is.qualifiedName() +
                         (X.Failed    ? "', on an error path"
                          : X.trace() ? "', for all threads of a block"
                                      : "'"));
    for (const CallSite *Each = Stack; Each->Caller; Each = Each->Caller)
      if (Each->Callee->Kind != ir::FunctionKind::Callback)
        add(Each->At, "through this call of '" + Each->Callee->Is.Name + "'");
  }

  const bool Accesses =
      I.Op == Opcode::Load || I.Op == Opcode::Store || I.Op == Opcode::Copy;
  if (Accesses && I.Operands[0].Kind == ir::OperandKind::Instruction)
    describe(X, X.written(I.Operands[0]), /*IsAddress=*/true);
  if (I.Op == Opcode::Call || I.Op == Opcode::Launch)
    for (const ir::Operand &Each : I.arguments())
      describe(X, X.written(Each),
               /*IsAddress=*/Each.Kind == ir::OperandKind::Local &&
                   X.type(Each.Type).pointee().isRecord());
}

} // namespace cudalint::execute
