// RUN: %check-rule cuda-read-before-grid-dependency %s -arch=sm_90
__global__ void fill(float *Data) { Data[threadIdx.x] = 1; }
__device__ void await() { asm volatile("griddepcontrol.wait;" ::: "memory"); }
__global__ void early(const float *In, float *Out) {
  const float Value = In[threadIdx.x]; // finds
  // says: 'In[threadIdx.x]' is read before the kernel waits for kernel 'fill', which writes it
  // remedy: call cudaGridDependencySynchronize() before this read
  cudaGridDependencySynchronize();
  Out[threadIdx.x] = Value;
}
struct Layer {
  const float *Weights, *In;
};
__global__ void prefetches(Layer Given, float *Out) {
  const float Weight = Given.Weights[threadIdx.x];
  await();
  Out[threadIdx.x] = Weight * Given.In[threadIdx.x];
}
__global__ void plain(const float *In, float *Out) { Out[threadIdx.x] = In[threadIdx.x]; }

template <typename Kernel, typename... Arguments>
void launch(bool Overlaps, cudaStream_t Stream, Kernel Run, Arguments... Given) {
  cudaLaunchAttribute Attribute{cudaLaunchAttributeProgrammaticStreamSerialization};
  Attribute.val.programmaticStreamSerializationAllowed = Overlaps;
  cudaLaunchConfig_t Config{1, 32, 0, Stream, &Attribute, 1};
  cudaLaunchKernelEx(&Config, Run, Given...); // note: so that it may start early
}

int main() {
  float *Weights, *In, *Out;
  cudaStream_t Stream;
  cudaStreamCreate(&Stream);
  cudaMalloc(&Weights, 128);
  cudaMalloc(&In, 128);
  cudaMalloc(&Out, 128);
  fill<<<1, 32, 0, Stream>>>(Weights);
  fill<<<1, 32, 0, Stream>>>(In);
  launch(true, Stream, prefetches, Layer{Weights, In}, Out);
  fill<<<1, 32, 0, Stream>>>(In); // note: the kernel that writes it is launched here
  launch(true, Stream, early, In, Out);
  fill<<<1, 32, 0, Stream>>>(In);
  launch(false, Stream, plain, In, Out);
  fill<<<1, 32, 0, Stream>>>(In);
  cudaStreamSynchronize(Stream);
  launch(true, Stream, plain, In, Out);
}
