#include "../Proof.h"
#include <cuda.h>

static CUcontext ownerOf(void *Memory) {
  CUcontext Owner;
  CHECK(cuPointerGetAttribute(&Owner, CU_POINTER_ATTRIBUTE_CONTEXT,
                              reinterpret_cast<CUdeviceptr>(Memory)));
  return Owner;
}

int main() {
  void *Early, *Late;
  CHECK(cudaMalloc(&Early, 256));

  // A second context stands in for a second device.
  CUcontext First, Second;
  CHECK(cuDevicePrimaryCtxRetain(&First, 0));
  CHECK(cuCtxCreate(&Second, nullptr, 0, 0));
  CHECK(cudaMalloc(&Late, 256));
  EXPECT_EQ(ownerOf(Early) == First, true);
  EXPECT_EQ(ownerOf(Late) == Second, true);
}
