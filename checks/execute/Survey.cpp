#include "checks/execute/Survey.h"
#include "checks/Limits.h"
#include "checks/models/Ptx.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/xxhash.h"

namespace cudalint::execute {

using ir::Opcode;

FunctionRef namedBy(FunctionRef In, const ir::Instruction &Call) {
  if (Call.Op != Opcode::Call ||
      Call.Operands[0].Kind != ir::OperandKind::Function)
    return {};
  return {In.In, &In.In->Functions[Call.Operands[0].Index]};
}

uint64_t identityOf(FunctionRef Body) {
  const ir::Module &M = *Body.In;
  const ir::Symbol &Is = Body->Is;
  return llvm::stable_hash_combine(
      {llvm::xxh3_64bits(Is.Key),
       llvm::xxh3_64bits(Is.Span ? M[M[Is.Span].File].Path : ""), Body->Digest,
       M.Architecture, M.HasPerThreadStreams});
}

Survey::Survey(const link::Program &Code,
               llvm::ArrayRef<std::string> UserFunctions)
    : Code(Code), Graph(Code) {
  for (const std::string &Text : UserFunctions)
    if (const api::Function *Kept = keep(api::parseUserFunction(Text)))
      Configured[Kept->Name] = Kept;
  for (const link::ObjectFile *File : Code.files())
    AsksForPageableAccess |= api::asksForPageableAccess(*File->Modules.front());
  std::vector<FunctionRef> Direct, Open;
  for (const FunctionRef Each : Graph.functions()) {
    bool Uses = false, Calls = false;
    for (const ir::Instruction &I : Each->Instructions) {
      Uses |= usesCuda(Each, I);
      Calls |= callsUnknown(Each, I);
      if (I.Op == Opcode::Store &&
          I.Operands[0].Kind == ir::OperandKind::Instruction)
        if (const ir::Instruction &Part =
                Each->Instructions[I.Operands[0].Index];
            Part.Op == Opcode::Field &&
            (*Each.In)[I.Operands[1].Type].isInteger())
          WrittenClasses.insert(Each.In->pointee(Part.Operands[0]).Key >> 1);
    }
    if (Uses)
      Direct.push_back(Each);
    if (Uses || Calls)
      Open.push_back(Each);
    for (const link::Edge &To : Graph.callees(Each))
      if (To.To != Each)
        Callers[To.To.Is].push_back(Each);
  }
  spreadToCallers(Relevant, std::move(Direct));
  spreadToCallers(Indirect, std::move(Open));
}

void Survey::spreadToCallers(llvm::DenseSet<const ir::Function *> &Marked,
                             std::vector<FunctionRef> Left) const {
  while (!Left.empty()) {
    const FunctionRef Next = Left.back();
    Left.pop_back();
    if (Marked.insert(Next.Is).second)
      llvm::append_range(Left, callers(Next));
  }
}

llvm::ArrayRef<FunctionRef> Survey::callers(FunctionRef Body) const {
  const auto Found = Callers.find(Body.Is);
  return Found == Callers.end() ? llvm::ArrayRef<FunctionRef>() : Found->second;
}

uint64_t Survey::digest(FunctionRef Kernel) {
  const auto [Entry, IsNew] = Digests.try_emplace(Kernel.Is);
  if (!IsNew)
    return Entry->second;
  llvm::SmallVector<uint64_t> Parts{Kernel->MaxThreads,
                                    uint64_t(Kernel->BlockSize[0]),
                                    uint64_t(Kernel->ClusterSize[0])};
  forEachReached(Kernel, true,
                 [&](FunctionRef Each) { Parts.push_back(Each->Digest); });
  return Entry->second = llvm::stable_hash_combine(Parts);
}

static bool worksByWarp(const ir::PtxStatement &Each) {
  const api::PtxEffect Does = api::Mnemonic(Each.Name).effect();
  return Does == api::PtxEffect::LoadMatrix ||
         Does == api::PtxEffect::WarpCompute ||
         Does == api::PtxEffect::BarrierArrive || Does >= api::PtxEffect::Copy;
}

unsigned Survey::axesOfWarps(FunctionRef Kernel) {
  unsigned Axes = 1;
  bool ByWarp = false;
  forEachReached(Kernel, true, [&](FunctionRef Each) {
    const ir::Module &M = *Each.In;
    for (const ir::Instruction &I : Each->Instructions) {
      if (I.Op == ir::Opcode::Opaque)
        ByWarp |= llvm::any_of(M.Opaques[I.Index].Statements, worksByWarp);
      else if (const FunctionRef Named = namedBy(Each, I);
               Named && Named->Is.IsSystem)
        ByWarp |= model(Named).HandsOff >= api::Handoff::Init &&
                  model(Named).HandsOff <= api::Handoff::Release;
      if (I.Op != ir::Opcode::Field ||
          I.Operands[0].Kind != ir::OperandKind::Global)
        continue;
      if (const ir::Global &Read = M.Globals[I.Operands[0].Index];
          Read.Space == ir::MemorySpace::Builtin &&
          api::coordinateOf(Read) == api::Coordinate::Thread)
        Axes = std::max<unsigned>(Axes,
                                  M.fieldOf(I).Offset / sizeof(uint32_t) + 1);
    }
  });
  return ByWarp ? Axes : 0;
}

uint64_t Survey::weight(FunctionRef Body) {
  if (Weights.empty()) {
    // In one fixed order, since a cycle counts only as far as it is known.
    std::vector<std::pair<FunctionRef, bool>> Left;
    for (const FunctionRef Each : Graph.functions())
      Left.emplace_back(Each, false);
    const auto Callee = [&](FunctionRef In, const ir::Instruction &I) {
      const FunctionRef Named = namedBy(In, I);
      return Named && !isDeviceOnly(In) ? body(Named, {}) : FunctionRef();
    };
    while (!Left.empty()) {
      const auto [Next, HasCallees] = Left.back();
      Left.pop_back();
      if (HasCallees) {
        uint64_t Total = Next->Instructions.size();
        for (const ir::Instruction &I : Next->Instructions)
          if (const FunctionRef Each = Callee(Next, I))
            Total += std::min(Weights.lookup(Each.Is),
                              mayLeadToCuda(Each) ? limits::HeavyFunction
                                                  : limits::HelperSteps / 8);
        Weights[Next.Is] = Total;
      } else if (Weights.try_emplace(Next.Is, 0).second) {
        Left.emplace_back(Next, true);
        for (const ir::Instruction &I : Next->Instructions)
          if (const FunctionRef Each = Callee(Next, I))
            Left.emplace_back(Each, false);
      }
    }
  }
  return Weights.lookup(Body.Is);
}

void Survey::forEachReached(llvm::ArrayRef<FunctionRef> From, bool KernelsToo,
                            llvm::function_ref<void(FunctionRef)> Visit) const {
  llvm::DenseSet<const ir::Function *> Seen;
  for (llvm::SmallVector<FunctionRef> Left(From); !Left.empty();) {
    const FunctionRef Next = Left.pop_back_val();
    Visit(Next);
    for (const link::Edge &Each : Graph.callees(Next))
      if ((KernelsToo || !isDeviceOnly(Each.To)) &&
          Seen.insert(Each.To.Is).second)
        Left.push_back(Each.To);
  }
}

bool Survey::usesCuda(FunctionRef In, const ir::Instruction &I) {
  if (const api::Function *Known = description(In, I)) {
    Mentioned.insert(Known->Does);
    if (Known->From != api::Library::C)
      return true;
  }
  if (const FunctionRef Callee = namedBy(In, I);
      I.Op == Opcode::Launch ||
      (Callee && Callee->Is.IsSystem && model(Callee).UsesCuda))
    return true;
  return llvm::any_of(I.Operands, [&](const ir::Operand &Each) {
    if (Each.Kind != ir::OperandKind::Global)
      return false;
    link::GlobalRef Named{In.In, &In.In->Globals[Each.Index]};
    if (!Named->IsDefined && !Named->Is.IsSystem)
      Named = Code.definition(Named);
    return !Named->IsConst && Named->Space >= ir::MemorySpace::Device &&
           Named->Space <= ir::MemorySpace::Managed;
  });
}

bool Survey::callsUnknown(FunctionRef In, const ir::Instruction &I) {
  const FunctionRef Callee = namedBy(In, I);
  return I.Op == Opcode::Call &&
         (!Callee || (Callee->Is.IsSystem && model(Callee).RunsStoredCode));
}

bool Survey::leadsToCuda(FunctionRef In, const ir::Instruction &I) {
  if (usesCuda(In, I) || callsUnknown(In, I))
    return true;
  const FunctionRef Callee = namedBy(In, I);
  if (!Callee)
    return false;
  if (I.Flags & ir::Instruction::Virtual)
    return leadsToCuda(In);
  const FunctionRef Run =
      Callee->Callback ? FunctionRef{In.In, &(*In.In)[Callee->Callback]}
                       : body(Callee, {isDeviceOnly(In), In.In->Architecture});
  return Run && mayLeadToCuda(Run);
}

const Shape &Survey::shape(FunctionRef Body) {
  if (const auto Known = Shapes.find(Body.Is); Known != Shapes.end())
    return Known->second;
  const bool MayLead = mayLeadToCuda(Body);
  return Shapes
      .try_emplace(Body.Is, *Body.Is,
                   [&](const ir::Instruction &I) {
                     return MayLead && leadsToCuda(Body, I);
                   })
      .first->second;
}

const api::Function *Survey::keep(llvm::Expected<api::Function> Parsed) {
  if (Parsed)
    return &Described.emplace_back(std::move(*Parsed));
  // An unreadable description leaves the function unknown.
  consumeError(Parsed.takeError());
  return nullptr;
}

const api::Function *Survey::find(FunctionRef Callee, unsigned Arity) {
  const ir::Symbol &Is = Callee->Is;
  if (!Callee->Description.empty())
    return keep(api::parseUserFunction(Is.Name + ":" + Callee->Description));
  if (!Configured.empty())
    for (const std::string &Name : {Is.qualifiedName(), Is.Name})
      if (const api::Function *Found = Configured.lookup(Name))
        return Found;
  if (!Is.Scope.empty() ||
      (!Is.IsSystem && (!Callee->IsExternC || body(Callee, {}))))
    return nullptr;
  return api::lookup(Is.Name, Arity);
}

const api::Function *Survey::description(FunctionRef Callee, unsigned Arity) {
  if (const auto Known = Descriptions.find({Callee.Is, Arity});
      Known != Descriptions.end())
    return Known->second;
  return Descriptions[{Callee.Is, Arity}] = find(Callee, Arity);
}

const api::Function *Survey::description(FunctionRef In,
                                         const ir::Instruction &Call) {
  const FunctionRef Callee = namedBy(In, Call);
  return Callee ? description(Callee,
                              Call.arguments().size() -
                                  (Callee->Kind == ir::FunctionKind::Method))
                : nullptr;
}

const api::Model &Survey::model(FunctionRef System) {
  const auto [Entry, IsNew] = Models.try_emplace(System.Is);
  if (IsNew)
    Entry->second = api::modelOf(System);
  return Entry->second;
}

FunctionRef Survey::body(FunctionRef Named, link::Processor On) {
  if (Named->Is.IsSystem && Named->Is.Key.empty())
    return {};
  const auto [Entry, IsNew] =
      Bodies.try_emplace({Named.Is, On.Architecture * 2 + On.IsDevice});
  if (IsNew)
    if (const auto All = Code.bodies(Named, On);
        !All.empty() && !(On.IsDevice && All.front()->DiffersOnDevice))
      Entry->second = All.front();
  return Entry->second;
}

} // namespace cudalint::execute
