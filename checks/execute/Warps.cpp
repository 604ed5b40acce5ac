// Shuffles, votes, and other things that a warp does together.

#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {

using api::Builtin;
using device::Event;

static const Term *sourceLane(Executor &X, const WarpCall &Call) {
  Terms &Make = X.Make;
  const Term *Lane = lane(X), *Within = Make.binary(Op::Rem, Lane, Call.Width);
  const Term *Wanted =
      Call.Does == Builtin::ShuffleDown ? Make.add(Within, Call.Delta)
      : Call.Does == Builtin::ShuffleUp ? Make.subtract(Within, Call.Delta)
      : Call.Does == Builtin::ShuffleXor
          ? Make.binary(Op::Xor, Within, Call.Delta)
          : Make.binary(Op::Rem, Call.Delta, Call.Width);
  const Term *Inside =
      Make.both(Make.binary(Op::Less, Make.constant(-1), Wanted),
                Make.binary(Op::Less, Wanted, Call.Width));
  return Make.select(Inside, Make.add(Make.subtract(Lane, Within), Wanted),
                     Lane);
}

static const Term *votesFor(Executor &X, const WarpCall &Call, bool Wanted) {
  const Term *Vote = X.Make.truth(Call.Sent);
  return X.Make.binary(
      Op::And, Call.Mask,
      X.Make.ballot(X.Make.both(X.Now.Taken->Whole,
                                Wanted ? Vote : X.Make.negate(Vote))));
}

/// Null unless the result follows from what the lanes send.
static const Term *exactResult(Executor &X, const WarpCall &Call,
                               const Term *Source) {
  if (Call.Does == Builtin::Ballot)
    return votesFor(X, Call, true);
  if (Call.Sent->has(Lost) || Call.Sent->Kind == Op::Apply)
    return nullptr;
  if (Call.Does == Builtin::Any || Call.Does == Builtin::All) {
    if (Call.Sent->has(Symbolic) || X.Now.Taken->Whole->has(Symbolic))
      return nullptr;
    const Term *Some =
        X.Make.truth(votesFor(X, Call, Call.Does == Builtin::Any));
    return Call.Does == Builtin::Any ? Some : X.Make.negate(Some);
  }
  // One lane tells the others something, as it does the index of their warp.
  if (Call.Does != Builtin::Shuffle || !Source || Source->has(Symbolic))
    return nullptr;
  return Call.Sent->has(OnThread) ? X.Make.shuffle(Call.Sent, Source)
                                  : Call.Sent;
}

const Term *operateOnWarp(Executor &X, const WarpCall &Call) {
  const Term *Source = Call.Width && X.trace() ? sourceLane(X, Call) : nullptr;
  const Term *Result = Call.Sent && !Call.Sent->Target && Call.Mask && X.trace()
                           ? exactResult(X, Call, Source)
                           : nullptr;
  if (Call.Sent)
    clobber(X, Call.Sent, /*ForGood=*/true);
  if (!Result)
    Result = X.Make.unknown(Call.Sent, OnExchange);
  // A lane's own yes is enough, whatever the others say.
  if (Call.Does == Builtin::Any && Result->Kind == Op::Unknown && X.trace() &&
      Call.Sent)
    Result = X.Make.either(X.Make.truth(Call.Sent), X.Make.truth(Result));
  Event &Added = emit(X, Event::WarpSync, X.Memory.At, nullptr, Call.Mask);
  Added.Result = Result;
  Added.SourceLane = Source;
  Added.Name = Call.Name;
  return Result;
}

void meetInWarp(Executor &X) {
  const device::Trace *Run = X.trace();
  if (!Run || Run->Events.empty() || !Run->Events.back().IsImplied ||
      Run->Events.back().When != X.Now.Taken)
    emit(X, Event::WarpSync, X.Memory.At).IsImplied = true;
}

} // namespace cudalint::execute
