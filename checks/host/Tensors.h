#ifndef CUDA_LINT_CHECKS_HOST_TENSORS_H
#define CUDA_LINT_CHECKS_HOST_TENSORS_H

#include "checks/host/Work.h"
#include "checks/models/Torch.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace cudalint::host {

/// A device and a dtype, as PyTorch numbers them. Null for what is not set.
struct Placement {
  const Term *Device = nullptr, *Index = nullptr, *Dtype = nullptr;
  /// No option asks for pinned memory or for another layout.
  bool IsPlain = true;
};

/// The sizes of a tensor. Each is made when it is first asked for.
struct TensorShape {
  /// The root's parameter whose inputs they are. If none, they are unknown.
  Declaration Argument;
  const Term *Rank = nullptr, *Count = nullptr;
  /// By axis, which counts from the end if it is negative.
  std::map<int64_t, const Term *> Sizes;
  /// Code that is not followed may reject some of them.
  bool MayBeChecked = false;
};

/// The memory that a tensor and its views share.
struct TensorStorage {
  Object *Data = nullptr;
  /// Holds the number of tensors that keep it, while that is known.
  const Object *Owners = nullptr;
  Placement Lies;
  /// Null if its length is not known.
  const Term *Elements = nullptr;
  /// Of the type that its address was last asked for with, if any.
  std::optional<int64_t> ElementSize;
  /// The root's parameter that it is.
  Declaration Argument;
  /// For the result of contiguous() and its kin, which is the original itself
  /// unless Copied holds.
  TensorStorage *Original = nullptr;
  const Term *Copied = nullptr;
  /// The stream whose later allocations may get its block.
  Queue Stream;
  /// On some path, the code has asked for its strides or its contiguity; has
  /// tested its address; has called record_stream.
  bool LayoutAsked = false, AddressAsked = false, RecordsStream = false;
};

struct Tensor {
  TensorStorage *Storage = nullptr;
  TensorShape *Shape = nullptr;
  const Term *Contiguous = nullptr, *Defined = nullptr;
  /// In bytes, from the start of Data.
  const Term *Offset = nullptr;
  std::map<int64_t, const Term *> Strides;
  /// What a variable that holds the tensor points to.
  const Object *Handle = nullptr;
};

/// What one execution knows of PyTorch.
struct TorchState {
  std::deque<TensorShape> Shapes;
  std::deque<TensorStorage> Storages;
  std::deque<Tensor> Tensors;
  /// By the term of a handle, or of a choice between handles.
  llvm::DenseMap<const Term *, Tensor *> ByHandle;
  llvm::DenseMap<const Object *, TensorStorage *> ByData;
  /// By the array that sizes() has given.
  llvm::DenseMap<const Object *, TensorShape *> BySizes;
  /// What numel() has given for an argument.
  llvm::DenseSet<const Term *> Counts;

  /// The root, if Python calls it.
  FunctionRef Operator;
  /// The first argument whose sizes it has asked for.
  const TensorShape *Leading = nullptr;
  /// The device that was current when it was called.
  const Term *FirstDevice = nullptr;
  /// Holds the current stream.
  const Object *Thread = nullptr;
  /// What each guard puts back, by its address.
  llvm::DenseMap<const Term *, std::pair<DeviceChoice, Value>> Guards;

  TensorStorage *storageOf(const Value &Pointer) const {
    return ByData.lookup(Pointer.target());
  }
};

/// Something that PyTorch does with a tensor's memory.
struct TensorEvent {
  enum Kind {
    /// By an operator of PyTorch's own, on the current stream.
    Read,
    Overwritten,
    Updated,
    /// The code asks for its address as a pointer to AsType.
    Pointer,
    /// Its last tensor has ended.
    Freed,
    /// The root gives it to its caller.
    Returned
  } Is;
  const TensorStorage &Of;
  Queue Current;
  Expression Written;
  TypeRef AsType;
};

} // namespace cudalint::host

#endif
