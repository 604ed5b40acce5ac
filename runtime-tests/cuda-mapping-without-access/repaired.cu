#include "../Proof.h"
#include <cuda.h>

__global__ void put(int *Data) { *Data = 42; }

int main() {
  CHECK(cudaSetDevice(0));
  CUmemAllocationProp Kind = {};
  Kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  Kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  size_t Page;
  CHECK(cuMemGetAllocationGranularity(&Page, &Kind,
                                      CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  CUdeviceptr Start;
  CUmemGenericAllocationHandle Physical;
  CHECK(cuMemAddressReserve(&Start, Page, 0, 0, 0));
  CHECK(cuMemCreate(&Physical, Page, &Kind, 0));
  CHECK(cuMemMap(Start, Page, 0, Physical, 0));
  CUmemAccessDesc Access = {Kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CHECK(cuMemSetAccess(Start, Page, &Access, 1));
  put<<<1, 1>>>(reinterpret_cast<int *>(Start));
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cuMemUnmap(Start, Page));
  CHECK(cuMemRelease(Physical));
  CHECK(cuMemAddressFree(Start, Page));
}
