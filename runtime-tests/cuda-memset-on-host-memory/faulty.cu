#include "../Proof.h"

int main() {
  int Counts[4] = {1, 2, 3, 4};
  CHECK(cudaMemset(Counts, 0, sizeof(Counts)));
  EXPECT_EQ(Counts[3], 0);
}
