#ifndef CUDA_LINT_CHECKS_IR_TYPEREF_H
#define CUDA_LINT_CHECKS_IR_TYPEREF_H

#include "checks/ir/Module.h"

namespace cudalint::ir {

/// A type with its module, or none. Equal types of two modules compare equal.
class TypeRef {
public:
  constexpr TypeRef() = default;
  TypeRef(const Module &M, TypeId Id) : In(&M), Id(Id) {}

  explicit operator bool() const { return bool(Id); }
  const Type *operator->() const { return &(*In)[Id]; }
  bool operator==(const TypeRef &Other) const { return key() == Other.key(); }

  const Module &module() const { return *In; }
  TypeId id() const { return Id; }
  uint64_t key() const { return Id ? (*this)->Key : 0; }
  std::string name() const { return nameOf(*In, Id); }
  /// In bytes; 0 if there is no fixed size.
  int64_t size() const { return Id ? (*this)->Size : 0; }

  bool is(TypeKind Kind) const { return Id && (*this)->Kind == Kind; }
  bool isPointer() const { return is(TypeKind::Pointer); }
  bool isReference() const { return Id && (*this)->IsReference; }
  bool isInteger() const { return Id && (*this)->isInteger(); }
  bool isFloat() const { return is(TypeKind::Float); }
  bool isChar() const { return is(TypeKind::Integer) && size() == 1; }
  bool isArray() const { return is(TypeKind::Array); }
  bool isRecord() const { return is(TypeKind::Record); }
  bool isAggregate() const { return isArray() || isRecord(); }
  bool isScalar() const { return isInteger() || isFloat() || isPointer(); }

  /// What a pointer points to, or an array holds. None for other types.
  TypeRef pointee() const {
    return Id ? TypeRef(*In, (*this)->Element) : TypeRef();
  }
  /// The type without its array bounds. None for void.
  TypeRef element() const {
    return isArray()            ? pointee().element()
           : is(TypeKind::Void) ? TypeRef()
                                : *this;
  }
  TypeRef of(const Field &Part) const { return {*In, Part.Type}; }
  /// None unless the template has a type there.
  TypeRef argument(size_t Index) const {
    return Id && Index < (*this)->Arguments.size()
               ? TypeRef(*In, (*this)->Arguments[Index].Type)
               : TypeRef();
  }
  const Field *field(llvm::StringRef Name) const {
    if (Id)
      for (const Field &Each : (*this)->Fields)
        if (Each.Name == Name)
          return &Each;
    return nullptr;
  }

private:
  const Module *In = nullptr;
  TypeId Id;
};

} // namespace cudalint::ir

#endif
