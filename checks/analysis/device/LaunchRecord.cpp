#include "checks/analysis/device/LaunchRecord.h"
#include "checks/analysis/device/Limits.h"
#include "checks/analysis/host/Launch.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudalint::device {
namespace {

constexpr size_t MostPassed = 96;

void pass(LaunchRecord &Record, const host::Launch &Made, PassedValue Slot,
          const host::Value &Is, QualType Type) {
  const ASTContext &AST = Made.Kernel->getASTContext();
  if (Type->isIncompleteType() || Type->isReferenceType() ||
      Record.Passed.size() >= MostPassed)
    return;
  if (const CXXRecordDecl *Struct = Type->getAsCXXRecordDecl()) {
    if (Struct->isInvalidDecl() || Struct->isUnion() || !Is.Target)
      return;
    for (const FieldDecl *Field : Struct->fields()) {
      const QualType Inner = Field->getType();
      const int64_t Offset = AST.getFieldOffset(Field) / AST.getCharWidth();
      PassedValue Part = Slot;
      Part.Offset += Offset;
      Part.Name = Field;
      if (Inner->isRecordType())
        pass(Record, Made, Part, Is.plus(Offset), Inner);
      else if (Inner->isScalarType() && !Field->isBitField())
        pass(Record, Made, Part, Made.Load(Is.plus(Offset), Inner), Inner);
    }
    return;
  }

  Slot.Size = AST.getTypeSizeInChars(Type).getQuantity();
  Slot.Amount = Is.Amount;
  Slot.Origin = Is.Origin;
  if (Is.Is == host::Value::Function && !Is.TakenOnDevice && !Made.FromDevice) {
    Slot.Kind = PassedValue::HostFunction;
    Slot.Function = Is.Code;
  } else if (Is.Is == host::Value::Pointer && Type->isPointerType()) {
    const host::Object &Buffer = *Is.Target;
    Slot.Kind = PassedValue::Pointer;
    Slot.Buffer = Buffer.Id;
    Slot.MayBeNull = Is.Second.constant() != 1;
    Slot.HostBuilt = Made.HostBuiltAt(Is);
    Slot.Allocated = Buffer.Made.Loc;
    if (Buffer.Is == host::Object::Acquired && Slot.Allocated.isValid()) {
      Slot.BufferIsAligned = !Made.FromDevice;
      if (const std::optional<Integer> Left = Made.BytesLeft(Is))
        Slot.BufferSize = *Left + Is.Amount;
    }
  } else if (!Is.isNull() &&
             !(Is.isNumber() && Type->isIntegralOrEnumerationType())) {
    return;
  }
  Record.Passed.push_back(std::move(Slot));
}

/// A switch over block sizes, or a test for a single block, fixes an extent.
Integer pinned(const host::Launch &Made, const Integer &Extent) {
  for (int64_t Size = 1; Size <= MaxBlockSize && !Extent.constant(); Size *= 2)
    if (Made.Holds(Integer::isZero(Extent - Size)) == true)
      return Size;
  return Extent;
}

void collectInputs(const Integer &Sum, SmallVectorImpl<const Atom *> &Found,
                   unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  for (const Integer::Term &Each : Sum.terms())
    for (const auto &Part : Each.Atoms) {
      if (Part->Is != Atom::Unknown && Depth < MaxDepth) {
        collectInputs(Part->Left, Found, Depth + 1);
        collectInputs(Part->Right, Found, Depth + 1);
      } else if (llvm::none_of(Found,
                               [&](auto *A) { return A->Id == Part->Id; })) {
        Found.push_back(Part.get());
      }
    }
}

std::optional<std::string> extents(const std::array<Integer, 3> &Along) {
  SmallVector<int64_t, 3> Known;
  for (const Integer &Each : Along) {
    if (!Each.constant())
      return std::nullopt;
    Known.push_back(*Each.constant());
  }
  while (Known.size() > 1 && Known.back() == 1)
    Known.pop_back();
  return llvm::formatv("{0:$[ x ]}", llvm::iterator_range(Known));
}

} // namespace

std::optional<int64_t> launchBound(const FunctionDecl &Kernel) {
  const auto *Bounds = Kernel.getAttr<CUDALaunchBoundsAttr>();
  if (!Bounds || Bounds->getMaxThreads()->isValueDependent())
    return std::nullopt;
  const auto Most =
      Bounds->getMaxThreads()->getIntegerConstantExpr(Kernel.getASTContext());
  if (!Most || *Most < 1 || *Most > MaxBlockSize)
    return std::nullopt;
  return Most->getExtValue();
}

