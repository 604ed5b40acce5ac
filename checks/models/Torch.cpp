// The classes and functions of PyTorch that the executor knows by name.

#include "checks/models/Torch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudalint::api {

using llvm::StringRef;

static bool isTorchScope(StringRef Scope) {
  return llvm::is_contained({"at", "c10", "torch", "caffe2"},
                            Scope.split("::").first);
}

bool isTorchEnum(ir::TypeRef Type, StringRef Name) {
  return Type && Type->IsEnum && isTorchScope(Type->Scope) &&
         (Name.empty() || Type->Name == Name);
}

TorchClass torchClassOf(ir::TypeRef Type) {
  if (Type.isPointer())
    Type = Type.pointee();
  if (!Type.isRecord() || !Type->IsSystem)
    return TorchClass::None;
  const ir::TypeRef Held = Type.argument(0);
  if (Type->Name == "optional" &&
      (isTorchEnum(Held) ||
       (Held.isRecord() && torchClassOf(Held) != TorchClass::None)))
    return TorchClass::Optional;
  if (!isTorchScope(Type->Scope))
    return TorchClass::None;
  if (StringRef(Type->Name).ends_with("ArrayRef"))
    return Held.is(ir::TypeKind::Integer) && Held.size() == sizeof(int64_t) &&
                   Type.size() == 2 * sizeof(int64_t)
               ? TorchClass::Sizes
               : TorchClass::None;
  return llvm::StringSwitch<TorchClass>(Type->Name)
      .Cases({"Tensor", "TensorBase"}, TorchClass::Tensor)
      .Case("TensorOptions", TorchClass::Options)
      .Case("TypeMeta", TorchClass::Dtype)
      .Case("DeprecatedTypeProperties", TorchClass::Properties)
      .Case("Device", TorchClass::Device)
      .Cases({"CUDAStream", "Stream"}, StringRef(Type->Scope).contains("stable")
                                           ? TorchClass::None
                                           : TorchClass::Stream)
      .Case("CUDAEvent", TorchClass::Event)
      .EndsWith("StreamGuard", TorchClass::StreamGuard)
      .EndsWith("CUDAGuard", TorchClass::Guard)
      .EndsWith("DeviceGuard", TorchClass::Guard)
      .EndsWith("TensorAccessor", TorchClass::Accessor)
      .EndsWith("TensorAccessorBase", TorchClass::Accessor)
      .Default(TorchClass::None);
}

static TorchOperation rowOf(TorchClass Of, StringRef Name) {
  static constexpr struct {
    TorchClass Of;
    TorchOperation Does;
    StringRef Names;
  } Rows[] = {
#define TORCH(Class, Does, Names)                                              \
  {TorchClass::Class, TorchOperation::Does, Names},
#include "checks/models/tables/Torch.def"
#undef TORCH
  };
  for (const auto &Each : Rows)
    if (Each.Of == Of && llvm::is_contained(llvm::split(Each.Names, ' '), Name))
      return Each.Does;
  return TorchOperation::Other;
}

TorchCall torchCallOf(link::FunctionRef System) {
  const StringRef Name = System->Is.Name;
  const ir::TypeRef Owner(*System.In, System->Owner);
  const TorchClass Of =
      torchClassOf(Owner || System->ParameterCount == 0
                       ? Owner
                       : ir::TypeRef(*System.In, System->Locals.front().Type));
  // The dispatch macros have a helper in ::detail.
  if (!isTorchScope(System->Is.Scope) && !Name.starts_with("aoti_torch_") &&
      System->Is.qualifiedName() != "detail::scalar_type" &&
      !(Owner && Of == TorchClass::Optional))
    return {};
  if (Owner &&
      (Of == TorchClass::None || System->Kind == ir::FunctionKind::Free))
    return {TorchClass::None, TorchOperation::Other};
  if (System->Kind == ir::FunctionKind::Constructor)
    return {Of, TorchOperation::Construct};
  if (System->Kind == ir::FunctionKind::Destructor)
    return {Of, TorchOperation::Destroy};
  if (Name == "operator=")
    return {Of, TorchOperation::Assign};
  if (Owner && (Name == "operator" || Name.starts_with("operator ")))
    return {Of, TorchOperation::Convert};
  return {Of, rowOf(Of, Name)};
}

bool isTorchArithmetic(link::FunctionRef System) {
  const ir::TypeRef Owner(*System.In, System->Owner);
  return isTorchScope(System->Is.Scope) &&
         (StringRef(System->Is.Name).starts_with("operator") ||
          StringRef(System->Is.Scope).ends_with("compat") ||
          (Owner && (dtypeOf(Owner) || Owner->Name == "complex" ||
                     StringRef(Owner->Name).starts_with("Float8"))));
}

AccessorLayout accessorLayoutOf(ir::TypeRef Record) {
  // The other template arguments differ between PyTorch's versions.
  const auto &All = Record->Arguments;
  const auto Rank = llvm::find_if(
      All, [](const ir::TemplateArgument &Each) { return Each.IsValue; });
  if (Rank == All.end() || Rank == All.begin())
    return {};
  return {Record.argument(Rank - All.begin() - 1),
          Record.argument(All.size() - 1), Rank->Value,
          StringRef(Record->Name).contains("Packed")};
}

llvm::ArrayRef<Dtype> dtypes() {
  static constexpr Dtype All[] = {
      {0, "uint8", 1, false},  {1, "int8", 1, false},
      {2, "int16", 2, false},  {3, "int32", 4, false},
      {4, "int64", 8, false},  {5, "float16", 2, true},
      {6, "float32", 4, true}, {7, "float64", 8, true},
      {11, "bool", 1, false},  {15, "bfloat16", 2, true}};
  return All;
}

const Dtype *dtypeOf(ir::TypeRef Scalar) {
  if (!Scalar || Scalar->IsEnum)
    return nullptr;
  const std::string Bits = std::to_string(Scalar.size() * CHAR_BIT);
  const std::string Name =
      Scalar.is(ir::TypeKind::Bool) ? "bool"
      : Scalar.isInteger()          ? (Scalar->IsSigned ? "int" : "uint") + Bits
      : Scalar.isFloat() && Scalar.size() > 2 ? "float" + Bits
      : !Scalar.isRecord() || !Scalar->IsSystem
          ? ""
          : llvm::StringSwitch<const char *>(Scalar->Name)
                .Cases({"Half", "__half"}, "float16")
                .Cases({"BFloat16", "__nv_bfloat16"}, "bfloat16")
                .Default("");
  const Dtype *Found = llvm::find_if(
      dtypes(), [&](const Dtype &Each) { return Each.Name == Name; });
  return Found == dtypes().end() ? nullptr : Found;
}

} // namespace cudalint::api
