// The functions and classes of system headers that the executor knows by name.

#include "checks/models/Library.h"
#include "checks/models/Collectives.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudalint::api {

using llvm::StringRef;

static StringRef outermost(StringRef Scope) { return Scope.split("::").first; }

static bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

static Builtin standardFunction(StringRef Name) {
  return llvm::StringSwitch<Builtin>(Name)

      .Cases({"min", "umin", "llmin", "ullmin"}, Builtin::Minimum)
      .Cases({"max", "umax", "llmax", "ullmax"}, Builtin::Maximum)
      .Cases({"__mul24", "__umul24"}, Builtin::Product)
      .Cases({"ceil", "ceilf", "ceill"}, Builtin::Ceiling)
      .Cases({"floor", "floorf", "floorl"}, Builtin::Floor)
      .Case("swap", Builtin::Swap)
      .Case("exchange", Builtin::Exchange)
      .Case("operator new", Builtin::New)
      .Case("operator new[]", Builtin::NewArray)
      .Case("operator delete", Builtin::Delete)
      .Case("operator delete[]", Builtin::DeleteArray)
      .Cases({"make_unique", "make_shared"}, Builtin::MakeOwner)
      .Cases({"accumulate", "count", "count_if", "find", "find_if", "equal",
              "all_of", "any_of", "none_of", "min_element", "max_element",
              "inner_product", "is_sorted"},
             Builtin::ReadsRange)
      .Cases({"fill", "fill_n", "iota", "generate", "generate_n", "sort",
              "stable_sort", "reverse", "shuffle"},
             Builtin::WritesRange)
      .Cases({"copy", "copy_n"}, Builtin::CopiesRange)
      .Cases({"stoi", "stol", "stoll", "stoul", "stoull"},
             Builtin::ParsesNumber)
      .Cases({"scanf", "fscanf", "sscanf"}, Builtin::Scans)
      .Case("for_each", Builtin::ForEach)
      .Case("invoke", Builtin::Invoke)
      .Case("call_once", Builtin::CallOnce)
      .Cases({"async", "pthread_create"}, Builtin::StartThread)
      .Default(Builtin::None);
}

static Builtin deviceFunction(StringRef Name) {
  return llvm::StringSwitch<Builtin>(Name)
      .StartsWith("__syncthreads", Builtin::Barrier)
      .StartsWith("__threadfence", Builtin::Harmless)
      .Cases({"printf", "cudaTriggerProgrammaticLaunchCompletion",
              "__mbarrier_inval"},
             Builtin::Harmless)
      .StartsWith("__cvta_", Builtin::Identity)
      .Case("__nvvm_get_smem_pointer", Builtin::Identity)
      .Cases({"__popc", "__popcll"}, Builtin::CountOnes)
      .Cases({"__ffs", "__ffsll"}, Builtin::FirstOne)
      .Cases({"__assert_fail", "__assertfail", "__trap", "trap"}, Builtin::Trap)
      .StartsWith("atomic_", Builtin::None)
      .StartsWith("atomicAdd", Builtin::AtomicAdd)
      .StartsWith("gpuAtomicAdd", Builtin::AtomicAdd)
      .StartsWith("gpuAtomic", Builtin::Atomic)
      .StartsWith("atomicInc", Builtin::AtomicAdd)
      .StartsWith("atomicExch", Builtin::AtomicExchange)
      .StartsWith("atomic", Builtin::Atomic)
      .Cases({"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu"}, Builtin::Load)
      .Case("memcpy", Builtin::Copy)
      .Case("memset", Builtin::Fill)
      .Case("__ballot_sync", Builtin::Ballot)
      .Case("__shfl_sync", Builtin::Shuffle)
      .Case("__shfl_up_sync", Builtin::ShuffleUp)
      .Case("__shfl_down_sync", Builtin::ShuffleDown)
      .Case("__shfl_xor_sync", Builtin::ShuffleXor)
      .Case("__any_sync", Builtin::Any)
      .Case("__all_sync", Builtin::All)
      .Cases(
          {"__syncwarp", "__uni_sync", "__match_any_sync", "__match_all_sync"},
          Builtin::WarpOperation)
      .StartsWith("__reduce_", Builtin::WarpOperation)
      .StartsWith("tex1D", Builtin::Fetch)
      .StartsWith("tex2D", Builtin::Fetch)
      .StartsWith("tex3D", Builtin::Fetch)
      .StartsWith("__shfl", Builtin::UnmaskedOperation)
      .Cases({"__ballot", "__all", "__any"}, Builtin::UnmaskedOperation)
      .Default(Builtin::None);
}

