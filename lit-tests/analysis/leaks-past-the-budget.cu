// RUN: %check-rule cuda-resource-leak %s
// A root that runs out of steps has not come to its releases.
#include "../rules/Inputs/Host.h"

#define FOUR(code) code code code code
#define MANY(code) FOUR(FOUR(FOUR(code)))

static void use(cudaStream_t stream) { cudaStreamSynchronize(stream); }
static void timed() {
  cudaEvent_t start;
  cudaEventCreate(&start); // finds
}
template <int N> void busy(cudaStream_t stream) {
  FOUR(busy<N - 1>(stream);)
  MANY(cudaStreamQuery(stream);)
}
template <> void busy<0>(cudaStream_t stream) { use(stream); }

int main() {
  cudaStream_t streams[2];
  for (auto &each : streams)
    cudaStreamCreate(&each);
  for (int round = 0; round < 2; ++round) {
    timed();
    use(streams[round]);
  }
  busy<9>(streams[0]);
  for (auto each : streams)
    cudaStreamDestroy(each);
}
