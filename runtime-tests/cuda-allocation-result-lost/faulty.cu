#include "../Proof.h"

static void allocate(int *Data, int Count) {
  CHECK(cudaMalloc(&Data, Count * sizeof(int)));
}

int main() {
  int *Data = nullptr;
  allocate(Data, 4);
  CHECK(cudaMemset(Data, 0xff, 4 * sizeof(int)));
  int Value;
  CHECK(cudaMemcpy(&Value, Data, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, -1);
  CHECK(cudaFree(Data));
}
