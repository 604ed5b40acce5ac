#include "../Proof.h"

static char *allocateMask(int Width, int Height) {
  char *Mask;
  CHECK(cudaMalloc(&Mask, static_cast<size_t>(Width) * Height * sizeof(char)));
  return Mask;
}

int main() {
  char *Mask = allocateMask(50000, 50000);
  char *Last = Mask + 2499999999;
  CHECK(cudaMemset(Last, 1, 1));
  char Value;
  CHECK(cudaMemcpy(&Value, Last, 1, cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 1);
  CHECK(cudaFree(Mask));
}
