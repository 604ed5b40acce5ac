// The dispatch macros, which once took tensor.type() as well.
#pragma once
#include_next <ATen/Dispatch.h>

namespace detail {
template <class T>
auto scalar_type(const T &type) -> decltype(type.scalarType());
}
