#include "checks/execute/Setup.h"
#include "checks/Limits.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudalint::execute {

using ir::TypeRef;

static TypeRef ownClass(TypeRef Type) {
  return Type.isRecord() && !Type->IsSystem && !Type->IsClosure ? Type
                                                                : TypeRef();
}

static TypeRef parameterOf(FunctionRef F, unsigned Index) {
  return {*F.In, F->Locals[Index].Type};
}

/// The class that a function returns, or stores through a parameter.
static TypeRef productOf(FunctionRef F) {
  if (F->Kind == ir::FunctionKind::Constructor)
    return {*F.In, F->Owner};
  const TypeRef Result(*F.In, F->Result);
  TypeRef Product = Result.isPointer() ? Result.pointee()
                    : api::classOf(Result).isOwner()
                        ? api::classOf(Result).Element
                        : Result;
  for (unsigned Index = 0; Index < F->ParameterCount; ++Index)
    if (const TypeRef Out = parameterOf(F, Index).pointee();
        Out.isPointer() && ownClass(Out.pointee()))
      Product = Out.pointee();
  return F->Kind == ir::FunctionKind::Free ? ownClass(Product) : TypeRef();
}

static bool takes(FunctionRef F, TypeRef Class, unsigned From = 0) {
  for (unsigned Index = From; Index < F->ParameterCount; ++Index)
    if (parameterOf(F, Index).isPointer() &&
        parameterOf(F, Index).pointee() == Class)
      return true;
  return false;
}

bool makes(FunctionRef F, TypeRef Class) {
  return Class && productOf(F) == Class &&
         !takes(F, Class, F->Kind == ir::FunctionKind::Constructor);
}

Setups::Setups(Survey &Known, Effects &Does, llvm::ArrayRef<FunctionRef> Roots)
    : Known(Known), Does(Does) {
  for (const FunctionRef Each : Roots)
    if (!isDeviceOnly(Each) && Each.In->Compiled != ir::Side::Device &&
        Each->Is.Key != "main")
      Entries.push_back(Each);
  llvm::append_range(Entries, Known.Graph.startup());
  for (const FunctionRef Each : Known.Graph.functions())
    if (Each->Kind == ir::FunctionKind::Destructor &&
        Each.In->Compiled != ir::Side::Device)
      Destructors.try_emplace(TypeRef(*Each.In, Each->Owner).key(), Each);
  std::map<uint64_t, FunctionRef> Distinct;
  for (const FunctionRef Each : Known.Graph.functions())
    if (!isDeviceOnly(Each) && Each.In->Compiled != ir::Side::Device &&
        Each->Kind != ir::FunctionKind::Destructor && !Each->Is.Key.empty() &&
        (!Each->IsImplicit || (Each->Kind == ir::FunctionKind::Constructor &&
                               Each->ParameterCount == 1)))
      Distinct.try_emplace(identityOf(Each), Each);
  for (const FunctionRef Each : llvm::make_second_range(Distinct)) {
    llvm::SmallSet<uint64_t, 4> Classes;
    for (unsigned Index = 0; Index <= Each->ParameterCount; ++Index)
      if (const TypeRef Class =
              Index < Each->ParameterCount
                  ? ownClass(parameterOf(Each, Index).pointee())
                  : productOf(Each);
          Class && Classes.insert(Class.key()).second)
        ByClass[Class.key()].push_back(Each);
  }
}

