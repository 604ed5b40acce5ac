#include "checks/device/Evaluator.h"

namespace cudalint::device {

Evaluator::Evaluator(const Geometry &Shape, Point At, Scope Covered,
                     uint64_t &Work)
    : Shape(Shape), Where(std::move(At)),
      Size(Covered == WholeBlock ? Shape.threads() : 1),
      BlockSalt(
          scramble(Where.Block[0], Where.Block[1] << 16 | Where.Block[2])),
      Work(Work) {}

Point Evaluator::point(unsigned Rank) const {
  Point Found = Where;
  if (Size > 1)
    Found.Thread = Shape.thread(Rank);
  return Found;
}

Column Evaluator::operator()(const Term *Value) {
  if (Value->isFixed())
    return {nullptr, Value->Bounds.Low};
  if (const auto Found = Columns.find(Value); Found != Columns.end())
    return Found->second;
  Column Result = compute(*Value);
  Columns[Value] = Result;
  if (Choose && !Result.Each && !isKnown(Result.Bias) && Value->isBoolean() &&
      (Value->Kind == Op::Less || Value->Kind == Op::Equal ||
       Value->Kind == Op::Symbol))
    if (const std::optional<bool> Chosen = Choose(Value))
      Columns[Value] = Result = {nullptr, *Chosen};
  return Result;
}

template <typename Function>
Column Evaluator::tabulate(bool Varies, Function At) {
  constexpr unsigned Overhead = 8;
  Work += Overhead;
  if (!Varies || Size == 1)
    return {nullptr, At(0)};
  Work += Size;
  Number *Table = Storage.Allocate<Number>(Size);
  bool Uniform = true;
  for (unsigned Rank = 0; Rank < Size; ++Rank) {
    Table[Rank] = At(Rank);
    Uniform &= Table[Rank] == Table[0];
  }
  return Uniform ? Column{nullptr, Table[0]} : Column{Table, 0};
}

Column Evaluator::leaf(const Term &Value) {
  const auto Coordinates = [&](unsigned Rank) {
    return Size > 1 ? Shape.thread(Rank) : Where.Thread;
  };
  switch (Value.Kind) {
  case Op::Thread:
    return tabulate(
        true, [&](unsigned Rank) { return Coordinates(Rank)[Value.Tag]; });
  case Op::Block:
    return {nullptr, Where.Block[Value.Tag]};
  case Op::Unknown: {
    const Number Seed = scramble(Value.Fingerprint, BlockSalt);
    return tabulate(true, [&](unsigned Rank) { return scramble(Seed, Rank); });
  }
  default:
    for (const auto &[Counter, Count] : Where.Rounds)
      if (Counter == &Value)
        return {nullptr, Count};
    return {nullptr, Value.has(OnBlock) ? scramble(Value.Fingerprint, BlockSalt)
                                        : Value.Fingerprint};
  }
}

Column Evaluator::ballot(const Term &Value) {
  if (Size == 1)
    return {nullptr, Value.Fingerprint};
  const Column Votes = (*this)(Value.left());
  Number Tally = 0;
  return tabulate(true, [&](unsigned Rank) {
    if (Rank % WarpSize == 0) {
      Tally = 0;
      for (unsigned Lane = 0; Lane < WarpSize && Rank + Lane < Size; ++Lane) {
        const Number Vote = Votes[Rank + Lane];
        Tally = plus(Tally, times(Where.Unanimous && !isKnown(Vote) ? 1 : Vote,
                                  Number(1) << Lane));
      }
    }
    return Tally;
  });
}

Column Evaluator::compute(const Term &Value) {
  if (!Value.left() || Value.Kind == Op::Unknown)
    return leaf(Value);
  if (Value.Kind == Op::Ballot)
    return ballot(Value);
  const Column A = (*this)(Value.left());
  const Column B = Value.right() ? (*this)(Value.right()) : Column();
  const bool Varies = A.Each || B.Each;

  switch (Value.Kind) {
  case Op::Offset:
    return A;
  case Op::Ones:
    return tabulate(Varies, [&](unsigned R) {
      return isKnown(A[R]) ? llvm::popcount(uint64_t(A[R])) : scramble(A[R], 0);
    });
  case Op::Shuffle:
    if (Size == 1)
      return {nullptr, Value.Fingerprint};
    return tabulate(Varies, [&](unsigned R) {
      const Number Source = R - R % WarpSize + B[R];
      return Source >= 0 && Source < Size ? A[unsigned(Source)]
                                          : Value.Fingerprint;
    });
  case Op::Add:
    if (!A.Each || !B.Each)
      return {A.Each ? A.Each : B.Each, plus(A.Bias, B.Bias)};
    return tabulate(true, [&](unsigned R) { return plus(A[R], B[R]); });
  case Op::Mul:
    return tabulate(Varies, [&](unsigned R) { return times(A[R], B[R]); });
  case Op::Not:
    return tabulate(Varies, [&](unsigned R) { return minus(1, A[R]); });
  case Op::Wrap:
    return tabulate(Varies,
                    [&](unsigned R) { return computeWrap(A[R], Value.Tag); });
  case Op::Select: {
    const Column C = (*this)(Value.Operands[2]);
    if (!A.Each && isKnown(A.Bias))
      return A.Bias ? B : C;
    return tabulate(Varies || C.Each, [&](unsigned R) {
      if (isKnown(A[R]) || B[R] == C[R])
        return A[R] ? B[R] : C[R];
      return scramble(scramble(A[R], B[R]), C[R]);
    });
  }
  case Op::Load:
  case Op::Part:
  case Op::Apply: {
    const Object *From = Value.left()->Target;
    const bool PerBlock =
        Value.Kind == Op::Load &&
        (From->isShared() || (From->Pointer && From->Pointer->has(OnBlock)));
    const Number Seed = scramble(Value.Tag, PerBlock ? BlockSalt : 0);
    return tabulate(
        Varies, [&](unsigned R) { return scramble(plus(Seed, A[R]), B[R]); });
  }
  case Op::Less:
  case Op::Equal:
    return tabulate(Varies, [&](unsigned R) {
      const Number Left = A[R], Right = B[R];
      if (isKnown(Left) != isKnown(Right)) {
        const Range Outcome = boundsOf(
            Value.Kind,
            isKnown(Left) ? Range{Left, Left} : Value.left()->Bounds,
            isKnown(Right) ? Range{Right, Right} : Value.right()->Bounds);
        if (Outcome.Low == Outcome.High)
          return Outcome.Low;
      }
      return symbolic::compute(Value.Kind, Left, Right);
    });
  default:
    return tabulate(Varies, [&](unsigned R) {
      return symbolic::compute(Value.Kind, A[R], B[R]);
    });
  }
}

const Threads &Evaluator::possible(const Path *When) {
  llvm::SmallVector<const Path *> Missing;
  const Threads *Known = nullptr;
  for (; When && !(Known = Reached.lookup(When)); When = When->Parent)
    Missing.push_back(When);
  if (!Known)
    Known = new (Storage) Threads(Threads().set() >> (MaxBlockSize - Size));

  for (const Path *Link : llvm::reverse(Missing)) {
    const Column Holds =
        Known->none() ? Column{nullptr, 1} : (*this)(Link->Condition);
    if (Holds.Each || Holds.Bias == 0) {
      auto *Fewer = new (Storage) Threads(*Known);
      for (unsigned Rank = 0; Rank < Size; ++Rank)
        if (Holds[Rank] == 0)
          Fewer->reset(Rank);
      Known = Fewer;
    }
    Reached[Link] = Known;
  }
  return *Known;
}

} // namespace cudalint::device
