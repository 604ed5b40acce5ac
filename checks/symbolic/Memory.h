#ifndef CUDA_LINT_CHECKS_SYMBOLIC_MEMORY_H
#define CUDA_LINT_CHECKS_SYMBOLIC_MEMORY_H

#include "checks/symbolic/Contents.h"
#include "checks/symbolic/SharedArray.h"
#include "checks/symbolic/Solver.h"
#include <map>

namespace cudalint::symbolic {

/// What one path knows of an object.
struct Storage {
  Contents Bytes;
  /// Code or pointers that are not followed may refer to it.
  bool Escaped = false;
  /// These bytes may be written through such a pointer, so they are unknown.
  std::optional<Region> Aliased;

  bool isAliased(const Region &Where) const {
    return Aliased && !Aliased->isApartFrom(Where);
  }
  void alias(const Region &More) {
    Aliased = Aliased ? Region::between(std::min(Aliased->Low, More.Low),
                                        std::max(Aliased->High, More.High))
                      : More;
  }
};

/// The locals of one call whose addresses are not taken, by index.
using Variables = SharedArray<Value, 4>;

/// A path and its values. Copies are cheap.
struct Store {
  /// Null if nothing gets here.
  const Path *Taken = nullptr;
  SharedArray<Storage, 6> Objects;
  Variables Locals;
};

/// A variable or some bytes that hold different values in two stores.
struct Difference {
  /// Null for a variable, whose index is then Offset.
  const Object *In = nullptr;
  int64_t Offset = 0, Size = 0;
  Value Before, After;

  bool isAt(const Difference &Other) const {
    return In == Other.In && Offset == Other.Offset && Size == Other.Size;
  }
};

/// Why a value is not known, for --why.
struct Doubt {
  Location At;
  std::string Reason;
};

struct Input {
  /// As the code first names it.
  std::string Name;
  Location At;
  /// Code that is not followed may reject some of its values.
  bool MayBeChecked = false;
  /// If not, it may take many values, but a witness leaves it unknown.
  bool IsChosen = true;
};

/// The terms, paths and objects of one execution, and access to them on the
/// current path.
class Memory {
public:
  explicit Memory(Store &Current) : Branches(Make), Current(Current) {}
  Memory(const Memory &) = delete;

  mutable Terms Make;
  Paths Branches;
  /// The instruction at hand, and the innermost call.
  Location At;
  const CallSite *Stack = nullptr;
  /// Each thread has a value of its own for what is not known.
  bool OnDevice = false;
  /// The execution leaves a trace, whose searches judge paths thread by thread.
  bool IsTrace = false;
  /// Filled if not null, by leaf.
  std::map<const Term *, Doubt> *Doubts = nullptr;

  /// By leaf.
  llvm::DenseMap<const Term *, Input> Inputs;

  Place here() const { return {At, Stack}; }
  template <typename T> const T *keep(const T &Item) {
    return new (Kept) T(Item);
  }

  // Values.cpp
  Value number(Number Constant) { return Make.constant(Constant); }
  Value pointer(const Object &To) { return Make.base(To); }
  /// The value with a provenance that Change has altered.
  template <typename Changer> Value with(const Value &Old, Changer Change) {
    auto *New = new (Kept) Provenance(*Old.From);
    Change(*New);
    return {Old.Is, New};
  }
  Value madeHere(const Value &Bare);
  /// A pointer moved by so many bytes.
  Value plus(const Value &Address, const Term *Bytes);
  Value plus(const Value &Address, int64_t Bytes) {
    return plus(Address, Make.constant(Bytes));
  }
  Value member(const Value &Record, TypeRef Type, const ir::Field &Part);
  /// Something that the analysis has lost track of; that a user of the program
  /// is free to choose; that code out of sight has chosen.
  const Term *lost(const llvm::Twine &Reason);
  const Term *input(const llvm::Twine &Reason, unsigned Depends = 0);
  const Term *unseen(const llvm::Twine &Reason) {
    return input(Reason, OnUnseen);
  }
  /// Reads bytes of no known meaning as a value of a type. A pointer from
  /// elsewhere gets an object, which lies in Lies.
  Value typed(Value Bytes, TypeRef Type, Space Lies = Space::Unknown);
  Value asPointer(const Value &Bytes, Space Lies = Space::Unknown);
  const Term *fit(const Term *Number, TypeRef Type);
  std::optional<bool> decide(const Term *Condition,
                             const Term *Given = nullptr) const;
  /// Drops the arms of a choice that this path rules out.
  Value narrow(Value Whole) const;
  /// Makes a choice of pointers usable: it becomes the only object among them,
  /// or else one that stands for them all.
  Value resolve(const Value &Pointer);
  Value choose(const Term *Guard, const Value &Then, const Value &Else);

