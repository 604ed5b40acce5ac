// RUN: %check-rule cuda-resource-leak %s
// Past half of its budget, a root skips calls that may hold its releases.
#include "../rules/Inputs/Host.h"

static void use(cudaStream_t stream) { cudaStreamSynchronize(stream); }
static void timed() {
  cudaEvent_t start;
  cudaEventCreate(&start); // finds
}
template <int N> void busy(float *data) {
  busy<N - 1>(data);
  busy<N - 1>(data + 1);
}
template <> void busy<0>(float *data) { produce<<<1, 32>>>(data, 1); }
float *dataElsewhere();
#define FOUR(code) code code code code
static void large() { FOUR(FOUR(FOUR(cudaDeviceSynchronize();))) }

int main() {
  cudaStream_t streams[2];
  for (int i = 0; i < 2; ++i)
    cudaStreamCreate(&streams[i]);
  for (int round = 0; round < 2; ++round) {
    timed();
    use(streams[round]);
  }
  busy<15>(dataElsewhere());
  large();
  for (int i = 0; i < 2; ++i)
    cudaStreamDestroy(streams[i]);
}
