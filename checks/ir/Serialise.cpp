// Members in order, numbers as LEB128, and lists after their lengths.

#include "checks/ir/Serialise.h"
#include "checks/ir/Members.h"
#include "checks/ir/Verifier.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;

namespace cudalint::ir {
namespace {

/// The last character is the version. Change it with any struct of the IR.
constexpr StringLiteral Magic = "cuda-lint IR 3";

template <typename T>
concept Resizable = requires(T List) { List.clear(); };

template <typename T> void put(std::string &Out, const T &Value) {
  if constexpr (IsId<T>) {
    put(Out, uint32_t(Value.Index + 1));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    // Most numbers fit one byte, and this is the writer's inner loop.
    if (const auto Number = static_cast<uint64_t>(Value); Number < 0x80) {
      Out.push_back(static_cast<char>(Number));
    } else {
      uint8_t Bytes[10];
      Out.append(reinterpret_cast<char *>(Bytes), encodeULEB128(Number, Bytes));
    }
  } else if constexpr (std::is_same_v<T, std::string>) {
    put(Out, Value.size());
    Out += Value;
  } else if constexpr (HasMembers<T>) {
    std::apply([&](auto &...Each) { (put(Out, Each), ...); }, members(Value));
  } else {
    if constexpr (Resizable<T>)
      put(Out, Value.size());
    for (const auto &Each : Value)
      put(Out, Each);
  }
}

class Reader {
public:
  explicit Reader(StringRef Bytes)
      : Next(Bytes.bytes_begin()), End(Bytes.bytes_end()) {}

  bool readAll(Module &M) {
    get(M);
    return !Problem && Next == End;
  }

private:
  uint64_t number(uint64_t Largest) {
    const uint64_t Value = decodeULEB128AndInc(Next, End, &Problem);
    if (Value > Largest)
      Problem = "out of range";
    return Problem ? 0 : Value;
  }

  /// Every item takes a byte at least.
  size_t length() {
    const uint64_t Value = number(UINT32_MAX);
    if (Value > uint64_t(End - Next))
      Problem = "cut short";
    return Problem ? 0 : Value;
  }

  template <typename T> void get(T &Value) {
    if constexpr (IsId<T>) {
      Value.Index = number(UINT32_MAX) - 1;
    } else if constexpr (std::is_enum_v<T>) {
      Value = static_cast<T>(number(static_cast<uint64_t>(T::Last)));
    } else if constexpr (std::is_integral_v<T>) {
      Value = static_cast<T>(number(
          std::is_signed_v<T> ? UINT64_MAX : std::numeric_limits<T>::max()));
    } else if constexpr (std::is_same_v<T, std::string>) {
      const size_t Size = length();
      Value.assign(reinterpret_cast<const char *>(Next), Size);
      Next += Size;
    } else if constexpr (HasMembers<T>) {
      std::apply([&](auto &...Each) { (get(Each), ...); }, members(Value));
    } else if constexpr (Resizable<T>) {
      // A damaged length must not decide how much is allocated.
      size_t Left = length();
      if constexpr (requires { Value.reserve(Left); })
        Value.reserve(std::min<size_t>(Left, 1 << 16));
      for (; Left > 0 && !Problem; --Left)
        get(Value.emplace_back());
    } else {
      for (auto &Each : Value)
        get(Each);
    }
  }

  const uint8_t *Next, *End;
  const char *Problem = nullptr;
};

} // namespace

std::string write(const Module &M) {
  std::string Out(Magic);
  put(Out, M);
  return Out;
}

Expected<Module> read(StringRef Bytes) {
  if (!Bytes.consume_front(Magic))
    return createStringError("not the IR of this version");
  Module M;
  if (!Reader(Bytes).readAll(M))
    return createStringError("the IR is damaged");
  if (Error Problem = verify(M))
    return Problem;
  return M;
}

} // namespace cudalint::ir