static Builtin groupFunction(const ir::Function &F) {
  if (F.Kind == ir::FunctionKind::Constructor ||
      F.Kind == ir::FunctionKind::Destructor)
    return Builtin::MakeGroup;
  return llvm::StringSwitch<Builtin>(F.Is.Name)
      .StartsWith("this_", Builtin::MakeGroup)
      .StartsWith("operator ", Builtin::MakeGroup)
      .Case("tiled_partition", Builtin::Partition)
      .Cases({"sync", "synchronize"}, Builtin::GroupSync)
      .Cases({"size", "num_threads"}, Builtin::GroupSize)
      .Case("thread_rank", Builtin::GroupRank)
      .Case("thread_index", Builtin::ThreadIndex)
      .Cases({"group_index", "block_index"}, Builtin::BlockIndex)
      .Cases({"group_dim", "dim_threads"}, Builtin::BlockExtents)
      .Case("meta_group_rank", Builtin::TileRank)
      .Case("meta_group_size", Builtin::TileCount)
      .Case("block_rank", Builtin::BlockRank)
      .Case("num_blocks", Builtin::BlockCount)
      .Case("map_shared_rank", Builtin::MapToPeer)
      .Cases({"dim_blocks", "query_shared_rank"}, Builtin::ClusterShape)
      .Cases({"inclusive_scan", "exclusive_scan", "match_any"},
             Builtin::TileOperation)
      .StartsWith("shfl", Builtin::TileOperation)
      .Cases({"any", "all", "ballot", "reduce"}, Builtin::TileOperation)
      .Default(Builtin::None);
}

static Builtin fragmentFunction(StringRef Name) {
  return llvm::StringSwitch<Builtin>(Name)
      .Case("load_matrix_sync", Builtin::LoadFragment)
      .Case("store_matrix_sync", Builtin::StoreFragment)
      .Cases({"mma_sync", "bmma_sync"}, Builtin::ComputeFragment)
      .Case("fill_fragment", Builtin::FillFragment)
      .Default(Builtin::None);
}

static Builtin libcudacxxBuiltin(const ir::Function &F) {
  if (F.Is.Scope == "cuda::std" && !F.Owner)
    return isOneOf(F.Is.Name, {"move", "forward", "as_const", "addressof"})
               ? Builtin::Identity
               : standardFunction(F.Is.Name);
  if (F.Is.Name == "aligned_size_t")
    return Builtin::Fields;
  if (F.Is.Name == "barrier_native_handle")
    return Builtin::Identity;
  // These make no thread wait for another.
  return StringRef(F.Is.Name).starts_with("fence") ||
                 isOneOf(F.Is.Name, {"~pipeline", "atomic_thread_fence"})
             ? Builtin::Harmless
             : Builtin::None;
}

static Builtin builtinOf(link::FunctionRef F) {
  StringRef Name = F->Is.Name;
  const StringRef Scope = outermost(F->Is.Scope);
  const ir::TypeRef Owner(*F.In, F->Owner), Result(*F.In, F->Result);
  if (Scope == "cooperative_groups")
    return groupFunction(*F.Is);
  if (Scope == "nvcuda")
    return fragmentFunction(Name);
  if (Scope == "cuda")
    return libcudacxxBuiltin(*F.Is);
  if (collectiveOf(Owner).Over != Collective::None)
    return Builtin::Collective;
  if (Scope == "cub")
    return Owner && F->Kind == ir::FunctionKind::Free &&
                   StringRef(Owner->Name).starts_with("Device")
               ? Builtin::CubAlgorithm
               : Builtin::None;
  if (Owner && F->Kind == ir::FunctionKind::Constructor)
    return Owner->Name == "dim3"            ? Builtin::Fields
           : isThread(Owner) && F->Callback ? Builtin::StartThread
                                            : Builtin::None;

  if (Owner && Scope == "thrust" && Name == "on")
    return Builtin::OnStream;
  if (Owner && Owner->Name == "basic_istream" && Name == "operator>>")
    return Builtin::Extracts;
  if (Owner)
    return Owner->Name == "dim3" && Name == "operator uint3" ? Builtin::Fields
                                                             : Builtin::None;
  if (Scope == "thrust")
    return Name.ends_with("_pointer_cast") ? Builtin::PointerCast
                                           : Builtin::ThrustAlgorithm;
  if (!Scope.empty())
    return Scope == "std" ? standardFunction(Name) : Builtin::None;
  Name.consume_front("__builtin_");
  if (Result.isRecord() && Name == "make_" + Result->Name)
    return Builtin::Fields;
  if ((Name.starts_with("curand") || Name.starts_with("skipahead")) &&
      llvm::any_of(F->Locals, [&](const ir::Local &Each) {
        return isGenerator(ir::TypeRef(*F.In, Each.Type).pointee());
      }))
    return Name == "curand_init" ? Builtin::Seed : Builtin::Draw;
  const Builtin OnDevice = deviceFunction(Name);
  return OnDevice == Builtin::None ? standardFunction(Name) : OnDevice;
}

