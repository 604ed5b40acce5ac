#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_FACTS_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_FACTS_H

#include "checks/analysis/host/Launch.h"
#include "checks/analysis/host/Memory.h"

namespace cudalint::host {

struct Operand : Argument {
  api::Role As = api::Role::Other;
};

/// The values of cudaMemcpyKind.
enum Direction { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice };

/// A call of a function in the API table, before it takes effect.
struct Call {
  const api::Function &Is;
  const clang::CallExpr *Written;
  /// The arguments in order, then the fields of the structs among them.
  llvm::SmallVector<Operand, 8> Operands;
  /// The stream given, the handle's, or the default one.
  Lane Stream;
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
  bool isCuda() const { return Is.From != api::Library::C; }
  /// The bytes that a flat allocation, copy or fill covers.
  std::optional<Integer> bytes() const;
  /// The bytes from the start of a copied or filled operand to its end.
  std::optional<Integer> extentOf(api::Role End) const;
};

/// A use of memory, or of a stream, event or handle.
struct Access {
  Agent By = Agent::Host;
  /// A Pointer, or for want of one a null or uninitialised value.
  Value Address;
  std::optional<Integer> Size;
  bool Writes = false;
  const clang::Expr *Written = nullptr;
  /// Atomic or volatile, and so meant to meet other accesses.
  bool Coordinated = false;

  /// The call that it is an operand of, if any.
  const Call *Through = nullptr;
  api::Role As = api::Role::Other;
  /// The launch whose kernel makes it, unless that kernel is the root.
  const Launch *Under = nullptr;
  /// In a kernel: no condition that all threads may fail guards it.
  bool Certain = true;
  Lane Stream;

  bool onDevice() const { return By == Agent::Kernel || By == Agent::Library; }
  Span span() const;
};

/// The end of a resource, before it takes effect.
struct Release {
  Value What;
  const clang::Expr *Written = nullptr;
  /// The function's name, or "delete" or "delete[]".
  llvm::StringRef By;
  /// Null for a delete.
  const Call *Through = nullptr;
  Place At;
};

/// An integer added to a pointer.
struct Displacement {
  const clang::Expr *Written;
  const Value &Base, &Index;
  clang::QualType Element;
  int64_t ElementSize;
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
