#ifndef CUDA_LINT_CHECKS_HOST_FACTS_H
#define CUDA_LINT_CHECKS_HOST_FACTS_H

#include "checks/host/Work.h"
#include "checks/models/Hardware.h"

namespace cudalint::host {

struct Argument {
  /// For a launch through an array of arguments, that array.
  Expression Written;
  /// For a reference or a struct, its address.
  Value Is;
  /// The parameter's, or the operand's if there is no parameter.
  TypeRef Type;
};

struct Operand : Argument {
  api::Role As = api::Role::Other;
};

/// The values of cudaMemcpyKind.
enum Direction { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice };

/// A call of a function in the API table, before it takes effect.
struct Call {
  const api::Function &Is;
  Location At;
  /// The arguments in order, then the fields of the structs among them.
  llvm::SmallVector<Operand, 8> Operands;
  unsigned Arity = 0;
  /// The stream given, the handle's, or the default one.
  Queue Stream;
  bool FromDevice = false;

  /// The first operand with the role, or null.
  const Operand *operator[](api::Role Wanted) const {
    const Operand *Found = llvm::find_if(
        Operands, [&](const Operand &Each) { return Each.As == Wanted; });
    return Found == Operands.end() ? nullptr : Found;
  }
  Value valueOf(api::Role Wanted) const {
    const Operand *Found = (*this)[Wanted];
    return Found ? Found->Is : Value();
  }
  bool isCuda() const {
    return Is.From != api::Library::C && Is.From != api::Library::Mpi;
  }
  /// The elements of a message's buffer, as bytes of the type that it has.
  Span spanOf(const Operand &Buffer) const;
  /// The bytes that a flat allocation, copy or fill covers.
  std::optional<Polynomial> bytes() const;
  /// The bytes from the start of a copied or filled operand to its end.
  std::optional<Polynomial> extentOf(api::Role End) const;
};

/// One launch in one calling context.
struct Launch {
  Place At;
  /// None if it is not known which kernel runs.
  FunctionRef Kernel;
  /// Always numbers, if only unknown ones.
  std::array<Value, 3> Grid, Block;
  Value SharedBytes;
  Value Stream;
  /// None for what is not written.
  Expression GridWritten, BlockWritten, SharedWritten, StreamWritten;
  Queue On;
  /// Empty when launch attributes may have made it so.
  std::optional<bool> Cooperative = false;
  /// Empty if that is not known.
  std::optional<Dim> Cluster = Dim{1, 1, 1};
  Location ClusterSet;
  /// It may start while the kernel before it on its stream still runs.
  bool IsProgrammatic = false;
  /// The most dynamic shared memory that any code can have opted in to.
  int64_t SharedOptIn = Unbounded;
  /// A child launch.
  bool FromDevice = false;
  /// One for each parameter, or none if they are not known.
  llvm::SmallVector<Argument, 8> Arguments;
  /// If an array passes them: the pointer that it holds for each.
  llvm::SmallVector<Value, 0> Slots;
};

/// A use of memory, or of a stream, event or handle.
struct Access {
  Agent By = Agent::Host;
  /// A pointer, or for want of one a null or undefined value.
  Value Address;
  std::optional<Polynomial> Size;
  bool Writes = false;
  Expression Written;
  /// Atomic or volatile, and so meant to meet other accesses.
  bool Coordinated = false;
  /// The call that it is an operand of, if any.
  const Call *Through = nullptr;
  api::Role As = api::Role::Other;
  /// The launch whose kernel makes it, unless that kernel is the root.
  const Launch *Under = nullptr;
  /// In a kernel: no condition that all threads may fail guards it.
  bool Certain = true;
  Queue Stream;
  /// The kernel before it on the stream may still be running.
  bool MayOverlap = false;
  /// A write whose result depends on what was there.
  bool Updates = false;

  bool onDevice() const { return By == Agent::Kernel || By == Agent::Library; }
  Span span() const;
};

/// The end of a resource, before it takes effect.
struct Release {
  Value What;
  /// None where a smart pointer does it.
  Expression Written;
  /// The function's name, or "delete" or "delete[]".
  llvm::StringRef By;
  /// Null for a delete.
  const Call *Through = nullptr;
  Place At;
};

/// Two pieces of work, of which the second does not wait for the first: nodes
/// of a graph, or a fork and the end of its capture.
struct Unordered {
  const Operation &Earlier;
  /// Null for the end of a capture.
  const Operation *Later;
};

/// A launch of a graph queues an operation that was recorded before.
struct Replay {
  const Call &Launched;
  const Operation &Recorded;
};

/// A call of one of CUB's device-wide algorithms.
struct StorageUse {
  FunctionRef Algorithm;
  /// The variable that has the size, and its value after the call.
  const Argument &Variable;
  Value Bytes;
  /// It only asks for the size.
  bool IsQuery;
};

/// An integer added to a pointer.
struct Displacement {
  Place At;
  const Value &Base, &Index;
  TypeRef Element;
};

/// A pointer to a device function's variable outlives the call.
struct Departure {
  /// The return, or the store into the caller's memory.
  Place At;
  const Value &Pointer;
};

/// A resource that is not released and that nothing points to any more.
struct Leak {
  const Object &What;
  /// Where the function that lost it made it, or called for it.
  Place At;
  /// The code that lost it has run twice, or anyone may call it again.
  bool Repeats;
};

} // namespace cudalint::host

#endif