static Member memberOf(const ir::Function &F) {
  if (F.Kind == ir::FunctionKind::Constructor)
    return Member::Construct;
  if (F.Kind == ir::FunctionKind::Destructor)
    return Member::Destroy;
  return llvm::StringSwitch<Member>(F.Is.Name)
      .Case("operator=", Member::Assign)
      .Case("size", Member::Size)
      .Case("empty", Member::Empty)
      .Case("data", Member::Data)
      .Case("front", Member::Front)
      .Case("back", Member::Back)
      .Cases({"begin", "cbegin"}, Member::Begin)
      .Cases({"end", "cend"}, Member::End)
      .Cases({"at", "operator[]"}, Member::At)
      .Cases({"resize", "assign"}, Member::Resize)
      .Case("reserve", Member::Reserve)
      .Case("clear", Member::Clear)
      .Case("pop_back", Member::PopBack)
      .Cases({"push_back", "emplace_back"}, Member::PushBack)
      .Cases({"get", "operator->"}, Member::Get)
      .Case("operator*", Member::Dereference)
      .Case("operator bool", Member::IsSet)
      .Case("operator++", Member::Increment)
      .Case("operator+", Member::Add)
      .Case("operator==", Member::Equal)
      .Case("operator!=", Member::Unequal)
      .Case("operator&", Member::AddressOf)
      .Case("release", Member::Release)
      .Case("reset", Member::Reset)
      .Case("operator()", Member::Call)
      .Default(Member::None);
}

static bool runsStoredCode(StringRef Class, StringRef Name) {
  if (Name == "operator()")
    return isOneOf(Class, {"function", "move_only_function", "_Bind",
                           "packaged_task", "reference_wrapper"});
  return Name == "join" || Name.starts_with("wait") ||
         (Name == "get" && Class.ends_with("future"));
}

static bool mayWait(StringRef Name) {
  return Name.starts_with("cu") ||
         llvm::any_of(
             std::initializer_list<StringRef>{
                 "sync", "wait", "barrier", "join", "lock", "fence", "finish",
                 "finalize", "quiet", "cuda", "gpu", "nccl", "shmem", "mpi_"},
             [&](StringRef Sign) { return Name.contains_insensitive(Sign); });
}

Model modelOf(link::FunctionRef System) {
  const StringRef Name = System->Is.Name, Scope = outermost(System->Is.Scope);
  const ir::TypeRef Owner(*System.In, System->Owner);
  Model Result{builtinOf(System), memberOf(*System.Is)};
  Result.IsStandard =
      Scope == "std" || Scope == "__gnu_cxx" ||
      Name.starts_with("__builtin_") || Name.starts_with("operator ") ||
      isOneOf(Name, {"abs",     "labs",     "pow",       "powf",
                     "sqrt",    "sqrtf",    "round",     "roundf",
                     "log2",    "log2f",    "realloc",   "strchr",
                     "strrchr", "strstr",   "strdup",    "toupper",
                     "tolower", "scanf",    "fscanf",    "sscanf",
                     "vprintf", "vfprintf", "vsnprintf", "__errno_location"}) ||
      (Scope.empty() && standardFunction(Name) != Builtin::None &&
       Result.Does != Builtin::StartThread);
  Result.IsPlain = System->IsExternC && !mayWait(Name);
  Result.RunsStoredCode = Owner && runsStoredCode(Owner->Name, Name);
  const std::string Whole = System->Is.qualifiedName();
  Result.MaySynchronise =
      (!Scope.empty() && Scope != "std" && Scope != "thrust" &&
       !StringRef(Whole).starts_with("cuda::std::") &&
       !StringRef(Whole).starts_with("nvcuda::wmma::") &&
       !(Owner && Owner->Scope.empty())) ||
      llvm::any_of(
          std::initializer_list<StringRef>{"atomic", "barrier", "latch",
                                           "semaphore", "pipeline", "sync",
                                           "Sync", "nvshmem"},
          [&](StringRef Sign) { return StringRef(Whole).contains(Sign); });
  Result.MaySynchronise &= !isTorchArithmetic(System);
  Result.Torch = torchCallOf(System);
  Result.MayLock = Scope == "cuda";
  Result.WithinBlock = Name.ends_with("_block");
  Result.HandsOff = handoffOf(System);
  Result.Assigns =
      Name.starts_with("operator") && Name.ends_with("=") &&
      !isOneOf(Name, {"operator==", "operator!=", "operator<=", "operator>="});
  Result.Updates = Result.Assigns && Name != "operator=";
  Result.UsesCuda = Scope == "thrust" || Scope == "cub";
  return Result;
}

