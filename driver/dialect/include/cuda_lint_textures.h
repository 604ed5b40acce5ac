// Texture and surface references, which CUDA 12 removed. Only files that use
// them get this header, since others may have a "texture" of their own.
#ifndef CUDA_LINT_TEXTURES_H
#define CUDA_LINT_TEXTURES_H
#pragma clang system_header

#include "cuda_lint_runtime.h"

#if CUDART_VERSION >= 12000

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
};
struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *,
                            const void *devPtr,
                            const struct cudaChannelFormatDesc *,
                            size_t size CUDA_LINT_DEFAULT(~0u));
cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *,
                              const void *devPtr,
                              const struct cudaChannelFormatDesc *,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const struct textureReference *,
                                   cudaArray_const_t,
                                   const struct cudaChannelFormatDesc *);
cudaError_t
cudaBindTextureToMipmappedArray(const struct textureReference *,
                                cudaMipmappedArray_const_t,
                                const struct cudaChannelFormatDesc *);
cudaError_t cudaUnbindTexture(const struct textureReference *);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                          const struct textureReference *);
cudaError_t cudaGetTextureReference(const struct textureReference **,
                                    const void *symbol);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *,
                                   cudaArray_const_t,
                                   const struct cudaChannelFormatDesc *);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference **,
                                    const void *symbol);
#ifdef __cplusplus
}

template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {
  texture(int normalized = 0, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp);
  texture(int normalized, cudaTextureFilterMode, cudaTextureAddressMode,
          cudaChannelFormatDesc);
};
template <class T, int Shape = 1> struct surface : surfaceReference {
  surface();
  surface(cudaChannelFormatDesc);
};

cudaError_t cudaBindTexture(size_t *offset, const textureReference &,
                            const void *devPtr, size_t size = ~0u);
cudaError_t cudaBindTexture(size_t *offset, const textureReference &,
                            const void *devPtr, const cudaChannelFormatDesc &,
                            size_t size = ~0u);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &,
                              const void *devPtr, size_t width, size_t height,
                              size_t pitch);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &,
                              const void *devPtr, const cudaChannelFormatDesc &,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference &, cudaArray_const_t,
                                   const cudaChannelFormatDesc & = {});
cudaError_t cudaBindTextureToMipmappedArray(const textureReference &,
                                            cudaMipmappedArray_const_t,
                                            const cudaChannelFormatDesc & = {});
cudaError_t cudaUnbindTexture(const textureReference &);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                          const textureReference &);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, cudaArray_const_t,
                                   const cudaChannelFormatDesc & = {});

// A normalised read gives as many floats as the element has channels.
template <class T>
auto __cuda_lint_floats(T t, int, int, int) -> decltype((void)t.w, float4());
template <class T>
auto __cuda_lint_floats(T t, int, int, long) -> decltype((void)t.y, float2());
template <class T>
auto __cuda_lint_floats(T t, int, long, long) -> decltype((void)t.x, float1());
template <class T> float __cuda_lint_floats(T, long, long, long);

#define CUDA_LINT_FETCH(Name, ...)                                             \
  template <class T, int Shape>                                                \
  T Name(texture<T, Shape, cudaReadModeElementType>, __VA_ARGS__);             \
  template <class T, int Shape>                                                \
  decltype(__cuda_lint_floats(T(), 0, 0, 0)) Name(                             \
      texture<T, Shape, cudaReadModeNormalizedFloat>, __VA_ARGS__);
CUDA_LINT_FETCH(tex1Dfetch, int)
CUDA_LINT_FETCH(tex1D, float)
CUDA_LINT_FETCH(tex2D, float, float)
CUDA_LINT_FETCH(tex3D, float, float, float)
CUDA_LINT_FETCH(tex1DLayered, float, int)
CUDA_LINT_FETCH(tex2DLayered, float, float, int)
CUDA_LINT_FETCH(texCubemap, float, float, float)
CUDA_LINT_FETCH(texCubemapLayered, float, float, float, int)
CUDA_LINT_FETCH(tex1DLod, float, float)
CUDA_LINT_FETCH(tex2DLod, float, float, float)
CUDA_LINT_FETCH(tex3DLod, float, float, float, float)
CUDA_LINT_FETCH(tex1DLayeredLod, float, int, float)
CUDA_LINT_FETCH(tex2DLayeredLod, float, float, int, float)
CUDA_LINT_FETCH(texCubemapLod, float, float, float, float)
CUDA_LINT_FETCH(tex1DGrad, float, float, float)
CUDA_LINT_FETCH(tex2DGrad, float, float, float2, float2)
CUDA_LINT_FETCH(tex3DGrad, float, float, float, float4, float4)
#undef CUDA_LINT_FETCH

template <class T>
float4 tex2Dgather(texture<T, 2, cudaReadModeNormalizedFloat>, float, float,
                   int = 0);
#define CUDA_LINT_GATHER(Scalar, Vector)                                       \
  Vector##4 tex2Dgather(texture<Scalar, 2>, float, float, int = 0);            \
  Vector##4 tex2Dgather(texture<Vector##2, 2>, float, float, int = 0);         \
  Vector##4 tex2Dgather(texture<Vector##4, 2>, float, float, int = 0);
CUDA_LINT_GATHER(float, float)
CUDA_LINT_GATHER(int, int)
CUDA_LINT_GATHER(unsigned, uint)
CUDA_LINT_GATHER(short, short)
CUDA_LINT_GATHER(unsigned short, ushort)
CUDA_LINT_GATHER(char, char)
CUDA_LINT_GATHER(unsigned char, uchar)
#undef CUDA_LINT_GATHER

#define CUDA_LINT_ACCESS(Name, ...)                                            \
  template <class T>                                                           \
  T Name##read(const surfaceReference &, __VA_ARGS__,                          \
               cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                \
  template <class T>                                                           \
  void Name##read(T *, const surfaceReference &, __VA_ARGS__,                  \
                  cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);             \
  template <class T>                                                           \
  void Name##write(T, const surfaceReference &, __VA_ARGS__,                   \
                   cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
CUDA_LINT_ACCESS(surf1D, int)
CUDA_LINT_ACCESS(surf2D, int, int)
CUDA_LINT_ACCESS(surf3D, int, int, int)
CUDA_LINT_ACCESS(surf1DLayered, int, int)
CUDA_LINT_ACCESS(surf2DLayered, int, int, int)
CUDA_LINT_ACCESS(surfCubemap, int, int, int)
CUDA_LINT_ACCESS(surfCubemapLayered, int, int, int)
#undef CUDA_LINT_ACCESS

#endif
#endif

#endif