/// What a user may call on the same state, without the helpers of those.
std::vector<FunctionRef> Setups::peersOf(TypeRef Class,
                                         FunctionRef Root) const {
  std::vector<FunctionRef> All, Peers;
  // Only a first base lies at the object's own address.
  for (TypeRef Part = Class; Part;
       Part = !Part->Fields.empty() &&
                      Part->Fields[0].Kind == ir::FieldKind::Base &&
                      Part->Fields[0].Offset == 0
                  ? Part.of(Part->Fields[0])
                  : TypeRef())
    if (const auto Found = ByClass.find(Part.key()); Found != ByClass.end())
      llvm::copy_if(
          Found->second, std::back_inserter(All), [&](FunctionRef Each) {
            return Part == Class
                       ? Each->Kind != ir::FunctionKind::Constructor ||
                             makes(Each, Class)
                       : !makes(Each, Part) &&
                             Each->Kind != ir::FunctionKind::Constructor;
          });
  llvm::DenseSet<uint64_t> Members;
  for (const FunctionRef Each : All)
    Members.insert(identityOf(Each));
  const uint64_t Own = identityOf(Root);
  llvm::copy_if(All, std::back_inserter(Peers), [&](FunctionRef Each) {
    return identityOf(Each) == Own ||
           Each->Kind == ir::FunctionKind::Constructor ||
           llvm::none_of(Known.callers(Each), [&](FunctionRef Caller) {
             return Members.contains(identityOf(Caller));
           });
  });
  return Peers;
}

/// Takes the peer that sets the most of what is needed, until none sets more.
void Setups::addWriters(Setup &Plan, llvm::ArrayRef<FunctionRef> Peers,
                        VariableSet Needed) {
  while (Plan.Sequence.size() < limits::SetupCalls) {
    const auto Rank = [&](FunctionRef Each) {
      const Effect &Own = Does.of(Each);
      const unsigned Sets = (Own.Writes & Needed).count();
      const bool Makes = makes(Each, Plan.Carrier);
      return std::tuple(Sets > 0 && (!Makes || Plan.Sequence.empty()), Makes,
                        Own.Acquires, !Own.UsesDevice, Sets,
                        -int64_t(Own.Reads.count()));
    };
    const auto Ranks = llvm::map_to_vector(Peers, Rank);
    const auto *Top = llvm::max_element(Ranks);
    if (Top == Ranks.end() || !std::get<0>(*Top))
      break;
    const FunctionRef *Best = &Peers[Top - Ranks.begin()];
    Plan.Sequence.push_back(*Best);
    // A constructor that acquires nothing leaves its members empty.
    if (Does.of(*Best).Acquires || !makes(*Best, Plan.Carrier))
      Needed.intersectWithComplement(Does.of(*Best).Writes);
  }
  if (Plan.Sequence.empty() || makes(Plan.Sequence.front(), Plan.Carrier))
    return;
  const auto *Constructor = llvm::find_if(
      Peers, [&](FunctionRef Each) { return makes(Each, Plan.Carrier); });
  if (Constructor != Peers.end())
    Plan.Sequence.insert(Plan.Sequence.begin(), *Constructor);
}

bool Setups::selectsInEachCall(const Setup &Plan,
                               llvm::ArrayRef<FunctionRef> Peers,
                               FunctionRef Root) {
  unsigned Selecting = 0, Assuming = 0;
  for (const FunctionRef Each : Peers)
    if (identityOf(Each) != identityOf(Root) && !makes(Each, Plan.Carrier) &&
        !llvm::is_contained(Plan.Sequence, Each)) {
      Selecting += Does.of(Each).SelectsDevice &&
                   (Does.of(Each).UsesDevice || Does.of(Each).Acquires);
      Assuming += !Does.of(Each).SelectsDevice && Does.of(Each).UsesDevice;
    }
  return Selecting > 2 * Assuming;
}

FunctionRef Setups::teardownOf(FunctionRef Root, const Setup &Plan,
                               llvm::ArrayRef<FunctionRef> Peers) {
  const Effect &Own = Does.of(Root);
  if (!Plan.Carrier || !Own.Releases ||
      Root->Kind == ir::FunctionKind::Destructor ||
      !Known.callers(Root).empty())
    return {};
  if (const auto Found = Destructors.find(Plan.Carrier.key());
      Found != Destructors.end() && Does.of(Found->second).Releases)
    return Found->second;
  // Of two functions that only release, the user calls one or the other.
  if (!Own.UsesDevice)
    return {};
  const auto *Found = llvm::find_if(Peers, [&](FunctionRef Each) {
    const Effect &Other = Does.of(Each);
    return Other.Releases && !Other.Acquires && !Other.UsesDevice &&
           Each->ParameterCount == 1 && takes(Each, Plan.Carrier) &&
           Known.callers(Each).empty();
  });
  return Found == Peers.end() ? FunctionRef() : *Found;
}

