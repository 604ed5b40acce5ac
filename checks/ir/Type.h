#ifndef CUDA_LINT_CHECKS_IR_TYPE_H
#define CUDA_LINT_CHECKS_IR_TYPE_H

#include "checks/ir/Id.h"
#include <string>
#include <vector>

namespace cudalint::ir {

struct Module;

/// Enumerations and pointers to data members are integers. References and
/// pointers to member functions are pointers. Vectors and complex numbers are
/// opaque: they can be loaded, stored and passed, and no more.
enum class TypeKind : uint8_t {
  Void,
  Bool,
  Integer,
  Float,
  Pointer,
  Array,
  Record,
  Function,
  Opaque,
  Last = Opaque
};

/// The offset of a virtual base holds only in a complete object of the record.
enum class FieldKind : uint8_t {
  Member,
  Base,
  VirtualBase,
  Last = VirtualBase
};

struct Field {
  FieldKind Kind = FieldKind::Member;
  std::string Name;
  TypeId Type;
  uint64_t Offset = 0;
  /// For a bit-field: its first bit in the byte at Offset, and its width.
  uint32_t FirstBit = 0, Bits = 0;
};

/// Packs are flattened. Neither is set for a template or an address.
struct TemplateArgument {
  TypeId Type;
  /// Set for an integer of that type.
  bool IsValue = false;
  int64_t Value = 0;
};

struct Type {
  TypeKind Kind = TypeKind::Void;
  /// The same for the same type in any module.
  uint64_t Key = 0;
  /// As in "vector" and "std": no template arguments, no inline namespaces.
  std::string Name, Scope;
  /// In bytes. Both are 0 if the type is incomplete or of variable length.
  uint64_t Size = 0, Alignment = 0;
  /// Of a pointer or an array.
  TypeId Element;
  uint64_t Count = 0;
  bool IsSigned = false, IsEnum = false;
  bool IsReference = false, PointsToConst = false;
  bool IsUnion = false, IsClosure = false, IsSystem = false;
  bool NeedsDestruction = false;
  std::vector<TemplateArgument> Arguments;
  /// A system class lists only its public parts and those that the code names.
  std::vector<Field> Fields;

  /// The keys of the methods that may change an object of a class of the
  /// user's, and that this file does not define.
  std::vector<std::string> ForeignMethods;

  /// These two are set where code outside the module's functions needs them:
  /// for a class that is thrown, static, or an argument of a system template.
  FunctionId Destructor;
  /// Constructors, call operators, and an allocator's two functions.
  std::vector<FunctionId> Methods;

  /// Aggregates live in memory. They are never the value of an instruction.
  bool isAggregate() const {
    return Kind == TypeKind::Record || Kind == TypeKind::Array;
  }
  bool isInteger() const {
    return Kind == TypeKind::Integer || Kind == TypeKind::Bool;
  }
};

/// As in "const std::vector<float, std::allocator<float>> &". Arguments that
/// are nested deeply are left out.
std::string nameOf(const Module &M, TypeId Id);
std::string nameOf(const Module &M, const std::vector<TemplateArgument> &List);

/// Whether a class is, or has among its bases, the one with this key.
bool derivesFrom(const Module &M, TypeId Class, uint64_t BaseKey);

} // namespace cudalint::ir

#endif
