// The driver API, with the signatures that it had before CUDA 13.
#ifndef CUDA_LINT_CUDA_H
#define CUDA_LINT_CUDA_H
#pragma clang system_header

#include_next <cuda.h>

#if CUDA_VERSION >= 13000
#ifdef __cplusplus
#define CUDA_LINT_DRIVER_OVERLOAD extern "C++" CUresult
#else
#define CUDA_LINT_DRIVER_OVERLOAD __attribute__((overloadable)) CUresult
#endif
CUDA_LINT_DRIVER_OVERLOAD cuCtxCreate(CUcontext *, unsigned flags, CUdevice);
CUDA_LINT_DRIVER_OVERLOAD cuMemAdvise(CUdeviceptr, size_t, CUmem_advise,
                                      CUdevice);
CUDA_LINT_DRIVER_OVERLOAD cuMemPrefetchAsync(CUdeviceptr, size_t, CUdevice,
                                             CUstream);
#define cuCtxCreate_v2 cuCtxCreate
#undef CUDA_LINT_DRIVER_OVERLOAD
#endif

#endif
