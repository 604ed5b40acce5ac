#ifndef CUDA_LINT_CHECKS_MODELS_TORCH_H
#define CUDA_LINT_CHECKS_MODELS_TORCH_H

#include "checks/ir/TypeRef.h"
#include "checks/link/ObjectFile.h"

namespace cudalint::api {

enum class TorchClass : uint8_t {
  None,
  Tensor,
  Options,
  Device,
  /// caffe2::TypeMeta.
  Dtype,
  /// What the deprecated Tensor::type() gives.
  Properties,
  /// IntArrayRef.
  Sizes,
  /// A std::optional of one of these, or of one of PyTorch's enumerations.
  Optional,
  Stream,
  Event,
  Guard,
  StreamGuard,
  Accessor,
};

/// What a function of PyTorch's does. The class that it is of says to what.
enum class TorchOperation : uint8_t {
  /// It is not PyTorch's.
  None,
  /// It has no row.
  Other,
  Construct,
  Destroy,
  Assign,
  /// A conversion operator.
  Convert,

  Rank,
  Size,
  Sizes,
  Stride,
  Count,
  Bytes,
  ElementSize,
  FitsInt,
  Defined,
  IsContiguous,
  AsksLayout,
  /// It changes and keeps nothing, and its result is not followed.
  Asks,
  Data,
  Accessor,
  RecordStream,
  Item,

  Empty,
  Filled,
  Contiguous,
  Clone,
  To,
  ToCpu,
  ToGpu,
  Alias,
  View,
  Reshape,
  Permute,
  Slice,
  /// Reads its tensors, and gives a new one.
  Computes,
  Overwrites,
  Updates,

  /// Gives the device, the dtype or both, with those of later arguments.
  Placement,
  OnGpu,
  OnCpu,
  DeviceIndex,
  Equal,
  Unequal,
  RoundsUp,

  CurrentStream,
  PoolStream,
  CurrentDevice,
  SelectsDevice,
  SelectsStream,
  SyncsDevice,
  Records,
  Blocks,
  Waits,
};

struct TorchCall {
  TorchClass Of = TorchClass::None;
  TorchOperation Does = TorchOperation::None;

  explicit operator bool() const { return Does != TorchOperation::None; }
};

TorchCall torchCallOf(link::FunctionRef System);
/// The class of a record, or of what a pointer or reference leads to.
TorchClass torchClassOf(ir::TypeRef Type);
bool isTorchEnum(ir::TypeRef Type, llvm::StringRef Name = "");
/// Arithmetic on c10::Half and its kin.
bool isTorchArithmetic(link::FunctionRef System);

/// An accessor holds its data's address, and then its sizes and its strides:
/// in arrays if it is packed, and else their addresses.
struct AccessorLayout {
  ir::TypeRef Element, Index;
  int64_t Rank = 0;
  bool IsPacked = false;
};
AccessorLayout accessorLayoutOf(ir::TypeRef Record);

/// The values of c10::DeviceType.
enum TorchDevice { TorchCpu = 0, TorchCuda = 1 };

/// A value of c10::ScalarType.
struct Dtype {
  int64_t Code;
  llvm::StringRef Name;
  int64_t Size;
  bool IsFloating;
};
llvm::ArrayRef<Dtype> dtypes();
/// Null for a type that is none of those.
const Dtype *dtypeOf(ir::TypeRef Scalar);

} // namespace cudalint::api

#endif
