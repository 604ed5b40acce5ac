#include "../Delay.h"
#include "../Proof.h"

int main() {
  cudaEvent_t Start, Stop;
  CHECK(cudaEventCreate(&Start));
  CHECK(cudaEventCreate(&Stop));
  CHECK(cudaEventRecord(Start));
  delay<<<1, 1>>>();
  CHECK(cudaGetLastError());
  CHECK(cudaEventRecord(Stop));
  float Milliseconds;
  CHECK(cudaEventSynchronize(Stop));
  CHECK(cudaEventElapsedTime(&Milliseconds, Start, Stop));
  EXPECT_EQ(Milliseconds > 0, true);
  CHECK(cudaEventDestroy(Stop));
  CHECK(cudaEventDestroy(Start));
}
