#include "../Proof.h"

__device__ int Table[4];

int main() {
  const int Values[4] = {1, 2, 3, 4};
  CHECK(cudaMemcpy(Table, Values, sizeof(Values), cudaMemcpyHostToDevice));
  int Back[4] = {};
  CHECK(cudaMemcpyFromSymbol(Back, Table, sizeof(Back)));
  EXPECT_EQ(Back[3], 4);
}
