#include "../Proof.h"

int main() {
  int *Data;
  CHECK(cudaMalloc(&Data, sizeof(int)));
  CHECK(cudaMemset(Data, 0xff, sizeof(int)));
  CHECK(cudaFree(Data));
  int Value;
  CHECK(cudaMemcpy(&Value, Data, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, -1);
}
