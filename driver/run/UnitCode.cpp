#include "driver/run/UnitCode.h"
#include "checks/ir/Serialise.h"
#include "driver/run/UnitKey.h"
#include "driver/support/Compression.h"

using namespace llvm;

namespace cudalint {

void forEachPath(ir::Module &M, PathVisitor Visit) {
  Visit(M.Path);
  for (ir::File &Each : M.Files)
    Visit(Each.Path);
}

void forEachPath(RepairTable &Repairs, PathVisitor Visit) {
  for (auto &[Old, All] : std::exchange(Repairs, {})) {
    fixes::Fault At = Old;
    Visit(At.second.File);
    for (fixes::Repair &Mend : All) {
      for (fixes::FileRange *Each : {&Mend.Statement, &Mend.Counterpart})
        if (!Each->File.empty())
          Visit(Each->File);
      for (fixes::Replacement &Each : Mend.Edits)
        Visit(Each.Old.File);
    }
    Repairs.emplace(std::move(At), std::move(All));
  }
}

Expected<UnitCode> UnitCode::of(const LoweredUnit &Unit) {
  if (Unit.Hash.empty())
    return UnitCode();
  std::optional<PackedCode> Packed =
      unpack<PackedCode>(decompressed(Unit.Code).value_or(""));
  if (!Packed)
    return createStringError("the IR is damaged");
  const PortablePaths Paths{Unit.Root};
  const auto Restore = [&](std::string &Path) {
    Path = Paths.withRoot(Path);
    for (const auto &[From, To] : Unit.Moves)
      Path = moved(Path, From, To);
  };
  UnitCode Result{std::vector<ir::Module>(Packed->Modules.size()),
                  std::move(Packed->Functions), std::move(Packed->Repairs)};
  for (auto [M, Bytes] : zip(Result.Modules, Packed->Modules)) {
    if (Error Problem = ir::read(Bytes).moveInto(M))
      return Problem;
    forEachPath(M, Restore);
  }
  forEachPath(Result.Functions.ByFile, Restore);
  forEachPath(Result.Repairs, Restore);
  return Result;
}

} // namespace cudalint