  // Memory.cpp
  /// An object that holds Fill everywhere: zero, undefined or a kind of
  /// unknown.
  Object &create(Object::Storage Is, Space In, const Value &Fill);
  /// An object that has been there all along.
  Object &discover(Space In = Space::Unknown, const Term *Fill = nullptr);
  /// Begins the life of a variable anew, or ends it.
  void renew(const Object &Which, const Value &Fill);
  void destroy(const Object &Which) { Current.Objects.erase(Which.Id); }
  /// Makes what a discovered object holds now its contents on every path.
  void settle(const Object &Which);
  const std::deque<Object> &objects() const { return Objects; }
  bool exists(const Object &Which) const {
    return !Which.Fresh || Current.Objects.find(Which.Id);
  }
  const Storage &storage(const Object &Of) const {
    return storage(Current, Of);
  }
  Storage &change(const Object &Of);

  Value read(const Value &Address, int64_t Size, int64_t Offset = 0) const;
  /// Like read, but an unknown that may be one of the object's pointers casts
  /// doubt on what those point to.
  Value load(const Value &Address, int64_t Size);
  Value load(const Value &Address, TypeRef Type) {
    return typed(load(Address, Type.size()), Type);
  }
  /// One term that all of the bytes flow into.
  const Term *gather(const Value &Address, int64_t Size);
  void store(const Value &Address, int64_t Size, const Value &Stored);
  void fill(const Value &Address, int64_t Size, const Value &With);
  void copy(const Value &To, const Value &From, int64_t Size,
            const Place *Upload = nullptr);

  /// The values stored in the bytes that a pointer may reach.
  llvm::SmallVector<Value, 4> valuesAt(const Value &Address) const;
  /// Visits the pointer and all that can be reached through it, once an object.
  void forEachReachable(const Value &From,
                        llvm::function_ref<void(const Value &)> Visit) const;
  /// Hands a value to code that is not followed, which may write through it.
  void escape(const Value &Given, bool MayWrite = true);
  /// A pointer goes where it is not followed: it may be kept, or also used.
  void markEscaped(const Value &Pointer);
  void loseSightOf(const Value &Pointer);

  // Join.cpp
  /// Joins another path into the current one, and gives the condition under
  /// which the current one was taken.
  const Term *join(const Store &Other);
  /// What a whole round of a loop writes at its counter, earlier rounds have
  /// written too.
  void takeIndexedWrites(const Store &Other);
  /// The scalars that the current store has changed, apart from objects made
  /// since.
  void forEachChange(const Store &Earlier,
                     llvm::function_ref<void(const Difference &)> Visit);

private:
  const Storage &storage(const Store &In, const Object &Of) const;
  Value read(const Storage &From, const Region &Where) const;
  const Term *explained(const Term *Leaf, const llvm::Twine &Reason) const;
  const Term *derived(const Cell &From, const Region &Where, bool IsLost) const;
  void write(const Object &Into, Cell Written);
  void joinObject(const Object &Which, const Storage &Other, const Term *Guard);

  Store &Current;
  llvm::BumpPtrAllocator Kept;
  std::deque<Object> Objects;
  /// Discovered objects on the paths that have not changed them.
  llvm::DenseMap<unsigned, std::unique_ptr<Storage>> Initial;
  /// By the fingerprint of a pointer from elsewhere, and by a choice's term.
  llvm::DenseMap<uint64_t, const Object *> ForeignObjects;
  llvm::DenseMap<const Term *, const Object *> StandIns;
  mutable Decisions Decided;
  const Storage Absent{};
  uint64_t Stamps = 0;
};

} // namespace cudalint::symbolic

#endif
