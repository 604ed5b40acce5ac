// The toolkit's functions for asynchronous copies and mbarriers, by name.

#include "checks/models/Handoffs.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudalint::api {

using llvm::StringRef;
using HandoffSwitch = llvm::StringSwitch<Handoff>;

static Handoff primitive(StringRef Name) {
  return HandoffSwitch(Name)
      .Case("__pipeline_memcpy_async", Handoff::ThreadCopy)
      .Case("__pipeline_commit", Handoff::Commit)
      .Case("__pipeline_wait_prior", Handoff::WaitGroups)
      .Case("__pipeline_arrive_on", Handoff::CopyArrive)
      .Case("__mbarrier_init", Handoff::Init)
      .Case("__mbarrier_arrive", Handoff::Arrive)
      .Case("__mbarrier_arrive_and_drop", Handoff::ArriveAndDrop)
      .Cases({"__mbarrier_test_wait", "__mbarrier_try_wait"}, Handoff::Probe)
      .Cases({"__mbarrier_test_wait_parity", "__mbarrier_try_wait_parity"},
             Handoff::ProbeParity)
      .Case("cudaGridDependencySynchronize", Handoff::AwaitGrid)
      .Cases({"__cluster_barrier_arrive", "__cluster_barrier_arrive_relaxed"},
             Handoff::ClusterArrive)
      .Case("__cluster_barrier_wait", Handoff::ClusterWait)
      .Default(Handoff::None);
}

static Handoff barrierMethod(const ir::Function &F) {
  if (F.Kind == ir::FunctionKind::Constructor)
    return F.ParameterCount > 1 ? Handoff::Init : Handoff::None;
  return HandoffSwitch(F.Is.Name)
      .Case("arrive", Handoff::Arrive)
      .Case("arrive_and_drop", Handoff::ArriveAndDrop)
      .Case("arrive_and_wait", Handoff::ArriveAndWait)
      .Case("wait", Handoff::Wait)
      .Case("wait_parity", Handoff::WaitParity)
      .StartsWith("try_wait_parity", Handoff::ProbeParity)
      .StartsWith("try_wait", Handoff::Probe)
      .Default(Handoff::None);
}

static Handoff pipelineMethod(StringRef Name) {
  return HandoffSwitch(Name)
      .Case("producer_acquire", Handoff::Acquire)
      .Case("producer_commit", Handoff::Produce)
      .Case("consumer_wait", Handoff::Consume)
      .Case("consumer_release", Handoff::Release)
      .Default(Handoff::None);
}

/// In cuda, cuda::device and cuda::ptx.
static Handoff libcudacxxFunction(StringRef Name) {
  return HandoffSwitch(Name)
      .Case("memcpy_async", Handoff::Copy)
      .Cases({"memcpy_async_tx", "cp_async_bulk",
              "cp_async_bulk_global_to_shared",
              "cp_async_bulk_shared_to_global"},
             Handoff::BulkCopy)
      .StartsWith("cp_async_bulk_tensor", Handoff::TensorCopy)
      .Case("cp_async_bulk_commit_group", Handoff::CommitStores)
      .StartsWith("cp_async_bulk_wait_group", Handoff::WaitStores)
      .Case("pipeline_consumer_wait_prior", Handoff::WaitGroups)
      .Case("make_pipeline", Handoff::MakePipeline)
      .Cases({"init", "mbarrier_init"}, Handoff::Init)
      .Cases({"mbarrier_arrive", "mbarrier_arrive_no_complete"},
             Handoff::Arrive)
      .Cases({"barrier_arrive_tx", "mbarrier_arrive_expect_tx"},
             Handoff::ArriveExpect)
      .Cases({"barrier_expect_tx", "mbarrier_expect_tx"}, Handoff::Expect)
      .Case("cp_async_mbarrier_arrive", Handoff::CopyArrive)
      .Case("cp_async_mbarrier_arrive_noinc", Handoff::CountedCopyArrive)
      .Cases({"mbarrier_test_wait", "mbarrier_try_wait"}, Handoff::Probe)
      .Cases({"mbarrier_test_wait_parity", "mbarrier_try_wait_parity"},
             Handoff::ProbeParity)
      .Case("barrier_cluster_arrive", Handoff::ClusterArrive)
      .Case("barrier_cluster_wait", Handoff::ClusterWait)
      .Default(Handoff::None);
}

Handoff handoffOf(link::FunctionRef System) {
  const StringRef Name = System->Is.Name,
                  Scope = StringRef(System->Is.Scope).split("::").first;
  const ir::TypeRef Owner(*System.In, System->Owner);
  if (Scope.empty())
    return primitive(Name);
  if (Scope == "cooperative_groups" && Owner)
    return Owner->Name != "cluster_group" ? Handoff::None
           : Name == "barrier_arrive"     ? Handoff::ClusterArrive
           : Name == "barrier_wait"       ? Handoff::ClusterWait
                                          : Handoff::None;
  if (Scope == "cooperative_groups")
    return HandoffSwitch(Name)
        .Case("memcpy_async", Handoff::Copy)
        .Cases({"wait", "wait_prior"}, Handoff::WaitAndSync)
        .Default(Handoff::None);
  if (Scope != "cuda")
    return Handoff::None;
  if (!Owner)
    return libcudacxxFunction(Name);
  return Owner->Name == "barrier" ? barrierMethod(*System.Is)
         : isPipeline(Owner)      ? pipelineMethod(Name)
                                  : Handoff::None;
}

bool isPipeline(ir::TypeRef Record) {
  return Record && Record->Name == "pipeline" && Record->Scope == "cuda";
}

bool isThreadPipeline(ir::TypeRef Record) {
  constexpr int64_t ThreadScope = 10;
  return isPipeline(Record) && !Record->Arguments.empty() &&
         Record->Arguments[0].Value == ThreadScope;
}

int64_t promisedAlignment(ir::TypeRef Size) {
  return Size && Size->Name == "aligned_size_t" && !Size->Arguments.empty()
             ? Size->Arguments[0].Value
             : 1;
}

} // namespace cudalint::api
