// Moved to nvtx3/ in CUDA 12.9.
#if __has_include_next(<nvToolsExtCuda.h>)
#include_next <nvToolsExtCuda.h>
#else
#include <nvtx3/nvToolsExtCuda.h>
#endif
