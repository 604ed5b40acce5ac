// clang-format off
// RUN: %check-rule cuda-device-memory-on-host,cuda-host-memory-in-kernel %s
// clang-format on
#include "../rules/Inputs/Host.h"

static void onHost(float *data) { data[0] = 0; }
static void onDevice(float *data) { produce<<<1, 64>>>(data, 64); }
static void dispatch(float *data) {
  if (askElsewhere())
    onDevice(data);
  else
    onHost(data);
}
void byFlag() {
  float values[64];
  dispatch(values);
  dispatch(deviceArray<float>(64));
}

static void clear(float *data) {
  data[0] = 0; // finds
}
void besideTheAllocation() {
  float *data = deviceArray<float>(64);
  if (askElsewhere())
    clear(data);
}

static void print(float *data) {
  if (askElsewhere())
    printf("%f", data[0]); // finds
}
void besideTheAccess() { print(deviceArray<float>(64)); }
