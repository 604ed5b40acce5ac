// Describes the machine as JSON; prints null if it has no usable GPU.

#include "../Proof.h"

int main() {
  int Count = 0;
  if (cudaGetDeviceCount(&Count) != cudaSuccess || Count == 0) {
    std::puts("null");
    return 0;
  }
  cudaDeviceProp Device;
  CHECK(cudaGetDeviceProperties(&Device, 0));
  std::printf(R"({"gpu": "%s", "gpus": %d, "pageable_access": %s,)"
              R"( "toolkit": "%d.%d.%d"})",
              Device.name, Count,
              Device.pageableMemoryAccess ? "true" : "false",
              __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__);
}
