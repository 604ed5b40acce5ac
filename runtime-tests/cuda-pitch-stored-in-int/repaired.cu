#include "../Proof.h"

struct Image {
  float *Pixels;
  size_t Pitch;
  int Height;
};

int main() {
  Image Frame = {nullptr, 0, 4};
  CHECK(cudaMallocPitch(&Frame.Pixels, &Frame.Pitch, 50 * sizeof(float),
                        Frame.Height));
  EXPECT_EQ(Frame.Height, 4);
  CHECK(cudaFree(Frame.Pixels));
}
