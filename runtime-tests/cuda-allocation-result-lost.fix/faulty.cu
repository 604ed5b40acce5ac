#include "../Proof.h"

int main() {
  int *Data = nullptr;
  CHECK(cudaMalloc((void **)Data, sizeof(int)));
  CHECK(cudaMemset(Data, 0xff, sizeof(int)));
  int Value;
  CHECK(cudaMemcpy(&Value, Data, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, -1);
  CHECK(cudaFree(Data));
}
