// Moved to nvtx3/ in CUDA 12.9.
#if __has_include_next(<nvToolsExtCudaRt.h>)
#include_next <nvToolsExtCudaRt.h>
#else
#include <nvtx3/nvToolsExtCudaRt.h>
#endif
