// RUN: %check-rule cuda-scalar-overwritten-in-flight %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

static cublasHandle_t deviceModeOn(cudaStream_t stream) {
  cublasHandle_t h = newBlas();
  cublasSetStream(h, stream);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  return h;
}

void copyOnAnotherStream(float *x, const float *next) {
  float *alpha = deviceArray<float>(1);
  cublasSscal(deviceModeOn(newStream()), 64, alpha, x, 1);              // note
  cudaMemcpyAsync(alpha, next, 4, cudaMemcpyHostToDevice, newStream()); // finds
  // says: 'alpha' is overwritten while cublasSscal may still have to read it
  // remedy: queue this on the stream of 'deviceModeOn(newStream())' too, or record an event there and make stream 'newStream()' wait for it with cudaStreamWaitEvent
}

void blockingCopySkipsNonBlockingStream(float *x, float next) {
  float *alpha = deviceArray<float>(1);
  cublasSscal(deviceModeOn(newStream(cudaStreamNonBlocking)), 64, alpha, x, 1);
  CHECK(cudaMemcpy(alpha, &next, 4, cudaMemcpyHostToDevice)); // finds
  // says: 'alpha' is overwritten while cublasSscal may still have to read it
  // remedy: queue this on the stream of 'deviceModeOn(newStream(cudaStreamNonBlocking))' too, or record an event there and make the default stream wait for it with cudaStreamWaitEvent
}

void kernelOnAnotherStream(float *x) {
  float *alpha = deviceArray<float>(1);
  cublasSscal(deviceModeOn(newStream()), 64, alpha, x, 1);
  produce<<<1, 1, 0, newStream()>>>(alpha, 1); // finds
}

void pinnedInLoop(float *x) {
  cublasHandle_t h = deviceModeOn(newStream());
  float *alpha = pinnedArray<float>(1);
  for (int step = 1; step <= 4; ++step) {
    *alpha = step; // finds
    // says: '*alpha' is overwritten while cublasSscal may still have to read it
    // remedy: wait for the stream of 'h' first, with cudaStreamSynchronize
    cublasSscal(h, 64, alpha, x, 1);
  }
}

void managedByHost(float *x) {
  float *alpha = managedArray<float>(1);
  cublasSscal(deviceModeOn(nullptr), 64, alpha, x, 1);
  alpha[0] = 3; // finds
  // says: 'alpha[0]' is overwritten while cublasSscal may still have to read it
  // remedy: wait for the default stream first, with cudaDeviceSynchronize
}

// Correct.

void sameStream(float *x, const float *next) {
  cudaStream_t s = newStream();
  float *alpha = deviceArray<float>(1);
  cublasSscal(deviceModeOn(s), 64, alpha, x, 1);
  cudaMemcpyAsync(alpha, next, 4, cudaMemcpyHostToDevice, s);
}

void legacyStreamWaits(float *x, float next) {
  float *alpha = deviceArray<float>(1);
  cublasSscal(deviceModeOn(newStream()), 64, alpha, x, 1);
  cudaMemcpy(alpha, &next, 4, cudaMemcpyHostToDevice);
}

void awaited(float *x) {
  cudaStream_t s = newStream();
  float *alpha = pinnedArray<float>(1);
  cublasSscal(deviceModeOn(s), 64, alpha, x, 1);
  cudaStreamSynchronize(s);
  *alpha = 3;
}

void anotherSlot(float *x) {
  float *scalars = pinnedArray<float>(2);
  cublasSscal(deviceModeOn(newStream()), 64, scalars, x, 1);
  scalars[1] = 3;
}

void hostModeReadsAtOnce(float *x) {
  float *alpha = pinnedArray<float>(1);
  cublasSscal(newBlas(), 64, alpha, x, 1);
  *alpha = 3;
}
