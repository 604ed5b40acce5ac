#include "../Proof.h"
#include <cuda.h>
#include <thread>

static CUcontext contextInUse() {
  CHECK(cudaDeviceSynchronize());
  CUcontext Current;
  CHECK(cuCtxGetCurrent(&Current));
  return Current;
}

int main() {
  // A second context stands in for a second device.
  CUcontext First, Second, InThread;
  CHECK(cuInit(0));
  CHECK(cuDevicePrimaryCtxRetain(&First, 0));
  CHECK(cuCtxCreate(&Second, nullptr, 0, 0));
  std::thread([&] { InThread = contextInUse(); }).join();
  EXPECT_EQ(contextInUse() == Second, true);
  EXPECT_EQ(InThread == First, true);
}
