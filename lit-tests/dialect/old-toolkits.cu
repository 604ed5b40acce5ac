// RUN: %check-rule cuda-memcpy-on-symbol %s
#include <cuda.h>
#include <cuda_texture_types.h>
#include <omp.h>
#include <sm_11_atomic_functions.h>

__device__ int table[4];
texture<float, 1> line;
texture<uchar4, cudaTextureType2D, cudaReadModeNormalizedFloat> image;
surface<void, 2> canvas;

__global__ void kernel(float *out) {
  float4 colour = tex2D(image, 1, 2);
  surf2Dwrite(colour, canvas, 0, 0);
  *out = saturate(tex1Dfetch(line, 0)) + int_as_float(__shfl_down(1, 1)) + __any(1);
}

void upload(const int *from, float *buffer, cudaArray_t array, CUdevice device) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, buffer);
  image.filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(image, array);
  cudaBindTexture(0, line, buffer, 16);
  cudaUnbindTexture(line);
  cudaMemPrefetchAsync(buffer, 16, cudaCpuDeviceId);
  cudaMemAdvise(buffer, 16, cudaMemAdviseSetReadMostly, 0);
  CUcontext context;
  cuCtxCreate(&context, 0, device);
  cudaThreadSynchronize();
  if (properties.clockRate && properties.deviceOverlap && attributes.isManaged &&
      omp_get_num_threads())
    cudaMemcpy(table, from, 4, cudaMemcpyHostToDevice); // finds
}
