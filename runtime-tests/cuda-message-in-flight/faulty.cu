#include "../Delay.h"
#include "../Proof.h"
#include <mpi.h>

__global__ void produce(int *Data) { *Data = 42; }

int main(int Count, char **Arguments) {
  CHECK(MPI_Init(&Count, &Arguments));
  int *Data, Received = -1;
  CHECK(cudaMallocHost(&Data, sizeof(int)));
  *Data = 0;
  delay<<<1, 1>>>();
  CHECK(cudaGetLastError());
  produce<<<1, 1>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(MPI_Sendrecv(Data, 1, MPI_INT, 0, 0, &Received, 1, MPI_INT, 0, 0,
                     MPI_COMM_SELF, MPI_STATUS_IGNORE));
  EXPECT_EQ(Received, 42);
  CHECK(cudaFreeHost(Data));
  CHECK(MPI_Finalize());
}
