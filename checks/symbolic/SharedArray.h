#ifndef CUDA_LINT_CHECKS_SYMBOLIC_SHAREDARRAY_H
#define CUDA_LINT_CHECKS_SYMBOLIC_SHAREDARRAY_H

#include <array>
#include <memory>

namespace cudalint::symbolic {

/// A sparse array whose copies share what neither has changed, so that a
/// branch costs what it changes and not what is known.
template <typename T, unsigned Levels> class SharedArray {
  static constexpr unsigned Bits = 4, Width = 1U << Bits;
  using Link = std::shared_ptr<void>;
  using Node = std::array<Link, Width>;

public:
  const T *find(unsigned Index) const {
    const void *At = Root.get();
    for (unsigned Level = Levels; Level > 0 && At; --Level)
      At = (*static_cast<const Node *>(At))[digit(Index, Level)].get();
    return static_cast<const T *>(At);
  }

  /// The element for writing, made by Initial if there is none.
  template <typename Maker> T &change(unsigned Index, Maker Initial) {
    Link &Leaf = ownedLink(Index);
    if (!Leaf)
      Leaf = std::make_shared<T>(Initial());
    return owned<T>(Leaf);
  }

  void erase(unsigned Index) {
    if (find(Index))
      ownedLink(Index).reset();
  }

  /// Calls Visit with each index that has an element, in order.
  template <typename Visitor> void forEach(Visitor Visit) const {
    compare(Root.get(), nullptr, Levels, 0, Visit);
  }

  /// Calls Visit with each index at which the two may differ, in order.
  template <typename Visitor>
  void forEachDifference(const SharedArray &Other, Visitor Visit) const {
    compare(Root.get(), Other.Root.get(), Levels, 0, Visit);
  }

private:
  static unsigned digit(unsigned Index, unsigned Level) {
    return (Index >> ((Level - 1) * Bits)) % Width;
  }

  template <typename Held> static Held &owned(Link &To) {
    if (!To)
      To = std::make_shared<Held>();
    else if (To.use_count() > 1)
      To = std::make_shared<Held>(*static_cast<const Held *>(To.get()));
    return *static_cast<Held *>(To.get());
  }

  Link &ownedLink(unsigned Index) {
    Link *At = &Root;
    for (unsigned Level = Levels; Level > 0; --Level)
      At = &owned<Node>(*At)[digit(Index, Level)];
    return *At;
  }

  template <typename Visitor>
  static void compare(const void *A, const void *B, unsigned Level,
                      unsigned Prefix, Visitor &Visit) {
    if (A == B)
      return;
    if (Level == 0)
      return Visit(Prefix);
    auto Child = [](const void *Of, unsigned Digit) -> const void * {
      return Of ? (*static_cast<const Node *>(Of))[Digit].get() : nullptr;
    };
    for (unsigned Digit = 0; Digit < Width; ++Digit)
      compare(Child(A, Digit), Child(B, Digit), Level - 1,
              Prefix * Width + Digit, Visit);
  }

  Link Root;
};

} // namespace cudalint::symbolic

#endif
