#include "../Proof.h"

struct Model {
  int *Weights;
};

__global__ void first(const Model *M, int *Out) { *Out = M->Weights[0]; }

int main() {
  int *Out;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  Model Staged, *OnDevice;
  CHECK(cudaMalloc(&Staged.Weights, 4 * sizeof(int)));
  CHECK(cudaMemset(Staged.Weights, 0xff, 4 * sizeof(int)));
  CHECK(cudaMalloc(&OnDevice, sizeof(Model)));
  CHECK(cudaMemcpy(OnDevice, &Staged, sizeof(Model), cudaMemcpyHostToDevice));

  first<<<1, 1>>>(OnDevice, Out);
  CHECK(cudaGetLastError());
  int Value;
  CHECK(cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, -1);
  CHECK(cudaFree(Staged.Weights));
  CHECK(cudaFree(OnDevice));
  CHECK(cudaFree(Out));
}
