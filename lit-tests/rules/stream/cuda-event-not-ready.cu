// RUN: %check-rule cuda-event-not-ready %s
#include "../Inputs/Host.h"

void notAwaited(float *d, float *ms) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  cudaEventRecord(start);
  produce<<<1, 64>>>(d, 64);
  cudaEventRecord(stop);                 // note
  cudaEventElapsedTime(ms, start, stop); // finds
  // says: 'stop' may not have completed yet
  // remedy: wait for 'stop' first, with cudaEventSynchronize
}

void startNeverRecorded(float *ms) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  CHECK(cudaEventElapsedTime(ms, start, stop)); // finds
  // says: 'start' was never recorded
  // remedy: record 'start' with cudaEventRecord first
}

void waitedBeforeRecording(float *d, float *ms) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  cudaEventRecord(start);
  produce<<<1, 64>>>(d, 64);
  cudaDeviceSynchronize();
  cudaEventRecord(stop);
  cudaEventElapsedTime(ms, start, stop); // finds
}

struct Timer {
  cudaEvent_t begin = newEvent(), end = newEvent();
  void start() { cudaEventRecord(begin); }
  float stop() {
    cudaEventRecord(end);
    cudaEventSynchronize(begin);
    float ms;
    cudaEventElapsedTime(&ms, begin, end); // finds
    return ms;
  }
};
float waitsForTheWrongEvent(float *d) {
  Timer timer;
  timer.start();
  produce<<<1, 64>>>(d, 64);
  return timer.stop();
}

// Correct.

void eachWayOfWaiting(float *h, const float *d, float *ms) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  cudaEventRecord(start);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventElapsedTime(ms, start, stop);
  cudaEventRecord(stop);
  cudaStreamSynchronize(0);
  cudaEventElapsedTime(ms, start, stop);
  cudaEventRecord(stop);
  cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost);
  cudaEventElapsedTime(ms, start, stop);
  cudaEventRecord(stop);
  while (cudaEventQuery(stop) == cudaErrorNotReady) {
  }
  cudaEventElapsedTime(ms, start, stop);
}

void callersEvents(cudaEvent_t start, cudaEvent_t stop, float *ms) { cudaEventElapsedTime(ms, start, stop); }

void recordedElsewhere(float *ms) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  touchElsewhere(start);
  touchElsewhere(stop);
  cudaEventElapsedTime(ms, start, stop);
}

int chunksElsewhere();
float onlyWithNoWork() {
  cudaEvent_t start = newEvent(), stop = newEvent();
  float elapsed = 0;
  for (int done = 0, chunks = chunksElsewhere();; ++done) {
    if (done >= chunks) {
      cudaEventRecord(stop);
      cudaEventSynchronize(stop);
      cudaEventElapsedTime(&elapsed, start, stop);
      return elapsed;
    }
    if (done == 0)
      cudaEventRecord(start);
  }
}
