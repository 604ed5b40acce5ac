#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class MemsetValueNotByte : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    const Operand *Given = Called[Role::FillValue];
    if (!Given || !Called.isCuda() || Called.Is.ElementSize > 1)
      return;
    const Value Buffer = Called.valueOf(Role::Destination);
    const std::optional<int64_t> Number = Given->Is.constant();
    const Expression Bare = Given->Written.withoutCasts();
    const bool IsReal =
        Bare.type().isFloat() &&
        !(Given->Written.source()->Flags & ir::Instruction::Explicit) &&
        (Bare.constant() ? llvm::bit_cast<double>(Bare.constant()->Bits) != 0
                         : Number.value_or(0) != 0);
    // Small positive numbers are what people take cudaMemset to store in each
    // element; patterns such as 0x7f and 0xff are meant as bytes.
    constexpr int64_t LargestSmall = 9;
    const bool ForElements =
        Number > 0 && Number <= LargestSmall && Buffer->Pointee.isFloat();
    if (IsReal || ForElements || (Number && !repeatsOneByte(*Number)))
      flag(Given->Written,
           formatv("{0} sets single bytes, so no element gets the value {1}",
                   Called.Is.Name, quoted(Given->Written)))
          .advise("fill " +
                  words::argument(Called, Role::Destination, "the buffer") +
                  " with a kernel");
  }

private:
  static bool repeatsOneByte(int64_t Number) {
    const auto Word = static_cast<uint32_t>(Number);
    const uint32_t Byte = Word & UINT8_MAX;
    return (Number >= INT8_MIN && Number <= UINT8_MAX) ||
           Word == Byte * 0x0101U || Word == Byte * 0x01010101U;
  }
};

} // namespace

CUDA_DEFINE_RULE(MemsetValueNotByte)

} // namespace cudalint