static bool isStandard(ir::TypeRef Record, StringRef Name) {
  return Record && Record->Scope == "std" && Record->Name == Name;
}

bool isDefaultDeleter(ir::TypeRef Record) {
  return isStandard(Record, "default_delete");
}

bool isThread(ir::TypeRef Record) {
  return isStandard(Record, "thread") || isStandard(Record, "jthread");
}

bool isThrusts(ir::TypeRef Record) {
  return Record && outermost(Record->Scope) == "thrust";
}

Class classOf(ir::TypeRef Record) {
  if (!Record.isRecord() || !Record->IsSystem || !Record.argument(0) ||
      !isOneOf(outermost(Record->Scope), {"std", "thrust", "__gnu_cxx"}))
    return {};
  Class Found{
      llvm::StringSwitch<Class::Family>(Record->Name)
          .Cases({"vector", "deque", "host_vector", "device_vector",
                  "vector_base"},
                 Class::Vector)
          .Case("array", Class::Array)
          .Case("initializer_list", Class::List)
          .Case("unique_ptr", Class::UniqueOwner)
          .Cases({"shared_ptr", "__shared_ptr", "__shared_ptr_access"},
                 Class::SharedOwner)
          .Cases({"__normal_iterator", "device_ptr", "pointer"},
                 Class::Iterator)
          .Cases({"device_reference", "reference"}, Class::DeviceReference)
          .Case("function", Class::Callable)
          .Default(Class::None),
      Record, Record.argument(0)};
  Found.IsThrust = isThrusts(Record);
  if (Record->Name == "__normal_iterator" ||
      (Found.isOwner() && Found.Element.isArray()))
    Found.Element = Found.Element.pointee();
  if (!Found.Element || (Found.Is == Class::Vector && !Found.IsThrust &&
                         Found.Element.is(ir::TypeKind::Bool)))
    return {};
  if (const ir::TypeRef Allocator = Record.argument(1);
      Found.Is == Class::Vector)
    Found.In = isStandard(Allocator, "allocator") ? Side::Host
               : isThrusts(Allocator) && Allocator->Name == "device_allocator"
                   ? Side::Device
                   : Side::Any;
  return Found;
}

std::optional<Library> statusLibrary(ir::TypeRef Type) {
  return Type && Type->IsEnum ? libraryOfStatus(Type->Name) : std::nullopt;
}

std::optional<Side> sideOfPolicy(ir::TypeRef Parameter) {
  const ir::TypeRef Base = Parameter.pointee();
  if (!Base || Base->Name != "execution_policy_base" || !Base.argument(0))
    return std::nullopt;
  const StringRef Scope = Base.argument(0)->Scope;
  return Scope.contains("::cuda_cub") ? Side::Device
         : Scope.contains("::cpp")    ? Side::Host
                                      : Side::Any;
}

bool isRange(const ir::Function &Algorithm, const ir::Local &Parameter) {
  const StringRef Name = Parameter.Name;
  if (outermost(Algorithm.Is.Scope) == "cub")
    return Name.starts_with("d_");
  return Name.contains("first") || Name == "result" || Name == "stencil";
}

bool isOutput(const ir::Function &Algorithm, const ir::Local &Parameter) {
  const StringRef Name = Parameter.Name;
  return Name == "result" || Name.contains("_out") ||
         (Name == "first" &&
          isOneOf(Algorithm.Is.Name,
                  {"fill", "fill_n", "sequence", "tabulate", "generate"}));
}

