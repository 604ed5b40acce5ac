// RUN: %check-rule cuda-wrong-device %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

void memoryInKernel() {
  cudaSetDevice(0);
  float *d = deviceArray<float>(64);
  cudaSetDevice(1);          // note
  produce<<<1, 64>>>(d, 64); // finds
  // says: 'd' belongs to device 0, but is used on device 1
  // remedy: select the device of 'd' with cudaSetDevice first, or set one up for each device
}

void streamInLaunch() {
  cudaSetDevice(0);
  cudaStream_t s = newStream();
  cudaSetDevice(1);
  produce<<<1, 64, 0, s>>>(deviceArray<float>(64), 64); // finds
}

void eventOnForeignStream() {
  cudaSetDevice(0);
  cudaEvent_t e = newEvent();
  cudaSetDevice(1);
  CHECK(cudaEventRecord(e, newStream())); // finds
}

void timeAcrossDevices(float *ms) {
  cudaSetDevice(0);
  cudaEvent_t start = newEvent();
  cudaEventRecord(start);
  cudaSetDevice(1);
  cudaEvent_t stop = newEvent();
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventElapsedTime(ms, start, stop); // finds
}

void handle(float alpha) {
  cudaSetDevice(0);
  cublasHandle_t h = newBlas();
  cudaSetDevice(1);
  cublasSscal(h, 64, &alpha, deviceArray<float>(64), 1); // finds
}

struct Worker { float *data; cudaStream_t stream; };
void secondLoopForgetsTheDevice() {
  Worker workers[2];
  for (int i = 0; i < 2; ++i) {
    cudaSetDevice(i);
    workers[i] = {deviceArray<float>(64), newStream()};
  }
  for (int i = 0; i < 2; ++i)
    produce<<<1, 64, 0, workers[i].stream>>>(workers[i].data, 64); // finds
}

// Correct.

void everyLoopSetsTheDevice(int count) {
  Worker workers[8];
  for (int i = 0; i < count; ++i) {
    cudaSetDevice(i);
    workers[i] = {deviceArray<float>(64), newStream()};
  }
  for (int i = 0; i < count; ++i) {
    cudaSetDevice(i);
    produce<<<1, 64, 0, workers[i].stream>>>(workers[i].data, 64);
  }
}

void legalAcrossDevices() {
  cudaSetDevice(0);
  float *d = deviceArray<float>(64), *m = managedArray<float>(64), *p = pinnedArray<float>(64);
  cudaStream_t s = newStream();
  cudaEvent_t e = newEvent();
  cudaEventRecord(e, s);
  cudaSetDevice(1);
  consume<<<1, 64>>>(p, m, 64);
  cudaMemcpyAsync(deviceArray<float>(64), d, 256, cudaMemcpyDefault, s);
  cudaStreamWaitEvent(newStream(), e, 0);
  cudaEventSynchronize(e);
  cudaStreamSynchronize(s);
  cudaStreamDestroy(s);
  cudaFree(d);
}

struct DeviceGuard {
  int previous;
  explicit DeviceGuard(int device) {
    cudaGetDevice(&previous);
    cudaSetDevice(device);
  }
  ~DeviceGuard() { cudaSetDevice(previous); }
};
void guardRestores() {
  cudaSetDevice(0);
  float *d = deviceArray<float>(64);
  { DeviceGuard other(1); }
  produce<<<1, 64>>>(d, 64);
}

void mayBeTheSameDevice(int a, int b) {
  cudaSetDevice(a);
  float *d = deviceArray<float>(64);
  cudaSetDevice(b);
  produce<<<1, 64>>>(d, 64);
}

// However many devices there are, one current device cannot own both streams.
void secondLoopSelectsNone(int count) {
  cudaStream_t streams[16];
  for (int i = 0; i < count; ++i) {
    cudaSetDevice(i);
    cudaStreamCreate(&streams[i]);
  }
  for (int i = 0; i < count; ++i) {
    cudaSetDevice(i);
    produce<<<1, 64, 0, streams[i]>>>(managedArray<float>(64), 64);
  }
  for (int i = 0; i < count; ++i)
    produce<<<1, 64, 0, streams[i]>>>(managedArray<float>(64), 64); // finds
    // says: 'streams[i]' belongs to device 1, but is used on another
    // remedy: select the device of 'streams[i]' with cudaSetDevice first, or set one up for each device
}
