// RUN: %check-rule cuda-host-function-on-device %s

#include <new>

using Function = int (*)(int);
__host__ __device__ int twice(int Value) { return 2 * Value; }
__device__ Function OnDevice = twice;

struct Job {
  int Input;
  Function Work;
};
struct Shape {
  __host__ __device__ virtual int sides() const { return 0; }
};

__global__ void apply(Function Work, int *Out) { *Out = Work(1); } // note: calls it
__global__ void perform(Job Given, int *Out) { *Out = Given.Work(Given.Input); }
__global__ void ignore(Function Work, int *Out) { *Out = Work != nullptr; }
__global__ void ask(const Shape *Any, int *Out) { *Out = Any->sides(); } // note: virtual call
__global__ void build(Shape *At) { new (At) Shape; }

void pointers(int *Out) {
  apply<<<1, 1>>>(twice, Out); // finds: address of 'twice'
  const Job Given{1, twice};
  perform<<<1, 1>>>(Given, Out); // finds
  ignore<<<1, 1>>>(twice, Out);
  Function Fetched;
  cudaMemcpyFromSymbol(&Fetched, OnDevice, sizeof(Fetched));
  apply<<<1, 1>>>(Fetched, Out);
}

void objects(int *Out) {
  Shape OnHost, *Copied, *Built;
  cudaMalloc(&Copied, sizeof(Shape));
  cudaMemcpy(Copied, &OnHost, sizeof(Shape), cudaMemcpyHostToDevice);
  ask<<<1, 1>>>(Copied, Out); // finds: built in host code
  cudaMalloc(&Built, sizeof(Shape));
  build<<<1, 1>>>(Built);
  ask<<<1, 1>>>(Built, Out);
}