std::vector<Note> callersOf(const host::Launch &Made) {
  std::vector<Note> Notes;
  for (const host::CallSite *Each = Made.At.Within; Each; Each = Each->Caller)
    if (Each->Loc.isValid() && Each->Callee)
      Notes.push_back({Each->Loc, "'" + Each->Callee->getNameAsString() +
                                      "' is called here"});
  return Notes;
}

LaunchRecord LaunchRecord::of(const host::Launch &Made) {
  LaunchRecord Record{Made.Kernel, Made.Written, Made.SharedWritten};
  Record.SharedBytes = Made.SharedBytes.Amount;
  Record.Cooperative = Made.Cooperative;
  Record.Launcher = Made.At.Within ? Made.At.Within->Callee : nullptr;
  Record.Callers = callersOf(Made);
  SmallVector<const Atom *> Inputs;
  collectInputs(Record.SharedBytes, Inputs);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Record.Grid[Axis] = pinned(Made, Made.Grid[Axis].Amount);
    Record.Block[Axis] = pinned(Made, Made.Block[Axis].Amount);
    collectInputs(Record.Grid[Axis], Inputs);
    const host::Division *Divided = Made.Grid[Axis].Divided;
    if (Divided && !Made.WasTested(Divided->Dividend))
      Record.Divisions[Axis] = {Divided->At, Divided->Dividend,
                                Divided->Divisor};
  }
  if (Inputs.size() == 1 && Inputs[0]->Is == Atom::Unknown)
    Record.FreeSize = Inputs[0]->Id;
  if (Made.Arguments.size() == Made.Kernel->getNumParams())
    for (const auto [Index, Each] : llvm::enumerate(Made.Arguments)) {
      const ParmVarDecl *Parameter = Made.Kernel->getParamDecl(Index);
      pass(Record, Made,
           {.Parameter = unsigned(Index),
            .Name = Parameter,
            .Written = Each.Written},
           Each.Is, Parameter->getType());
    }
  return Record;
}

LaunchRecord LaunchRecord::unknown(const FunctionDecl &Kernel) {
  LaunchRecord Record{&Kernel};
  uint64_t Id = 0;
  Record.SharedBytes = Integer::unknown(++Id);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Record.Grid[Axis] = Integer::unknown(++Id);
    Record.Block[Axis] = Integer::unknown(++Id);
  }
  return Record;
}

bool LaunchRecord::knowsBlock() const {
  return llvm::all_of(Block,
                      [](const Integer &Each) { return Each.constant(); });
}

uint64_t LaunchRecord::signature() const {
  // Unknowns and buffers are named anew in each context, so they count only by
  // the order in which they appear.
  SmallVector<uint64_t> Names;
  const auto Ordinal = [&](uint64_t Name) -> uint64_t {
    if (!llvm::is_contained(Names, Name))
      Names.push_back(Name);
    return llvm::find(Names, Name) - Names.begin();
  };
  uint64_t Hash = Written->getBeginLoc().getRawEncoding();
  const auto Add = [&](const Integer &Each) {
    Hash = mix(mix(Hash, Each.offset()),
               Each.constant() ? -1 : Ordinal(Each.shape()));
  };
  llvm::for_each(Grid, Add);
  llvm::for_each(Block, Add);
  Add(SharedBytes);
  for (const PassedValue &Each : Passed) {
    Add(Each.Amount);
    Add(Each.BufferSize.value_or(-1));
    Hash = mix(mix(Hash, Ordinal(Each.Buffer)),
               Each.Parameter * 8 + Each.Kind * 2 + Each.HostBuilt.isValid());
  }
  return Hash;
}

std::vector<Note> LaunchRecord::notes() const {
  if (!Written)
    return {};
  std::string Text = "launched here";
  if (const auto Threads = extents(Block)) {
    const auto Blocks = extents(Grid);
    Text += " with " + (Blocks ? *Blocks + " " : "") +
            (Blocks == "1" ? "block" : "blocks") + " of " + *Threads +
            (Threads == "1" ? " thread" : " threads");
  }
  std::vector<Note> All{{Written->getBeginLoc(), Text}};
  llvm::append_range(All, Callers);
  return All;
}

} // namespace cudalint::device
