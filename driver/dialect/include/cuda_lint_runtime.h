// The runtime API, with what CUDA 10 to 13 removed from it. C or C++.
#ifndef CUDA_LINT_RUNTIME_H
#define CUDA_LINT_RUNTIME_H
#pragma clang system_header

#include "cuda_lint_types.h"

#include <cuda_runtime.h>

#ifdef __cplusplus
#define CUDA_LINT_DEFAULT(Value) = Value
#define CUDA_LINT_OVERLOAD extern "C++"
extern "C" {
#else
#define CUDA_LINT_DEFAULT(Value)
#define CUDA_LINT_OVERLOAD __attribute__((overloadable))
#endif

// Clang also calls this for the configuration of a launch.
cudaError_t cudaConfigureCall(dim3 gridDim, dim3 blockDim CUDA_LINT_DEFAULT(1),
                              size_t sharedMem CUDA_LINT_DEFAULT(0),
                              cudaStream_t stream CUDA_LINT_DEFAULT(0));
cudaError_t cudaSetupArgument(const void *arg, size_t size, size_t offset);
cudaError_t cudaLaunch(const void *func);

#ifdef __cplusplus
#if CUDART_VERSION >= 12000
extern "C++" {
template <class T> cudaError_t cudaSetupArgument(T arg, size_t offset);
template <class T> cudaError_t cudaLaunch(T *func);
}
#endif
#else
CUDA_LINT_OVERLOAD cudaError_t cudaGraphInstantiate(cudaGraphExec_t *,
                                                    cudaGraph_t,
                                                    cudaGraphNode_t *, char *,
                                                    size_t);
#endif

#if CUDART_VERSION >= 13000
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaSetDoubleForDevice(double *value);
cudaError_t cudaSetDoubleForHost(double *value);

struct cudaLaunchParams {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  cudaStream_t stream;
};
cudaError_t
cudaLaunchCooperativeKernelMultiDevice(struct cudaLaunchParams *launches,
                                       unsigned count,
                                       unsigned flags CUDA_LINT_DEFAULT(0));
#define cudaCooperativeLaunchMultiDeviceNoPreSync 1
#define cudaCooperativeLaunchMultiDeviceNoPostSync 2
#define cudaDevAttrCooperativeMultiDeviceLaunch ((enum cudaDeviceAttr)96)
#define cudaDevAttrMaxTimelineSemaphoreInteropSupported                        \
  cudaDevAttrTimelineSemaphoreInteropSupported

// The signatures before CUDA 13, which gave the plain names to the _v2 forms.
CUDA_LINT_OVERLOAD cudaError_t
cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                     cudaStream_t stream CUDA_LINT_DEFAULT(0));
CUDA_LINT_OVERLOAD cudaError_t cudaMemAdvise(const void *devPtr, size_t count,
                                             enum cudaMemoryAdvise advice,
                                             int device);
CUDA_LINT_OVERLOAD cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *,
                                                 cudaGraphNode_t *, size_t *);
CUDA_LINT_OVERLOAD cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t,
                                                            cudaGraphNode_t *,
                                                            size_t *);
CUDA_LINT_OVERLOAD cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t,
                                                              cudaGraphNode_t *,
                                                              size_t *);
CUDA_LINT_OVERLOAD cudaError_t cudaGraphAddDependencies(cudaGraph_t,
                                                        const cudaGraphNode_t *,
                                                        const cudaGraphNode_t *,
                                                        size_t);
CUDA_LINT_OVERLOAD cudaError_t cudaGraphRemoveDependencies(
    cudaGraph_t, const cudaGraphNode_t *, const cudaGraphNode_t *, size_t);
CUDA_LINT_OVERLOAD cudaError_t cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t,
                                                const cudaGraphNode_t *, size_t,
                                                struct cudaGraphNodeParams *);
CUDA_LINT_OVERLOAD cudaError_t cudaStreamGetCaptureInfo(
    cudaStream_t, enum cudaStreamCaptureStatus *, unsigned long long *,
    cudaGraph_t *, const cudaGraphNode_t **, size_t *);
CUDA_LINT_OVERLOAD cudaError_t
cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t *, size_t,
                                    unsigned flags CUDA_LINT_DEFAULT(0));
#define cudaGetDeviceProperties_v2 cudaGetDeviceProperties
#define cudaGraphAddDependencies_v2 cudaGraphAddDependencies
#define cudaGraphAddNode_v2 cudaGraphAddNode
#define cudaGraphGetEdges_v2 cudaGraphGetEdges
#define cudaGraphRemoveDependencies_v2 cudaGraphRemoveDependencies
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo_v3 cudaStreamGetCaptureInfo
#define cudaStreamUpdateCaptureDependencies_v2                                 \
  cudaStreamUpdateCaptureDependencies
#endif

#ifdef __cplusplus
}
#endif

#if CUDART_VERSION >= 12000
CUDA_LINT_OVERLOAD
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t, cudaGraph_t, cudaGraphNode_t *,
                                enum cudaGraphExecUpdateResult *);
#endif

#endif
