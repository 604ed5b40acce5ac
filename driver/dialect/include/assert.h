// An assertion says which inputs the code is meant for, also under NDEBUG.
#include_next <assert.h>

#if defined(NDEBUG) && !defined(__CUDA_LINT_EMPTY_ASSERT)
#undef assert
#define assert(...) ((__VA_ARGS__) ? (void)0 : __builtin_unreachable())
#endif
