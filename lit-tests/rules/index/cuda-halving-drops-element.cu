// RUN: %check-rule cuda-halving-drops-element %s
#define FOLD(s, half) s[threadIdx.x] += s[threadIdx.x + (half)]

template <int Copy> __global__ void sum(float *data) {
  extern __shared__ float partial[];
  partial[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half]; // finds // note: thread 2 writes partial[2]
      // says: this step halves 3 values to 1, so partial[2] never reaches the result
      // remedy: round the half up, to 2, or start from a power of two
    __syncthreads();
  }
  if (threadIdx.x == 0)
    data[0] = partial[0];
}
void fixedBlock(float *d) { sum<0><<<1, 96, 96 * sizeof(float)>>>(d); }

struct Tree {
  float *s;
  __device__ float total() const {
    for (unsigned half = blockDim.x >> 1; half; half >>= 1) {
      if (threadIdx.x < half)
        FOLD(s, half); // finds: with n = 3, this step halves
      __syncthreads();
    }
    return s[0];
  }
};
__global__ void throughMember(const float *in, float *out) {
  __shared__ float s[1024];
  s[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = Tree{s}.total();
}
void blockFollowsData(const float *in, float *out, int n) { throughMember<<<1, min(n, 1024)>>>(in, out); }

__global__ void plain(float *data) {
  __shared__ float s[1024];
  s[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      FOLD(s, half);
    __syncthreads();
  }
  data[threadIdx.x] = s[0];
}
void powerOfTwo(float *d) { plain<<<1, 128>>>(d); }
void tuningParameter(float *d, int threads) { plain<<<1, threads>>>(d); }
void checked(float *d, int n) {
  if (n & (n - 1))
    return;
  plain<<<1, min(n, 1024)>>>(d);
}

__global__ void takesOddOne(float *data) {
  __shared__ float s[96];
  s[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (int left = blockDim.x; left > 1; left /= 2) {
    if (threadIdx.x < left / 2)
      FOLD(s, left / 2);
    if (threadIdx.x == 0 && left % 2)
      s[0] += s[left - 1];
    __syncthreads();
  }
  data[threadIdx.x] = s[0];
}
void oddHandled(float *d) { takesOddOne<<<1, 96>>>(d); }
