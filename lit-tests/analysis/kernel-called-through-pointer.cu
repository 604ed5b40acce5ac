// RUN: %check-rule cuda-device-memory-on-host %s
#include "../rules/Inputs/Host.h"

template <class Function> void run(Function function, float *values) { function(values, 64); }

void onHost(float *values, int) { *values = 0; } // finds
__global__ void onDevice(float *values, int) { *values = 0; }

void both() {
  run(onHost, deviceArray<float>(64));
  run(onDevice, deviceArray<float>(64));
}
