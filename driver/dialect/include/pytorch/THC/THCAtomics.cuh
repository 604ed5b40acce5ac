// PyTorch's wheels have this header, and conda's packages lack it.
#if __has_include_next(<THC/THCAtomics.cuh>)
#include_next <THC/THCAtomics.cuh>
#else
#include <ATen/cuda/Atomic.cuh>
#endif
