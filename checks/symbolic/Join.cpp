// Where two paths meet, what differs becomes a choice between the two.

#include "checks/symbolic/Memory.h"

namespace cudalint::symbolic {

void Memory::joinObject(const Object &Which, const Storage &Other,
                        const Term *Guard) {
  const Storage Mine = storage(Which);
  if (Mine.Escaped != Other.Escaped || Mine.Aliased != Other.Aliased) {
    change(Which).Escaped |= Other.Escaped;
    if (Other.Aliased)
      change(Which).alias(*Other.Aliased);
  }
  llvm::SmallVector<const Cell *, 8> Differing;
  Mine.Bytes.addOwn(Other.Bytes, Differing);
  Other.Bytes.addOwn(Mine.Bytes, Differing);
  // Vague writes go first, so that they do not hide the exact ones.
  llvm::stable_sort(Differing, [](const Cell *A, const Cell *B) {
    return std::tuple(A->isExact(), !A->Uniform, B->Where.Size) <
           std::tuple(B->isExact(), !B->Uniform, A->Where.Size);
  });
  const auto Background = [&](const Storage &Side, const Region &Where) {
    const auto Found =
        llvm::find_if(llvm::reverse(Side.Bytes.cells()), [&](const Cell &Each) {
          return Each.Uniform && !Each.Where.isApartFrom(Where);
        });
    return Found != Side.Bytes.cells().rend() && Found->Where.covers(Where)
               ? Found->Holds
               : Value();
  };
  llvm::SmallVector<std::pair<Region, bool>, 8> Done;
  for (const Cell *Each : Differing) {
    if (llvm::is_contained(Done, std::pair(Each->Where, Each->Uniform)))
      continue;
    Done.emplace_back(Each->Where, Each->Uniform);
    if (!Each->Uniform) {
      const Value Then = read({Mine.Bytes}, Each->Where),
                  Else = read({Other.Bytes}, Each->Where);
      // A write to an unknown index has hidden the pointer, but it may be
      // there.
      if (Then.Is != Each->Holds.Is && Else.Is != Each->Holds.Is &&
          (Then.Is->has(OnUnknown) || Else.Is->has(OnUnknown)))
        markEscaped(Each->Holds);
      write(Which, {Each->Where, choose(Guard, Then, Else)});
      continue;
    }
    const Value Then = Background(Mine, Each->Where),
                Else = Background(Other, Each->Where);
    const bool Agree =
        Then && Then.Is == Else.Is && (Then.isNull() || Then.isUndefined());
    write(
        Which,
        {Each->Where,
         Agree
             ? Then
             : lost("only one of the paths that join here has overwritten it"),
         true});
  }
}

const Term *Memory::join(const Store &Other) {
  const Term *Guard = Branches.guard(Current.Taken, Other.Taken);
  const Store Mine = Current;
  Current.Taken = Branches.join(Mine.Taken, Other.Taken);
  llvm::SmallVector<const Object *, 8> OnBoth;
  Mine.Objects.forEachDifference(Other.Objects, [&](unsigned Id) {
    const Object &Which = Objects[Id];
    const Storage *Theirs = Other.Objects.find(Id);
    if (!Which.Fresh || (Theirs && Mine.Objects.find(Id)))
      OnBoth.push_back(&Which);
    else if (Theirs)
      Current.Objects.change(Id, [&] { return *Theirs; });
  });
  for (const Object *Each : OnBoth)
    joinObject(*Each, storage(Other, *Each), Guard);
  Mine.Locals.forEachDifference(Other.Locals, [&](unsigned Index) {
    const Value *Then = Mine.Locals.find(Index),
                *Else = Other.Locals.find(Index);
    if (Else)
      Current.Locals.change(Index, [] { return Value(); }) =
          Then ? choose(Guard, *Then, *Else) : *Else;
  });
  return Guard;
}

void Memory::takeIndexedWrites(const Store &Other) {
  llvm::SmallVector<std::pair<const Object *, Region>> Written;
  Current.Objects.forEachDifference(Other.Objects, [&](unsigned Id) {
    const Object &Which = Objects[Id];
    llvm::SmallVector<const Cell *, 8> Theirs;
    storage(Other, Which).Bytes.addOwn(storage(Which).Bytes, Theirs);
    for (const Cell *Each : Theirs)
      if (Each->Where.Offset && Each->Where.Offset->has(OnIteration))
        Written.emplace_back(&Which, Each->Where);
  });
  for (const auto &[Which, Where] : Written)
    write(*Which, {Where, lost("an earlier round of a loop may have set it")});
}

void Memory::forEachChange(const Store &Earlier,
                           llvm::function_ref<void(const Difference &)> Visit) {
  Current.Locals.forEachDifference(Earlier.Locals, [&](unsigned Index) {
    const Value *Before = Earlier.Locals.find(Index),
                *After = Current.Locals.find(Index);
    if (Before && After && Before->Is != After->Is)
      Visit({nullptr, Index, 0, *Before, *After});
  });
  Current.Objects.forEachDifference(Earlier.Objects, [&](unsigned Id) {
    const Object &Which = Objects[Id];
    if (!exists(Which) || (Which.Fresh && !Earlier.Objects.find(Id)))
      return;
    const Storage &Before = storage(Earlier, Which), &After = storage(Which);
    llvm::SmallVector<const Cell *, 8> Changed;
    After.Bytes.addOwn(Before.Bytes, Changed);
    for (const Cell *Each : Changed)
      if (Each->isExact() && !After.isAliased(Each->Where))
        if (const Value Old = read(Before, Each->Where);
            Old.Is != Each->Holds.Is)
          Visit({&Which, Each->Where.Low, Each->Where.Size, Old, Each->Holds});
  });
}

} // namespace cudalint::symbolic
