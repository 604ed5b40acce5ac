// Finds a guard that admits index n in a grid that is sized for n threads.
// Whatever the buffer holds, one of the two is off by one.

#include "checks/device/Search.h"

namespace cudalint::device {
namespace {

bool movesAlong(const Term *Value, unsigned Axis) {
  return mentions(Value, [&](const Term *Each) {
    return (Each->Kind == Op::Block || Each->Kind == Op::Thread) &&
           Each->Tag == Axis;
  });
}

struct Test {
  const Term *Condition;
  bool Holds;
  Location Source;
};

/// Splits a condition into the tests along the axis that must all pass.
void collectTests(Test Whole, unsigned Axis,
                  llvm::SmallVectorImpl<Test> &Found) {
  const Term *Condition = Whole.Condition;
  if (Found.size() > 1 || !movesAlong(Condition, Axis))
    return;
  if (Condition->Kind == Op::Not) {
    collectTests({Condition->left(), !Whole.Holds, Whole.Source}, Axis, Found);
  } else if (Condition->Kind == (Whole.Holds ? Op::Both : Op::Either)) {
    for (const Term *Side : {Condition->left(), Condition->right()})
      collectTests({Side, Whole.Holds, Whole.Source}, Axis, Found);
  } else {
    Found.push_back(Whole);
  }
}

bool isGridIndex(Search &In, const Term *Index, unsigned Axis) {
  Point Next;
  Next.Block[Axis] = 1;
  return !Index->has(Symbolic) && Index->has(OnThread) &&
         In.block()(Index)[0] == 0 &&
         In.block(Next)(Index)[0] == In.Run.Shape.Block[Axis];
}

bool gridIsSizedFor(Trace &Run, const Term *Count, unsigned Axis) {
  Terms &Make = Run.Memory.Make;
  const int64_t Block = Run.Shape.Block[Axis];
  const auto Blocks = [&](int64_t Extra) {
    return Make.binary(Op::Div, Make.add(Count, Make.constant(Extra)),
                       Make.constant(Block));
  };
  const auto Fingerprint = Run.Shape.Grid[Axis]->Fingerprint;
  return Count->has(OnParameter) &&
         (Fingerprint == Blocks(Block - 1)->Fingerprint ||
          Fingerprint == Make.add(Blocks(-1), Make.constant(1))->Fingerprint);
}

/// A clamp or a remainder may bring the index back inside.
bool growsWithIndex(const Term *Address, unsigned Axis) {
  return movesAlong(Address, Axis) && !mentions(Address, [](const Term *Each) {
           return Each->has(OnBlock) && Each->Kind > Op::Mul &&
                  Each->Kind != Op::Wrap;
         });
}

bool findAlong(Search &In, const Event &Access, unsigned Axis) {
  if (In.Run.Shape.Grid[Axis]->isConstant() || In.spent(100) ||
      !growsWithIndex(Access.Address, Axis))
    return false;
  llvm::SmallVector<Test, 2> Tests;
  for (const Path *Link = Access.When; Link->Parent; Link = Link->Parent)
    collectTests({Link->Condition, true, Link->Source}, Axis, Tests);
  if (Tests.size() != 1)
    return false;
  const auto &[Guard, Holds, Source] = Tests.front();
  if (Guard->Kind != Op::Less || Holds || !Source ||
      !isGridIndex(In, Guard->right(), Axis) ||
      !gridIsSizedFor(In.Run, Guard->left(), Axis))
    return false;
  In.Found.emplace_back(InclusiveGuard{{In.witness(Access)}, Source});
  return true;
}

} // namespace

void findInclusiveGuards(Search &In) {
  for (const Event &Access : In.Run.Events)
    // The search for overruns judges an allocation that is known.
    if (Access.isAccess() && Access.object().isGlobal() &&
        Access.object().Pointer && !Access.object().bytes())
      for (unsigned Axis = 0; Axis < 3; ++Axis)
        if (findAlong(In, Access, Axis))
          return;
}

} // namespace cudalint::device
