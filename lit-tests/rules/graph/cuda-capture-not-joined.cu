// RUN: %check-rule cuda-capture-not-joined %s
#include "../Inputs/Host.h"

struct Lanes {
  cudaStream_t trunk = newStream(), forks[2] = {newStream(), newStream()};
  cudaEvent_t marker = newEvent();
  cudaGraph_t graph;
  void order(cudaStream_t first, cudaStream_t second) {
    cudaEventRecord(marker, first);
    cudaStreamWaitEvent(second, marker);
  }
  void begin() {
    cudaStreamBeginCapture(trunk, cudaStreamCaptureModeRelaxed);
    for (cudaStream_t each : forks)
      order(trunk, each);
  }
};
template <int> __global__ void work() {}
#define WORK(stream) work<0><<<1, 1, 0, stream>>>()

void oneOfTwo() {
  Lanes l;
  l.begin();
  WORK(l.forks[0]); // note: the captured stream does not wait for this
  WORK(l.forks[1]);
  for (cudaStream_t each : l.forks)
    cudaEventRecord(l.marker, each);
  cudaStreamWaitEvent(l.trunk, l.marker);
  cudaStreamEndCapture(l.trunk, &l.graph); // finds
  // says: the capture ends before stream 'l.forks[0]' has joined it
  // remedy: record an event at the end of stream 'l.forks[0]', and make 'l.trunk' wait for it before the event is recorded again
}

void workAfterTheJoin(float *d) {
  Lanes l;
  l.begin();
  l.order(l.forks[0], l.trunk);
  cudaMemsetAsync(d, 0, 4, l.forks[0]);
  cudaStreamEndCapture(l.trunk, &l.graph); // finds
}

void throughAnotherFork(bool both) {
  Lanes l;
  l.begin();
  if (both)
    WORK(l.forks[0]);
  WORK(l.forks[1]);
  if (both)
    l.order(l.forks[0], l.forks[1]);
  l.order(l.forks[1], l.trunk);
  WORK(newStream());
  cudaStreamEndCapture(l.trunk, &l.graph);
}

void joinedElsewhere() {
  Lanes l;
  l.begin();
  WORK(l.forks[0]);
  touchElsewhere(&l);
  cudaStreamEndCapture(l.trunk, &l.graph);
}
