// RUN: %check-rule cuda-setup-before-set-device %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

struct Context {
  cublasHandle_t blas;
  cudaStream_t stream;
  explicit Context(int device) : blas(newBlas()), stream(newStream()) {
    CHECK(cudaSetDevice(device)); // note
  }
};

int main(int argc, char **argv) {
  float *early = deviceArray<float>(64);
  float *managed = managedArray<float>(64);
  float *pinned = pinnedArray<float>(64);
  float *onlyCopied = deviceArray<float>(64);
  Context context(atoi(argv[1]));
  float *late = deviceArray<float>(64);
  float alpha = 2;

  produce<<<1, 64>>>(early, 64);                   // finds
  // says: 'early' was set up on device 0, before device 'device' was selected
  // remedy: call cudaSetDevice before 'early' is set up
  produce<<<1, 64, 0, context.stream>>>(late, 64); // finds
  cublasSscal(context.blas, 64, &alpha, late, 1);  // finds

  // Correct.
  produce<<<1, 64, 0, newStream()>>>(late, 64);
  consume<<<1, 64>>>(pinned, managed, 64);
  cudaMemcpy(late, onlyCopied, 256, cudaMemcpyDefault);
  cudaFree(onlyCopied);
}

void setsTheDeviceItAlreadyHas() {
  int device;
  cudaGetDevice(&device);
  float *d = deviceArray<float>(64);
  cudaSetDevice(device);
  produce<<<1, 64>>>(d, 64);
}

void comesBack(int other) {
  int device;
  cudaGetDevice(&device);
  cudaStream_t s = newStream();
  cudaSetDevice(other);
  cudaSetDevice(device);
  produce<<<1, 64, 0, s>>>(deviceArray<float>(64), 64);
}
