#include "checks/execute/Effects.h"
#include "llvm/ADT/StableHashing.h"

namespace cudalint::execute {

using api::Action;
using api::Member;
using ir::Opcode;

unsigned Effects::indexOf(uint64_t Key, ir::TypeRef Type) {
  const auto [Entry, IsNew] = Indices.try_emplace(Key, Indices.size());
  // The driver API keeps addresses in integers, and textures are integers too.
  if (const ir::TypeRef Held = Type.element();
      IsNew && (Held.isPointer() || Held.isRecord() ||
                (Held.isInteger() && Held->Name == "unsigned long long")))
    Pointers.set(Entry->second);
  return Entry->second;
}

unsigned Effects::indexOf(link::GlobalRef Definition) {
  const unsigned Index = indexOf(reinterpret_cast<uintptr_t>(Definition.Is),
                                 {*Definition.In, Definition->Type});
  Globals.set(Index);
  return Index;
}

bool Effects::isAccessor(FunctionRef Callee) {
  return Callee && Callee->Is.IsSystem &&
         Callee->Kind == ir::FunctionKind::Method &&
         llvm::is_contained({Member::Size, Member::Empty, Member::Data,
                             Member::Front, Member::Back, Member::At,
                             Member::Get, Member::Dereference, Member::IsSet},
                            Known.model(Callee).As);
}

void Effects::add(FunctionRef In, const ir::Operand &Address,
                  std::initializer_list<VariableSet *> Into) {
  const ir::Module &M = *In.In;
  const auto Add = [&](unsigned Index) {
    for (VariableSet *Each : Into)
      Each->set(Index);
  };
  if (Address.Kind == ir::OperandKind::Global)
    if (const ir::Global &Named = M.Globals[Address.Index];
        !Named.Is.IsSystem && !Named.IsVirtualTable && !Named.IsConst)
      Add(indexOf(Known.Code.definition({&M, &M.Globals[Address.Index]})));
  if (Address.Kind != ir::OperandKind::Instruction ||
      M[Address.Type].Kind != ir::TypeKind::Pointer)
    return;
  const ir::Instruction &I = In->Instructions[Address.Index];
  if (I.Op == Opcode::Field && M.fieldOf(I).Kind == ir::FieldKind::Member &&
      !M.pointee(I.Operands[0]).IsSystem)
    Add(indexOf(llvm::stable_hash_combine(M.pointee(I.Operands[0]).Key,
                                          M.fieldOf(I).Offset),
                {M, M.fieldOf(I).Type}));
  if (I.Op == Opcode::Field || I.Op == Opcode::Element || I.Op == Opcode::Cast)
    add(In, I.Operands[0], Into);
  else if (const FunctionRef Callee = namedBy(In, I);
           isAccessor(Callee) && Known.model(Callee).As == Member::At)
    add(In, I.arguments().front(), Into);
}

void Effects::addCall(FunctionRef In, const ir::Instruction &I, Effect &Into) {
  const FunctionRef Callee = namedBy(In, I);
  if (const api::Function *Described = Known.description(In, I)) {
    const Action Does = Described->Does;
    Into.Acquires |= Does == Action::Acquire;
    Into.Releases |=
        (Does == Action::Release && Described->From != api::Library::C) ||
        Does == Action::ResetDevice;
    Into.SelectsDevice |=
        Does == Action::SetDevice || Does == Action::SwitchContext;
    Into.UsesDevice |=
        Does == Action::Compute || Described->position(api::Role::Arguments);
    Into.Configures |= Does == Action::SetPointerMode ||
                       Does == Action::SetStream ||
                       Does == Action::RegisterHost;
  }
  const Member As =
      Callee && Callee->Is.IsSystem ? Known.model(Callee).As : Member::None;
  const bool Clears = As == Member::Destroy || As == Member::Clear ||
                      ((As == Member::Reset || As == Member::Construct) &&
                       I.arguments().size() == 1);
  add(In, I.Operands[ir::CallResult], {&Into.Writes, &Into.Changes});
  for (const auto [Index, Each] : llvm::enumerate(I.arguments())) {
    const ir::Type &Type = (*In.In)[Callee && Index < Callee->ParameterCount
                                        ? Callee->Locals[Index].Type
                                        : Each.Type];

    if (Type.PointsToConst || (Index == 0 && isAccessor(Callee)))
      add(In, Each, {&Into.Reads});
    else if (Clears)
      add(In, Each, {&Into.Reads, &Into.Changes});
    else
      add(In, Each, {&Into.Reads, &Into.Writes, &Into.Changes});
  }
}

const Effect &Effects::direct(FunctionRef Body) {
  const auto [Entry, IsNew] = Direct.try_emplace(Body.Is);
  Effect &Own = Entry->second;
  if (!IsNew)
    return Own;
  for (const ir::Instruction &I : Body->Instructions) {
    const ir::Operand *First = I.Operands.data();
    const bool StoresZero =
        I.Op == Opcode::Zero ||
        (I.Op == Opcode::Store && First[1].Kind == ir::OperandKind::Constant &&
         Body.In->Constants[First[1].Index].Kind == ir::ConstantKind::Integer &&
         Body.In->Constants[First[1].Index].Bits == 0);
    if (StoresZero) {
      add(Body, *First, {&Own.Changes});
    } else if (I.Op == Opcode::Load) {
      add(Body, *First, {&Own.Reads});
    } else if (I.Op == Opcode::Copy) {
      add(Body, First[0], {&Own.Writes, &Own.Changes});
      add(Body, First[1], {&Own.Reads});
    } else if (I.Op == Opcode::Store) {
      add(Body, First[0], {&Own.Writes, &Own.Changes});
      // Whoever gets an address may do anything with it.
      add(Body, First[1], {&Own.Reads, &Own.Writes, &Own.Changes});
    } else if (I.Op == Opcode::Call) {
      addCall(Body, I, Own);
    } else if (I.Op == Opcode::Launch || I.Op == Opcode::Return ||
               I.Op == Opcode::Opaque) {
      Own.UsesDevice |= I.Op == Opcode::Launch;
      for (const ir::Operand &Each : I.Operands)
        add(Body, Each, {&Own.Reads, &Own.Changes});
    }
  }
  return Own;
}

const Effect &Effects::of(FunctionRef Body) {
  const auto [Entry, IsNew] = Whole.try_emplace(Body.Is);
  Effect &All = Entry->second;
  if (IsNew)
    Known.forEachReached(Body, false, [&](FunctionRef Each) {
      const Effect &Own = direct(Each);
      All.Reads |= Own.Reads;
      All.Writes |= Own.Writes;
      All.Changes |= Own.Changes;
      All.Acquires |= Own.Acquires;
      All.Releases |= Own.Releases;
      All.SelectsDevice |= Own.SelectsDevice;
      All.UsesDevice |= Own.UsesDevice;
      All.Configures |= Own.Configures;
    });
  return All;
}

} // namespace cudalint::execute
