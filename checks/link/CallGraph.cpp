#include "checks/link/CallGraph.h"
#include "checks/ir/TypeRef.h"
#include <unordered_map>

using namespace llvm;

namespace cudalint::link {
namespace {

using Overriders = std::unordered_map<uint64_t, std::vector<FunctionRef>>;

/// Finds the edges of one function.
class EdgeFinder {
public:
  EdgeFinder(const Program &Code, const Overriders &BySignature,
             FunctionRef Caller)
      : Code(Code), BySignature(BySignature), Caller(Caller), M(*Caller.In) {}

  std::vector<Edge> run() {
    for (const ir::Instruction &I : Caller->Instructions)
      for (const auto &[Index, Each] : enumerate(I.Operands)) {
        if (Each.Kind == ir::OperandKind::Global)
          addGlobal({&M, &M.Globals[Each.Index]});
        if (Each.Kind != ir::OperandKind::Function)
          continue;
        const ir::Function &Named = M.Functions[Each.Index];
        if (Index == ir::Callee && I.Op == ir::Opcode::Call)
          addCall(I, Named);
        else if (Index == ir::LaunchKernel && I.Op == ir::Opcode::Launch)
          add({&M, &Named}, EdgeKind::Launch);
        else
          addReference(Named);
      }
    return std::move(Found);
  }

private:
  static bool isDeviceOnly(const ir::Function &F) {
    return F.Space == ir::ExecutionSpace::Device ||
           F.Space == ir::ExecutionSpace::Kernel;
  }

  void addBody(FunctionRef Body, EdgeKind Kind) {
    if (Seen.insert({Body.Is, unsigned(Kind)}).second)
      Found.push_back({Body, Kind});
  }

  void add(FunctionRef Named, EdgeKind Kind) {
    const bool MustBeDevice = M.Compiled == ir::Side::Device ||
                              isDeviceOnly(*Caller.Is) ||
                              isDeviceOnly(*Named.Is);
    // A library may run a functor on either side.
    const bool MayBeDevice = Named->Space == ir::ExecutionSpace::HostDevice &&
                             (Kind == EdgeKind::Library ||
                              (M.Compiled == ir::Side::Both &&
                               Caller->Space != ir::ExecutionSpace::Host));
    if (!MustBeDevice)
      for (const FunctionRef Body : Code.bodies(Named, {}))
        addBody(Body, Kind);
    if (MustBeDevice || MayBeDevice)
      for (const FunctionRef Body : Code.bodies(Named, {true, M.Architecture}))
        addBody(Body, Kind);
  }

  void addReference(const ir::Function &Named) {
    add({&M, &Named}, EdgeKind::Reference);
    if (Named.Is.IsSystem)
      addMembers(Named.Owner);
  }

  void addGlobal(GlobalRef Named) {
    const GlobalRef Defined = Code.definition(Named);
    if (const ir::FunctionId Start = Defined->Initialiser;
        Start && (*Defined.In)[Start].isDefined() &&
        !is_contained(Defined.In->Startup, Start))
      addBody({Defined.In, &(*Defined.In)[Start]}, EdgeKind::Reference);
  }

  void addMembers(ir::TypeId Id) {
    if (!Id || !Handed.insert(Id.Index).second)
      return;
    const ir::Type &T = M[Id];
    if (T.IsReference || T.Kind == ir::TypeKind::Array)
      addMembers(T.Element);
    if (T.Destructor)
      add({&M, &M[T.Destructor]}, EdgeKind::Library);
    for (const ir::FunctionId Each : T.Methods)
      add({&M, &M[Each]}, EdgeKind::Library);
    if (T.IsSystem)
      for (const ir::TemplateArgument &Each : T.Arguments)
        addMembers(Each.Type);
  }

  void addCall(const ir::Instruction &I, const ir::Function &Callee) {
    const bool Dispatches = I.Flags & ir::Instruction::Virtual;
    add({&M, &Callee}, Dispatches ? EdgeKind::Dispatch : EdgeKind::Call);
    if (const auto Alike = BySignature.find(Callee.Signature);
        Dispatches && Alike != BySignature.end())
      for (const FunctionRef Each : Alike->second)
        if (ir::derivesFrom(*Each.In, Each->Owner, M[Callee.Owner].Key))
          add(Each, EdgeKind::Dispatch);
    if (Callee.Callback)
      add({&M, &M[Callee.Callback]}, EdgeKind::Library);
    if (Callee.Service == ir::Intrinsic::NewException && I.Type)
      addMembers(M[I.Type].Element);
    if (Callee.Service == ir::Intrinsic::DestroyAtExit)
      for (const ir::Operand &Each : I.arguments())
        addMembers(M[Each.Type].Element);
    if (!Callee.Is.IsSystem)
      return;
    addMembers(Callee.Owner);
    for (const ir::TemplateArgument &Each : Callee.Arguments)
      addMembers(Each.Type);
  }

  const Program &Code;
  const Overriders &BySignature;
  FunctionRef Caller;
  const ir::Module &M;
  std::vector<Edge> Found;
  DenseSet<std::pair<const ir::Function *, unsigned>> Seen;
  DenseSet<uint32_t> Handed;
};

/// It names a module's functions to Python, or a library's to PyTorch.
bool isBinder(FunctionRef F) {
  return any_of(ArrayRef(F->Locals).take_front(F->ParameterCount),
                [&](const ir::Local &Each) {
                  const ir::TypeRef Class =
                      ir::TypeRef(*F.In, Each.Type).pointee();
                  return Class && Class->IsSystem &&
                         is_contained({"pybind11::module_", "pybind11::module",
                                       "torch::Library",
                                       "torch::stable::detail::StableLibrary"},
                                      Class->Scope + "::" + Class->Name);
                });
}

} // namespace

CallGraph::CallGraph(const Program &Code) {
  Overriders BySignature;
  DenseSet<StringRef> Virtual, Started;
  const auto IsFirst = [](DenseSet<StringRef> &Known, const ir::Symbol &Is) {
    return Is.Links == ir::Linkage::Internal || Known.insert(Is.Key).second;
  };
  for (const ObjectFile *File : Code.files())
    for (const ir::Module *M : File->Modules) {
      for (const ir::Function &F : M->Functions) {
        if (!F.isDefined())
          continue;
        Functions.push_back({M, &F});
        if (F.Signature && IsFirst(Virtual, F.Is))
          BySignature[F.Signature].push_back({M, &F});
      }
      for (const ir::FunctionId Each : M->Startup)
        if ((*M)[Each].isDefined() && IsFirst(Started, (*M)[Each].Is))
          Startup.push_back({M, &(*M)[Each]});
    }
  for (const FunctionRef Each : Functions) {
    std::vector<Edge> &Own = Edges[Each.Is] =
        EdgeFinder(Code, BySignature, Each).run();
    // To bind a function is not to call it, so it stays a root.
    if (isBinder(Each))
      llvm::erase_if(Own, [&](const Edge &To) {
        const bool Binds =
            To.Kind == EdgeKind::Reference || To.Kind == EdgeKind::Library;
        if (Binds)
          Bound.insert(To.To.Is);
        return Binds;
      });
  }
}

} // namespace cudalint::link
