// A stand-in for the CUDA runtime that moves no data and notes each misuse.
#pragma once
#include "runs.h"

enum cudaError_t { cudaSuccess, cudaErrorUnknown = 999 };
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
using cudaStream_t = void *;
using cudaEvent_t = void *;

#define LINE int Line = __builtin_LINE()

inline cudaError_t status(int Line) {
  return fails(Line) ? cudaErrorUnknown : cudaSuccess;
}

// A failed call leaves its result as it was.
inline cudaError_t acquire(void **Result, Kind Is, size_t Bytes, int Line) {
  if (fails(Line))
    return cudaErrorUnknown;
  *Result = add({Is, Bytes, Line});
  return cudaSuccess;
}

inline cudaError_t release(void *Pointer, Kind Is, int Line) {
  Resource *It = find(Pointer);
  if (!It)
    return cudaSuccess;
  const bool Counts = Is != Pageable || It->Is != Pageable;
  if (!It->Live)
    fault("double-free", Line, It, Counts);
  if (It->Is != Is)
    fault("wrong-release", Line, It);
  if (offset(Pointer))
    fault("interior-free", Line, It, Counts);
  if (It->Is == Is && !offset(Pointer))
    It->Live = false;
  return cudaSuccess;
}

inline Resource *use(const void *Pointer, size_t Bytes, int Line,
                     bool ByCuda = true) {
  Resource *It = find(Pointer);
  if (!It) {
    fault("pointer-never-allocated", Line, It, ByCuda);
    return It;
  }
  if (!It->Live)
    fault("use-after-free", Line, It, ByCuda || It->Is != Pageable);
  if (!ByCuda && It->Is == Device)
    fault("device-memory-on-host", Line, It);
  if (offset(Pointer) + Bytes > It->Bytes)
    fault("copy-past-allocation", Line, It, ByCuda || It->Is != Pageable);
  return It;
}

inline cudaError_t cudaMalloc(void **Result, size_t Bytes, LINE) {
  return acquire(Result, Device, Bytes, Line);
}
inline cudaError_t cudaMallocHost(void **Result, size_t Bytes, LINE) {
  return acquire(Result, Pinned, Bytes, Line);
}
inline cudaError_t cudaStreamCreate(cudaStream_t *Result, LINE) {
  return acquire(Result, Stream, 0, Line);
}
inline cudaError_t cudaEventCreate(cudaEvent_t *Result, LINE) {
  return acquire(Result, Event, 0, Line);
}

inline cudaError_t cudaDeviceSynchronize(LINE) { return status(Line); }
inline cudaError_t cudaStreamSynchronize(cudaStream_t On, LINE) {
  if (On)
    use(On, 0, Line);
  return status(Line);
}
inline cudaError_t cudaEventSynchronize(cudaEvent_t Awaited, LINE) {
  use(Awaited, 0, Line);
  return status(Line);
}
inline cudaError_t cudaEventRecord(cudaEvent_t Mark, cudaStream_t On, LINE) {
  use(Mark, 0, Line);
  return cudaStreamSynchronize(On, Line);
}

inline void copyEnd(const void *Pointer, size_t Bytes, cudaMemcpyKind Direction,
                    bool LabelledDevice, int Line) {
  Resource *It = use(Pointer, Bytes, Line);
  if (It && Direction != cudaMemcpyDefault &&
      It->Is == (LabelledDevice ? Pageable : Device))
    fault("wrong-copy-direction", Line, It, LabelledDevice);
}
inline cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Bytes,
                                   cudaMemcpyKind Direction, cudaStream_t On,
                                   LINE) {
  copyEnd(To, Bytes, Direction, Direction & cudaMemcpyHostToDevice, Line);
  copyEnd(From, Bytes, Direction, Direction & cudaMemcpyDeviceToHost, Line);
  return cudaStreamSynchronize(On, Line);
}
inline cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes,
                              cudaMemcpyKind Direction, LINE) {
  return cudaMemcpyAsync(To, From, Bytes, Direction, nullptr, Line);
}
inline cudaError_t cudaMemset(void *To, int, size_t Bytes, LINE) {
  Resource *It = use(To, Bytes, Line);
  if (It && It->Is == Pageable)
    fault("memset-on-host-memory", Line, It);
  return status(Line);
}

inline float Element;

#define cudaFree(Pointer) release(Pointer, Device, __LINE__)
#define cudaFreeHost(Pointer) release(Pointer, Pinned, __LINE__)
#define cudaStreamDestroy(Handle) release(Handle, Stream, __LINE__)
#define cudaEventDestroy(Handle) release(Handle, Event, __LINE__)
#define malloc(Bytes) add({Pageable, Bytes, __LINE__})
#define free(Pointer) release(Pointer, Pageable, __LINE__)
#define memset(To, Value, Bytes) use(To, Bytes, __LINE__, false)
#define memcpy(To, From, Bytes) (memset(To, 0, Bytes), memset(From, 0, Bytes))
#define AT(Pointer, Index) (memset(Pointer + Index, 0, sizeof(float)), Element)
#define exit(Status) longjmp(Exit, 1)
