// RUN: %check-rule cuda-resource-leak %s
#include "../rules/Inputs/Host.h"
#include <vector>

struct Pair { float *in, *out; };
static Pair makePair() { return {deviceArray<float>(64), deviceArray<float>(64)}; }
static void run(float *in, float *out) { consume<<<1, 64>>>(in, out, 64); }
static void losesWhatItWasGiven() {
  produce<<<1, 64>>>(deviceArray<float>(64), 64); // finds
}

int main() {
  consume<<<1, 64>>>(deviceArray<float>(64), deviceArray<float>(64), 64);
  run(deviceArray<float>(64), deviceArray<float>(64));
  run(makePair().in, makePair().out);
  losesWhatItWasGiven();
  losesWhatItWasGiven();
  cudaStream_t keptToTheEnd[4];
  for (cudaStream_t &each : keptToTheEnd)
    cudaStreamCreate(&each);
  std::vector<float *> alsoKept;
  for (int i = 0; i < 4; ++i)
    alsoKept.push_back(deviceArray<float>(16));
  for (int i = 0; i < 4; ++i) {
    float *d;
    cudaMalloc(&d, 256); // finds
  }
}