/// A function that names no CUDA may be meant for objects that hold host
/// memory: those that the user fills in, or that a method out of sight has set.
bool Setups::mayServeHostObjects(FunctionRef Root, const Setup &Plan) const {
  if (!Plan.Carrier || Known.leadsToCuda(Root))
    return false;
  return (Root->Kind == ir::FunctionKind::Free &&
          !makes(Plan.Sequence.front(), Plan.Carrier)) ||
         llvm::any_of(Plan.Carrier->ForeignMethods, [&](llvm::StringRef Key) {
           return !Known.Code.defines(Key);
         });
}

Setup Setups::plan(FunctionRef Root, TypeRef Class) {
  const Effect &Own = Does.of(Root);
  const VariableSet Needed = Own.Reads & Does.pointers(),
                    OwnGlobals = Own.Reads & Does.globals();
  if (Needed.empty())
    return {};
  // A struct that so many functions take is no one library's state.
  if (const auto Users = Class ? ByClass.find(Class.key()) : ByClass.end();
      Users != ByClass.end() && Users->second.size() > limits::Peers)
    return {};
  std::vector<FunctionRef> Peers = peersOf(Class, Root);
  llvm::DenseSet<uint64_t> Listed;
  for (const FunctionRef Each : Peers)
    Listed.insert(identityOf(Each));
  if (!OwnGlobals.empty())
    for (const FunctionRef Each : Entries)
      if (!Listed.contains(identityOf(Each)) &&
          (Does.of(Each).Reads.intersects(OwnGlobals) ||
           Does.of(Each).Writes.intersects(OwnGlobals)))
        Peers.push_back(Each);

  Setup Plan{Class};
  std::vector<FunctionRef> Writers;
  // Whoever only reads a global sets nothing up that the root will see.
  llvm::copy_if(Peers, std::back_inserter(Writers), [&](FunctionRef Each) {
    const Effect &Other = Does.of(Each);
    return (Listed.contains(identityOf(Each)) ||
            (Other.Writes.intersects(OwnGlobals) &&
             Known.weight(Each) <= limits::HeavyFunction)) &&
           (Other.Acquires || !Other.UsesDevice);
  });
  addWriters(Plan, Writers, Needed);
  if (Plan.Sequence.empty() || mayServeHostObjects(Root, Plan))
    return {};
  for (const FunctionRef Each : Peers)
    if (const Effect &Other = Does.of(Each);
        !llvm::is_contained(Plan.Sequence, Each) &&
        (Other.Writes.intersects(Own.Reads) || Other.Configures))
      Plan.Others.push_back(Each);
  if (Plan.Others.size() > limits::OtherWriters)
    return {};
  const FunctionRef First = Plan.Sequence.front();
  if (makes(First, Class) && !Does.of(First).Acquires)
    for (const FunctionRef Each : llvm::drop_begin(Plan.Sequence))
      Plan.MakerSuffices |=
          (Does.of(First).Writes & Needed).intersects(Does.of(Each).Writes);
  Plan.Teardown = teardownOf(Root, Plan, Peers);
  Plan.SelectsDevice = selectsInEachCall(Plan, Peers, Root);
  return Plan;
}

const Setup &Setups::of(FunctionRef Root) {
  const auto [Entry, IsNew] = Plans.try_emplace(Root.Is);
  Setup &Plan = Entry->second;
  if (!IsNew || isDeviceOnly(Root) || Root->Is.Key == "main")
    return Plan;
  for (unsigned Index = Root->Kind == ir::FunctionKind::Constructor;
       Index < Root->ParameterCount && Plan.Sequence.empty(); ++Index)
    if (const TypeRef Class = ownClass(parameterOf(Root, Index).pointee()))
      Plan = plan(Root, Class);
  if (Plan.Sequence.empty())
    Plan = plan(Root, {});
  return Plan;
}

} // namespace cudalint::execute
