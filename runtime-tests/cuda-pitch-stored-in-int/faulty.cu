#include "../Proof.h"

struct Image {
  float *Pixels;
  int Pitch;
  int Height;
};

int main() {
  Image Frame = {nullptr, 0, 4};
  CHECK(cudaMallocPitch(&Frame.Pixels, (size_t *)&Frame.Pitch,
                        50 * sizeof(float), Frame.Height));
  EXPECT_EQ(Frame.Height, 4);
  CHECK(cudaFree(Frame.Pixels));
}
