// The text of an asm statement.

#include "checks/models/Ptx.h"
#include "checks/lower/PtxParser.h"
#include "unit-tests/fuzz/Fuzz.h"

using namespace cudalint;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr unsigned Arguments = 4;
  const auto Read = lower::parsePtx(
      llvm::StringRef(reinterpret_cast<const char *>(Data), Size), Arguments);
  if (!Read)
    return 0;
  for (const ir::PtxStatement &Each : *Read) {
    require(!Each.Name.empty(), "a statement has a name");
    const api::Mnemonic Name(Each.Name);
    Name.effect();
    require(Name.type().Bits <= 256 && Name.count('v') <= 9, "sizes are small");
    for (const ir::PtxOperand &Given : Each.Operands) {
      require(!Given.Parts.empty(), "an operand has a part");
      for (const ir::PtxValue &Part : Given.Parts)
        require(Part.Kind != ir::PtxKind::Argument ||
                    uint64_t(Part.Number) < Arguments,
                "an argument exists");
    }
  }
  return 0;
}
