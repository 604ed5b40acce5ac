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
  apply<<<1, 1>>>(twice, Out); // finds
  // says: the address of 'twice' was taken in host code, so the device cannot call it
  // remedy: copy the address of 'twice' from a __device__ pointer with cudaMemcpyFromSymbol, or pass a functor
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
  ask<<<1, 1>>>(Copied, Out); // finds
  // says: the object behind 'Copied' was built in host code, so the device cannot call its virtual functions
  // remedy: construct the object in a kernel
  cudaMalloc(&Built, sizeof(Shape));
  build<<<1, 1>>>(Built);
  ask<<<1, 1>>>(Built, Out);
}
