// Bytes for what passes between processes, runs and shards. A struct takes part
// by listing its members in an overload of fields().

#ifndef CUDA_LINT_DRIVER_SUPPORT_SERIALISE_H
#define CUDA_LINT_DRIVER_SUPPORT_SERIALISE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/LEB128.h"
#include <optional>
#include <string>
#include <tuple>

namespace cudalint {

template <typename A, typename B> auto fields(std::pair<A, B> &P) {
  return std::tie(P.first, P.second);
}

template <typename T> void packInto(std::string &Out, const T &Value) {
  if constexpr (std::is_same_v<T, double>) {
    packInto(Out, llvm::bit_cast<uint64_t>(Value));
  } else if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
    uint8_t Bytes[10];
    Out.append(reinterpret_cast<char *>(Bytes),
               llvm::encodeULEB128(static_cast<uint64_t>(Value), Bytes));
  } else if constexpr (std::is_same_v<T, std::string>) {
    packInto(Out, Value.size());
    Out += Value;
  } else if constexpr (requires { Value.has_value(); }) {
    packInto(Out, Value.has_value());
    if (Value)
      packInto(Out, *Value);
  } else if constexpr (requires { Value.begin(); }) {
    packInto(Out, Value.size());
    for (const auto &Item : Value)
      packInto(Out, Item);
  } else {
    std::apply([&](auto &...Field) { (packInto(Out, Field), ...); },
               fields(const_cast<T &>(Value)));
  }
}

template <typename T> std::string pack(const T &Value) {
  std::string Out;
  packInto(Out, Value);
  return Out;
}

/// Takes one packed value off the front of Bytes. False if it is cut short.
template <typename T> bool unpackFrom(llvm::StringRef &Bytes, T &Value) {
  uint64_t Number = 0;
  if constexpr (std::is_enum_v<T> || std::is_arithmetic_v<T>) {
    unsigned Length = 0;
    const char *Problem = nullptr;
    Number = llvm::decodeULEB128(Bytes.bytes_begin(), &Length,
                                 Bytes.bytes_end(), &Problem);
    Bytes = Bytes.substr(Length);
    if constexpr (std::is_same_v<T, double>)
      Value = llvm::bit_cast<double>(Number);
    else
      Value = static_cast<T>(Number);
    return !Problem;
  } else if constexpr (requires { Value.has_value(); }) {
    Value.reset();
    return unpackFrom(Bytes, Number) &&
           (!Number || unpackFrom(Bytes, Value.emplace()));
  } else if constexpr (requires { Value.begin(); }) {
    // Every item takes a byte at least.
    if (!unpackFrom(Bytes, Number) || Number > Bytes.size())
      return false;
    if constexpr (std::is_same_v<T, std::string>) {
      Value = Bytes.take_front(Number);
      Bytes = Bytes.drop_front(Number);
    } else {
      for (Value.clear(); Number > 0; --Number) {
        auto Item = [] {
          if constexpr (requires { typename T::mapped_type; })
            return std::pair<typename T::key_type, typename T::mapped_type>();
          else
            return typename T::value_type();
        }();
        if (!unpackFrom(Bytes, Item))
          return false;
        Value.insert(Value.end(), std::move(Item));
      }
    }
    return true;
  } else {
    return std::apply(
        [&](auto &...Field) { return (unpackFrom(Bytes, Field) && ...); },
        fields(Value));
  }
}

/// Empty unless the bytes are what pack() makes of a T.
template <typename T> std::optional<T> unpack(llvm::StringRef Bytes) {
  T Value{};
  if (!unpackFrom(Bytes, Value) || !Bytes.empty())
    return std::nullopt;
  return Value;
}

} // namespace cudalint

#endif