bool onlyQueues(const ir::Function &Algorithm, ir::TypeRef Policy) {
  // The others need a result, or free temporary storage.
  return sideOfPolicy(Policy) == Side::Device &&
         StringRef(Policy.pointee().argument(0)->Name).contains("nosync") &&
         isOneOf(Algorithm.Is.Name,
                 {"transform", "for_each", "for_each_n", "fill", "fill_n",
                  "sequence", "tabulate", "generate", "gather", "scatter"});
}

bool isPlainCopy(const ir::Function &Algorithm) {
  const StringRef Name = Algorithm.Is.Name;
  return Name.ends_with("copy") || Name.ends_with("copy_n");
}

bool isGenerator(ir::TypeRef Record) {
  return Record && StringRef(Record->Name).starts_with("curandState");
}

int64_t usersOfGenerator(ir::TypeRef Record) {
  return StringRef(Record->Name).contains("Mtgp32") ? 256 : 1;
}

bool isGroup(ir::TypeRef Record) {
  return Record.isRecord() && outermost(Record->Scope) == "cooperative_groups";
}

bool isCoalescedGroup(ir::TypeRef Record) {
  return isGroup(Record) && Record->Name == "coalesced_group";
}

Group groupOf(ir::TypeRef Record) {
  if (!isGroup(Record))
    return {};
  if (Record->Name == "cluster_group")
    return {Group::Cluster};
  if (Record->Name == "thread_block" || Record->Name == "grid_group")
    return {Record->Name == "grid_group" ? Group::Grid : Group::Block};
  if (!StringRef(Record->Name).contains("tile") || Record->Arguments.empty() ||
      !Record->Arguments[0].IsValue)
    return {};
  return {Group::Tile, Record->Arguments[0].Value,
          groupOf(Record.argument(1)).Is == Group::Block};
}

Coordinate coordinateOf(const ir::Global &Builtin) {
  return llvm::StringSwitch<Coordinate>(Builtin.Is.Name)
      .Case("threadIdx", Coordinate::Thread)
      .Case("blockIdx", Coordinate::Block)
      .Case("blockDim", Coordinate::BlockExtent)
      .Case("gridDim", Coordinate::GridExtent)
      .Default(Coordinate::Warp);
}

bool asksForPageableAccess(const ir::Module &M) {
  for (const ir::Constant &Each : M.Constants)
    if (isOneOf(Each.Text, {"cudaDevAttrPageableMemoryAccess",
                            "CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS"}))
      return true;
  for (const ir::Function &F : M.Functions)
    for (const ir::Instruction &I : F.Instructions)
      if (I.Op == ir::Opcode::Field &&
          M.fieldOf(I).Name == "pageableMemoryAccess" &&
          M.pointee(I.Operands[0]).IsSystem)
        return true;
  return false;
}

llvm::ArrayRef<std::pair<StringRef, Role>> fieldsOf(Role Struct) {
  static const std::pair<StringRef, Role>
      OfExtent[] = {{"width", Role::Width},
                    {"height", Role::Height},
                    {"depth", Role::Depth}},
      OfConfig[] = {{"gridDim", Role::Grid},
                    {"blockDim", Role::Block},
                    {"dynamicSmemBytes", Role::SharedBytes},
                    {"stream", Role::Stream},
                    {"numAttrs", Role::Count},
                    {"attrs", Role::LaunchAttributes},
                    {"ptr", Role::Destination},
                    {"pitch", Role::DestinationPitch},
                    {"dstPtr.ptr", Role::Destination},
                    {"dstPtr.pitch", Role::DestinationPitch},
                    {"srcPtr.ptr", Role::Source},
                    {"srcPtr.pitch", Role::SourcePitch},
                    {"extent.width", Role::Width},
                    {"extent.height", Role::Height},
                    {"kind", Role::Direction},
                    {"func", Role::Kernel},
                    {"kernelParams", Role::Arguments},
                    {"sharedMemBytes", Role::SharedBytes},
                    {"hStream", Role::Stream},
                    {"gridDimX", Role::Grid},
                    {"gridDimY", Role::Grid},
                    {"gridDimZ", Role::Grid},
                    {"blockDimX", Role::Block},
                    {"blockDimY", Role::Block},
                    {"blockDimZ", Role::Block},
                    {"dst", Role::Destination}},
      OfView[] = {{"resType", Role::Flags},
                  {"res.pitch2D.devPtr", Role::Viewed},
                  {"res.pitch2D.pitchInBytes", Role::SourcePitch}};
  if (Struct == Role::View)
    return OfView;
  if (Struct == Role::Extent)
    return OfExtent;
  return OfConfig;
}

} // namespace cudalint::api
