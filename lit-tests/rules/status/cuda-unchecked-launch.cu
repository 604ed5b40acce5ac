// RUN: %check-rule cuda-unchecked-launch %s
#include "../Inputs/Host.h"

// Waiting does not report a launch that never started.
static void onlyWaits(float *d) {
  produce<<<1, 64>>>(d, 64); // finds
  // says: nothing checks whether this launch was accepted
  // remedy: check cudaGetLastError() right after it: synchronising does not report a refused launch
  CHECK(cudaDeviceSynchronize());
}

template <class T> static void nobodyAsks(T *d) {
  produce<<<1, 64>>>(d, 64); // finds
}

static void askedBefore(float *d) {
  CHECK(cudaGetLastError());
  produce<<<1, 64>>>(d, 64); // finds
}

void faulty(float *d, int which) {
  if (which == 0)
    onlyWaits(d);
  else if (which == 1)
    nobodyAsks(d);
  else
    askedBefore(d);
}

// Correct.

void asked(float *d) {
  produce<<<1, 64>>>(d, 64);
  CHECK(cudaGetLastError());
  produce<<<1, 64>>>(d, 64);
  checkElsewhere(cudaPeekAtLastError());
}

cudaError_t oneQuestionForSeveral(float *d, int steps) {
  for (int i = 0; i < steps; ++i)
    produce<<<1, 64>>>(d, 64);
  return cudaGetLastError();
}

static void launch(float *d) { produce<<<1, 64>>>(d, 64); }
static void checkLaunch() { CHECK(cudaGetLastError()); }
void callerAsks(float *d) {
  launch(d);
  checkLaunch();
}

void mayBeAskedElsewhere(float *d) {
  produce<<<1, 64>>>(d, 64);
  runElsewhere();
}
