// RUN: %check-rule cuda-status-overwritten %s
#include "../Inputs/Host.h"

bool assignedInTheTest(void **d) {
  cudaError_t status = cudaMalloc(d, 256);
  if (status = cudaSuccess) // finds
  // says: this assigns to the status instead of testing it
  // remedy: compare with '==' or '!='
    return true;
  return false;
}

bool resetBeforeTheTest(void **d) {
  cudaError_t status = cudaMalloc(d, 256);
  status = cudaSuccess; // finds
  // says: 'status' is reset before it is checked
  // remedy: remove this assignment
  return status == cudaSuccess;
}

bool innerVariableTakesIt(void **d, bool wanted) {
  cudaError_t status = cudaSuccess;
  if (wanted) {
    cudaError_t status = cudaMalloc(d, 256); // finds
    // says: the status goes to a new 'status' that nothing reads
    // remedy: remove the type, so that the outer 'status' is assigned
  }
  return status == cudaSuccess;
}

void secondQuestionIsAlwaysClean(float *d) {
  produce<<<1, 64>>>(d, 64);
  if (cudaGetLastError() != cudaSuccess)
    puts(cudaGetErrorString(cudaGetLastError())); // finds
    // says: the last error was already taken, so this is always success
    // remedy: keep the first result in a variable, and use that here
}

// Correct.

cudaError_t testedEachTime(void **d) {
  cudaError_t status = cudaSuccess;
  status = cudaMalloc(d, 256);
  if (status != cudaSuccess)
    return status;
  if ((status = cudaMemset(*d, 0, 256)) != cudaSuccess)
    cudaFree(*d);
  return status;
}

cudaError_t forgiven(int peer) {
  cudaError_t status = cudaDeviceEnablePeerAccess(peer, 0);
  if (status == cudaErrorPeerAccessAlreadyEnabled)
    status = cudaSuccess;
  return status;
}

void peekKeepsTheError(float *d) {
  produce<<<1, 64>>>(d, 64);
  if (cudaPeekAtLastError() != cudaSuccess)
    puts(cudaGetErrorString(cudaGetLastError()));
}

void clearedBeforeTheLaunch(float *d) {
  cudaGetLastError();
  produce<<<1, 64>>>(d, 64);
  CHECK(cudaGetLastError());
}

#define NAMES_IT_TWICE(call) if ((call) != cudaSuccess) exit(puts(cudaGetErrorString(call)))
void checkStillWorks() { NAMES_IT_TWICE(cudaGetLastError()); }

bool triesAgainInAHelper() {
  if (cudaGetLastError() != cudaSuccess) {
    runElsewhere();
    return cudaGetLastError() == cudaSuccess;
  }
  return true;
}

void logsTheSecondAnswer() {
  if (cudaGetLastError() != cudaSuccess)
    checkElsewhere(cudaGetLastError()); // finds
}
