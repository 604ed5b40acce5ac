// RUN: %check-rule cuda-resource-leak %s
#include "../rules/Inputs/Host.h"
#include <cstdlib>

static void use(cudaStream_t stream) { cudaStreamSynchronize(stream); }

// The program gives these back at its end.

void streamsOnHeap(int n) {
  auto *streams = (cudaStream_t *)malloc(n * sizeof(cudaStream_t));
  for (int i = 0; i < n; ++i)
    cudaStreamCreate(&streams[i]);
  free(streams);
}
void streamsPassedOn() {
  auto *streams = new cudaStream_t[4];
  for (int i = 0; i < 4; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 0; i < 4; ++i)
    use(streams[i]);
  delete[] streams;
}
void inEitherBranch() { produce<<<1, 64>>>(deviceArray<float>(64), 64); }
void inOneMode() { produce<<<1, 64>>>(deviceArray<float>(64), 64); }
template <typename T> void forOneType() {
  T *d;
  cudaMalloc(&d, 64 * sizeof(T));
}

// These lose more each time.

void streamsTwice() {
  auto *streams = new cudaStream_t[4];
  for (int i = 0; i < 4; ++i)
    cudaStreamCreate(&streams[i]); // finds
  delete[] streams;
}
void inBothBranches() { produce<<<1, 64>>>(deviceArray<float>(64), 64); } // finds
void inEachRound() { produce<<<1, 64>>>(deviceArray<float>(64), 64); }    // finds
void forAnyCaller() { produce<<<1, 64>>>(deviceArray<float>(64), 64); }   // finds

int main(int argc, char **argv) {
  const int mode = atoi(argv[1]);
  streamsOnHeap(argc);
  streamsPassedOn();
  if (argc > 2)
    inEitherBranch();
  else
    inEitherBranch();
  if (mode == 1)
    inOneMode();
  if (mode == 2)
    inOneMode();
  switch (mode) {
  case 0: forOneType<float>(); break;
  case 1: forOneType<double>(); break;
  default: forOneType<int>();
  }

  streamsTwice();
  streamsTwice();
  if (mode > 1)
    inBothBranches();
  if (mode > 2)
    inBothBranches();
  for (int i = 0; i < argc; ++i)
    inEachRound();
}
