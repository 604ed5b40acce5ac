// The legacy default stream orders blocking streams; the per-thread one does not.
// RUN: %exits 0 cuda-lint '--checks=-*,cuda-unordered-streams' %s
// RUN: %check-rule cuda-unordered-streams %s --default-stream=per-thread
#include "../rules/Inputs/Host.h"

void launchOmitsTheStream(float *out) {
  float *d = deviceArray<float>(64);
  produce<<<1, 64, 0, newStream()>>>(d, 64);
  consume<<<1, 64>>>(d, out, 64); // finds
}

void namesTheLegacyStream(float *out) {
  float *d = deviceArray<float>(64);
  produce<<<1, 64, 0, newStream()>>>(d, 64);
  consume<<<1, 64, 0, cudaStreamLegacy>>>(d, out, 64);
}
