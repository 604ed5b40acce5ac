#ifndef CUDA_LINT_CHECKS_SYMBOLIC_OBJECT_H
#define CUDA_LINT_CHECKS_SYMBOLIC_OBJECT_H

#include "checks/models/Api.h"
#include "checks/symbolic/Place.h"
#include "checks/symbolic/Term.h"

namespace cudalint::symbolic {

constexpr int64_t PointerSize = 8;
constexpr int64_t Unbounded = INT64_MAX;

enum class Space : uint8_t {
  Unknown,
  /// Pageable host memory.
  Host,
  Pinned,
  Managed,
  Device,
  /// What host code gets when it names a __device__ or __constant__ variable.
  Placeholder,
  Shared,
  /// The stack of a device thread.
  Local,
};

/// The device that is current in a host thread, and why.
struct DeviceChoice {
  /// Caller: the library selects a device for each call, but has not yet.
  enum Cause {
    Unknown,
    ProgramStart,
    ThreadStart,
    Selected,
    Caller
  } By = Unknown;
  const Term *Ordinal = nullptr;
  Place At;
};

/// A variable that held a pointer when it ended.
struct Holder {
  const ir::Local *Variable = nullptr;
  const CallSite *Within = nullptr;
  /// Tells one life of the variable from the next.
  uint64_t Life = 0;
};

/// What no path changes about a variable, an allocation, a function, a stream,
/// an event or a handle. Different objects are apart, except that all arrays in
/// dynamic shared memory coincide.
struct Object {
  enum Storage {
    Variable,
    Temporary,
    /// Made by an API function.
    Acquired,
    New,
    NewArray,
    /// Of a container.
    Elements,
    Code,
    /// Made outside the code that has been run.
    Foreign,
  } Is = Foreign;
  unsigned Id = 0;
  Space In = Space::Unknown;
  Place Created;
  /// Made on one path, as opposed to there before it was first met.
  bool Fresh = true;
  /// The variable; or in a trace, the parameter that points here.
  mutable Declaration Named;
  link::GlobalRef Global;
  FunctionRef Function;
  /// Of a string literal.
  llvm::StringRef Text;
  /// The by-value parameter that this is the storage of.
  mutable Declaration Parameter;

  /// In bytes.
  const Term *Size = nullptr;
  /// Whether sizeof or a type took part in Size.
  bool SizeIsTyped = false;
  /// It is a container's, and may have grown past Size.
  mutable bool Resized = false;
  /// What its address is known to be a multiple of.
  int64_t Alignment = 1;
  bool IsDynamicShared = false;
  /// For the shared memory of another block: its rank in the cluster.
  const Term *Peer = nullptr;
  /// If its address may be null: that address, as a number.
  const Term *Pointer = nullptr;
  mutable const Term *Start = nullptr;

  const api::Function *Allocator = nullptr;
  DeviceChoice Device;
  /// The Flags argument of the allocator.
  std::optional<int64_t> Flags = 0;
  /// For pitched memory, in bytes and rows.
  const Term *Pitch = nullptr, *Width = nullptr, *Height = nullptr;
  /// The by-value parameter in which its allocator stored its address.
  Declaration StoredIn;
  /// For saying where a leak happens.
  mutable Holder LastHolder;
  mutable const CallSite *ReturnedBy = nullptr;

  /// In a trace: where the host allocated it and moved the pointer, and how far
  /// into it the parameter points.
  std::vector<Note> History;
  int64_t Shift = 0;
  /// Counts the writes of any thread, on any path.
  mutable unsigned Version = 0;
  /// On some path, code that is not followed may read and write it.
  mutable bool EverEscaped = false;

  const Term *size() const { return Resized ? nullptr : Size; }
  std::optional<int64_t> bytes() const {
    return size() && Size->isConstant()
               ? std::optional<int64_t>(Size->Bounds.Low)
               : std::nullopt;
  }
  api::Resource resource() const {
    return Allocator ? Allocator->Kind : api::Resource::None;
  }
  bool isLocal() const { return In == Space::Local; }
  bool isShared() const { return In == Space::Shared; }
  bool isStaticShared() const {
    return isShared() && !IsDynamicShared && !Peer;
  }
  /// All threads of a grid see it.
  bool isGlobal() const { return !isLocal() && !isShared(); }
  /// A variable that is declared __device__, __constant__ or __managed__.
  bool isSymbol() const {
    return Global && Global->Space >= ir::MemorySpace::Device &&
           Global->Space <= ir::MemorySpace::Managed;
  }
};

} // namespace cudalint::symbolic

#endif
