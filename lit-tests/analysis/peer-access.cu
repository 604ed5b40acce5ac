// RUN: %check-rule cuda-wrong-device %s
#include "../rules/Inputs/Host.h"

void peerAccess() {
  cudaSetDevice(0);
  float *d = deviceArray<float>(64);
  cudaSetDevice(1);
  cudaDeviceEnablePeerAccess(0, 0);
  produce<<<1, 64>>>(d, 64);
}

void mayRunAfterIt() {
  cudaSetDevice(0);
  float *d = deviceArray<float>(64);
  cudaStream_t s = newStream();
  cudaSetDevice(1);
  produce<<<1, 64>>>(d, 64);
  produce<<<1, 64, 0, s>>>(d, 64); // finds
}
