#include "checks/analysis/device/Trace.h"

namespace cudalint::device {

bool Path::isUnder(const Path *Ancestor) const {
  const Path *Link = this;
  while (Link->Depth > Ancestor->Depth)
    Link = Link->Parent;
  return Link == Ancestor;
}

const Path *commonAncestor(const Path *A, const Path *B) {
  while (A != B) {
    if (A->Depth < B->Depth)
      std::swap(A, B);
    A = A->Parent;
  }
  return A;
}

Trace::Trace() {
  Paths.push_back({.Condition = Make.constant(1), .Whole = Make.constant(1)});
}

Region &Trace::addRegion(Space Where, const clang::ValueDecl *Name) {
  return Regions.emplace_back(
      Region{.Id = unsigned(Regions.size()), .Where = Where, .Name = Name});
}

const Path *Trace::extend(const Path *From, const Term *Condition,
                          const clang::Stmt *Source, Path::Reason Why) {
  if (!From || Condition->is(0))
    return nullptr;
  if (Condition->is(1))
    return From;
  const Term *Opposite = Make.negate(Condition);
  for (const Path *Link = From; Link; Link = Link->Parent) {
    if (Link->Condition == Condition)
      return From;
    if (Link->Condition == Opposite)
      return nullptr;
  }
  return &Paths.emplace_back(Path{From, Condition,
                                  Make.both(From->Whole, Condition), Source,
                                  From->Depth + 1, Why});
}

const Path *Trace::join(const Path *A, const Path *B,
                        const clang::Stmt *Source) {
  if (!A || !B)
    return A ? A : B;
  const Path *Fork = commonAncestor(A, B);
  return extend(Fork, Make.either(relative(A, Fork), relative(B, Fork)),
                Source);
}

const Term *Trace::relative(const Path *Inner, const Path *Ancestor) {
  const Term *All = Make.constant(1);
  for (; Inner->Depth > Ancestor->Depth; Inner = Inner->Parent)
    All = Make.both(Inner->Condition, All);
  return All;
}

} // namespace cudalint::device
