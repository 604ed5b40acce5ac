#pragma once
namespace torch {
struct Tensor {};
}
