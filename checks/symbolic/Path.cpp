#include "checks/symbolic/Path.h"
#include "checks/Limits.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint::symbolic {

using Ways = llvm::SmallVector<const Path *, 8>;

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

Paths::Paths(Terms &Make) : Make(Make) {
  All.push_back({.Condition = Make.constant(1), .Whole = Make.constant(1)});
}

Path &Paths::extend(const Path *From, const Term *Condition, Location Source) {
  return All.emplace_back(Path{From, Condition,
                               Make.both(From->Whole, Condition), Source,
                               From->Depth + 1});
}

std::pair<const Path *, const Path *>
Paths::split(const Path *From, const Term *Condition, Location Source) {
  Path &Taken = extend(From, Condition, Source);
  Path &Other = extend(From, Make.negate(Condition), Source);
  Taken.Sibling = &Other;
  Other.Sibling = &Taken;
  return {&Taken, &Other};
}

const Term *Paths::relative(const Path *Inner, const Path *Ancestor) {
  const Term *Each = Make.constant(1);
  for (; Inner->Depth > Ancestor->Depth; Inner = Inner->Parent)
    Each = Make.both(Inner->Condition, Each);
  return Each;
}

static const Path *linkBelow(const Path *Inner, const Path *Ancestor) {
  while (Inner->Depth > Ancestor->Depth + 1)
    Inner = Inner->Parent;
  return Inner;
}

const Term *Paths::guard(const Path *A, const Path *B) {
  if (A == B)
    return Make.truth(Make.symbol({}, OnUnknown));
  const Path *Fork = commonAncestor(A, B);
  if (linkBelow(A, Fork)->Sibling == linkBelow(B, Fork))
    return linkBelow(A, Fork)->Condition;
  return B == Fork || (A != Fork && A->Depth <= B->Depth)
             ? relative(A, Fork)
             : Make.negate(relative(B, Fork));
}

/// Replaces two ways by the path before their branch, or a join by its ways.
static bool simplifyOnce(Ways &Open, const Path *Fork, bool &DropsCheck) {
  for (const Path *&Each : Open)
    if (const auto *Twin = llvm::find(Open, Each->Sibling);
        Twin != Open.end()) {
      Each = Each->Parent;
      Open.erase(Twin);
      return true;
    }
  for (const Path *&Each : Open) {
    if (Each != Fork && Each->Why == Path::Check) {
      Each = Each->Parent;
      return DropsCheck = true;
    }
    if (Each != Fork && !Each->Alternatives.empty() &&
        Open.size() + Each->Alternatives.size() <= limits::Alternatives) {
      const llvm::ArrayRef<const Path *> Parts = Each->Alternatives;
      Each = Parts.front();
      llvm::append_range(Open, Parts.drop_front());
      return true;
    }
  }
  return false;
}

/// The ways as one condition, with what they share factored out.
const Term *Paths::anyOf(llvm::ArrayRef<const Path *> Open, const Path *Fork) {
  if (llvm::is_contained(Open, Fork))
    return Make.constant(1);
  llvm::SmallMapVector<const Path *, Ways, 2> ByLink;
  for (const Path *Each : Open)
    ByLink[linkBelow(Each, Fork)].push_back(Each);
  const Term *Any = Make.constant(0);
  for (const auto &[Link, Below] : ByLink)
    Any = Make.either(Any, Make.both(Link->Condition, anyOf(Below, Link)));
  return Any;
}

const Path *Paths::join(const Path *A, const Path *B) {
  const Path *Fork = commonAncestor(A, B);
  Ways Open{A, B};
  bool DropsCheck = false;
  while (!llvm::is_contained(Open, Fork) &&
         simplifyOnce(Open, Fork, DropsCheck))
    ;
  const Path *Joined = Fork;
  if (const Term *Any = anyOf(Open, Fork); !Any->is(1)) {
    Path &Result = extend(Fork, Any, linkBelow(Open.front(), Fork)->Source);
    Result.Alternatives.assign(Open.begin(), Open.end());
    // As after 'while (a || b)'.
    if (llvm::all_of(
            Open,
            [&](const Path *Each) { return Each->Why == Open[0]->Why; }) &&
        Open[0]->isLoop())
      Result.Why = Open[0]->Why;
    Joined = &Result;
  }
  // What the checks on the way have ruled out stays ruled out.
  const Term *Exact = DropsCheck ? anyOf({A, B}, Fork) : nullptr;
  if (!Exact || Exact->is(1) || !Exact->isBoolean())
    return Joined;
  Path &Checked = extend(Joined, Exact, {});
  Checked.Why = Path::Check;
  return &Checked;
}

void Paths::end(const Path *Last) {
  while (Last->Why == Path::Check)
    Last = Last->Parent;
  if (Last->Sibling)
    Last->Sibling->Why = Path::Check;
  for (const Path *Each : Last->Alternatives)
    end(Each);
}

void Paths::noteReturn(const Path *Taken, uint32_t Offset, const Path *Entry) {
  if (Taken->Depth <= Entry->Depth)
    return;
  Taken->ReturnsAt = Offset;
  for (const Path *Each : Taken->Alternatives)
    noteReturn(Each, Offset, Entry);
  const Path *Other = Taken->Sibling;
  if (!Other)
    return;
  // Where both ways return, the one that is written first is the early one.
  const bool IsEarly = !Other->ReturnsAt || Offset < Other->ReturnsAt;
  if (IsEarly && !Other->isLoop())
    Other->Why = Path::NotReturned;
  if (IsEarly && Taken->Why == Path::NotReturned)
    Taken->Why = Path::Branch;
  if (Other->ReturnsAt)
    noteReturn(Taken->Parent, std::max(Offset, Other->ReturnsAt), Entry);
}

void Paths::markJoinsAfterReturns() const {
  for (const Path &Join : All)
    for (const Path *Link : Join.Alternatives)
      for (; Link->Depth >= Join.Depth && Join.Why == Path::Branch;
           Link = Link->Parent)
        if (Link->Why == Path::NotReturned)
          Join.Why = Path::NotReturned;
}

} // namespace cudalint::symbolic
