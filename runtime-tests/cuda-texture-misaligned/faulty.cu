#include "../Proof.h"

int main() {
  const size_t Width = 250, Height = 4;
  float *Image;
  size_t Pitch = Width * sizeof(float);
  CHECK(cudaMalloc(&Image, Pitch * Height));
  cudaResourceDesc Resource = {};
  Resource.resType = cudaResourceTypePitch2D;
  Resource.res.pitch2D = {Image, cudaCreateChannelDesc<float>(), Width, Height,
                          Pitch};
  const cudaTextureDesc Sampling = {};
  cudaTextureObject_t Texture;
  CHECK(cudaCreateTextureObject(&Texture, &Resource, &Sampling, nullptr));
  CHECK(cudaDestroyTextureObject(Texture));
  CHECK(cudaFree(Image));
}
