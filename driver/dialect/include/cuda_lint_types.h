// The runtime's types, with the members that they have lost. A macro on a
// member that remains puts the others beside it.
#ifndef CUDA_LINT_TYPES_H
#define CUDA_LINT_TYPES_H
#pragma clang system_header

#define hostPointer                                                            \
  hostPointer;                                                                 \
  enum cudaMemoryType memoryType;                                              \
  int isManaged

#if CUDA_LINT_TOOLKIT >= 13
#define asyncEngineCount                                                       \
  asyncEngineCount, clockRate, computeMode, cooperativeMultiDeviceLaunch,      \
      deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear,             \
      memoryClockRate, singleToDoublePrecisionPerfRatio
#endif

#ifndef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <driver_types.h>
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#else
#include <driver_types.h>
#endif

#undef hostPointer
#undef asyncEngineCount

#endif
