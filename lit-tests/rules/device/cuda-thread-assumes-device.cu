// RUN: %check-rule cuda-thread-assumes-device %s
#include "../Inputs/Host.h"
#include <future>
#include <pthread.h>
#include <thread>

void lambda() {
  cudaSetDevice(1);
  float *d = deviceArray<float>(64);
  std::thread worker([=] {
    produce<<<1, 64>>>(d, 64); // finds
    // says: 'd' belongs to device 1, but this host thread is still on device 0
    // remedy: select device 1 with cudaSetDevice when the thread starts
  });
  worker.join();
}

static void work(float *d, cudaStream_t s) {
  produce<<<1, 64, 0, s>>>(d, 64); // finds
}
void functionWithArguments(int device) {
  cudaSetDevice(device);
  std::thread(work, deviceArray<float>(64), newStream()).join();
}

static void *start(void *data) {
  produce<<<1, 64>>>((float *)data, 64); // finds
  return nullptr;
}
void posix() {
  cudaSetDevice(1);
  pthread_t thread;
  pthread_create(&thread, nullptr, start, deviceArray<float>(64));
  pthread_join(thread, nullptr);
}

void task() {
  cudaSetDevice(2);
  float *d = deviceArray<float>(64);
  auto fill = [d] { produce<<<1, 64>>>(d, 64); }; // finds
  std::async(std::launch::async, fill).get();
}

// Correct.

void setsItsOwn(int device) {
  cudaSetDevice(device);
  float *d = deviceArray<float>(64);
  std::thread([=] {
    cudaSetDevice(device);
    produce<<<1, 64>>>(d, 64);
  }).join();
}

void deviceZeroIsEveryThreadsDefault() {
  cudaSetDevice(0);
  float *d = deviceArray<float>(64);
  std::thread([=] { produce<<<1, 64>>>(d, 64); }).join();
}

void onlyWaits() {
  cudaSetDevice(1);
  cudaStream_t s = newStream();
  std::thread([=] { cudaStreamSynchronize(s); }).join();
}

void deferredRunsOnThisThread() {
  cudaSetDevice(1);
  float *d = deviceArray<float>(64);
  std::async(std::launch::deferred, [d] { produce<<<1, 64>>>(d, 64); }).get();
}
