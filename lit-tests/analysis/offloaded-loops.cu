// RUN: %check-rule cuda-device-memory-on-host %s
#include "../rules/Inputs/Host.h"

void withOpenAcc() {
  float *values = deviceArray<float>(64);
#pragma acc parallel loop deviceptr(values)
  for (int i = 0; i < 64; ++i)
    values[i] = 0;
}

void withOpenMp() {
  float *values = deviceArray<float>(64);
#pragma omp target teams loop is_device_ptr(values)
  for (int i = 0; i < 64; ++i)
    values[i] = 0;
}

void onHostThreads() {
  float *values = deviceArray<float>(64);
#pragma omp parallel for
  for (int i = 0; i < 64; ++i)
    values[i] = 0; // finds
}
