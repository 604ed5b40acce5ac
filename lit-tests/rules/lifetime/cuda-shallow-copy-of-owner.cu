// RUN: %check-rule cuda-shallow-copy-of-owner %s
#include "../Inputs/Host.h"

template <class T> struct Owner {
  T *data = deviceArray<T>(64);
  ~Owner() { cudaFree(data); }
};

void copyConstructed() {
  Owner<float> a;
  Owner<float> b = a; // finds
  // says: this copy makes two objects own 'data'
  // remedy: avoid this copy with a reference or plain pointers, and delete or define the class's copy operations
}

void assignedFromTemporary() {
  Owner<int> a;
  a = Owner<int>(); // finds
  cudaMemset(a.data, 0, 256);
}

__global__ void takesOwner(Owner<float> o) { o.data[threadIdx.x] = 0; }
void kernelArgument(float *h) {
  Owner<float> a;
  takesOwner<<<1, 64>>>(a); // finds
  cudaMemcpy(h, a.data, 256, cudaMemcpyDeviceToHost);
}

static void clear(Owner<double> o) { cudaMemset(o.data, 0, 512); }
void functionArgument() {
  Owner<double> a;
  clear(a); // finds
}

struct Queue {
  cudaStream_t stream = newStream();
  ~Queue() { cudaStreamDestroy(stream); }
};
struct Pipeline { Queue queue; };
void ownerAsMember() {
  Pipeline p;
  Pipeline q = p; // finds
}

// Correct.

static Owner<float> make() { return Owner<float>(); }
static void look(const Owner<float> &o) { cudaMemset(o.data, 0, 256); }
void neverCopied() {
  Owner<float> a = make();
  look(a);
}

struct Deep {
  float *data = deviceArray<float>(64);
  Deep() = default;
  Deep(const Deep &other) { cudaMemcpy(data, other.data, 256, cudaMemcpyDeviceToDevice); }
  ~Deep() { cudaFree(data); }
};

struct Borrowing {
  float *data = deviceArray<float>(64);
  bool owns = true;
  Borrowing() = default;
  Borrowing(const Borrowing &other) : data(other.data), owns(false) {}
  ~Borrowing() {
    if (owns)
      cudaFree(data);
  }
};

struct View { float *data; };

template <class T> void copy(T &original) { T second = original; }
void safeCopies(float *d) {
  Deep deep;
  Borrowing borrowing;
  View view{d};
  copy(deep);
  copy(borrowing);
  copy(view);
}

void originalGivesUp() {
  Owner<float> a;
  Owner<float> b = a;
  a.data = nullptr;
}
