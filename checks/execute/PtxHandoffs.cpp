// The PTX instructions for barriers and asynchronous work.

#include "checks/execute/Ptx.h"

namespace cudalint::execute {

using api::PtxEffect;
using device::Channel;
using device::Event;

/// What a copy or a matrix in shared memory covers at least, and begins at a
/// multiple of.
constexpr int64_t BulkUnit = 16;

void Assembly::copy() {
  const int64_t Size = operand(2).constant().value_or(0);
  if (Size < 1 || Size > BulkUnit)
    return performUnknown();
  AsyncCopy Made{memory(0, Size), memory(1, Size), Channel::CopyGroup};
  // With a source size, or a predicate, it may fill with zeros and not read.
  if (count() > 3U + Name.has("L2::cache_hint"))
    Made.Reads = Make.binary(Op::Equal, number(3), Make.constant(Size));
  copyAsync(X, Made);
}

void Assembly::bulkCopy() {
  const bool IsTensor = Name.has("tensor"), Loads = Name.writesShared();
  AsyncCopy Made{memory(0, BulkUnit), memory(1, BulkUnit),
                 Loads ? Channel::Mbarrier : Channel::StoreGroup};
  if (IsTensor)
    (Loads ? Made.From : Made.To).Address = {};
  else
    Made.Bytes = number(2);
  // Other blocks may reduce into the same place.
  if (Name.has("reduce"))
    Made.To.Address = {};
  if (Loads) {
    Made.Barrier = Name.has("multicast") || Name.has("cta_group")
                       ? mapToPeer(X, operand(IsTensor ? 2 : 3), Make.unknown())
                       : operand(IsTensor ? 2 : 3);
    Made.CountsBytes = true;
  }
  copyAsync(X, Made);
}

/// A descriptor's low 14 bits hold an address in shared memory, over 16.
void Assembly::groupMultiply() {
  constexpr int64_t AddressBits = 0x3fff;
  meetInWarp(X);
  for (unsigned Index = 1; Index < std::min<size_t>(count(), 3); ++Index) {
    if (Current->Operands[Index].Form != ir::PtxForm::Plain)
      continue;
    Reference Matrix = memory(Index, BulkUnit);
    const Object *In = Matrix.Address.target();
    if (!In || !In->isShared())
      continue;
    const Term *Units = Make.binary(Op::And, Make.offset(Matrix.Address.Is),
                                    Make.constant(AddressBits));
    Matrix.Address =
        Make.add(Make.base(*In), Make.multiply(Units, Make.constant(BulkUnit)));
    copyAsync(X, {{}, Matrix, Channel::MultiplyGroup});
  }
  define(Make.unknown(nullptr, OnExchange));
}

void Assembly::useMbarrier(PtxEffect Does) {
  const Term *One = Make.constant(1);
  switch (Does) {
  case PtxEffect::MbarrierInit:
    signal(X, Event::MbarrierInit, operand(0), number(1));
    return;
  case PtxEffect::MbarrierExpect:
    signal(X, Event::ExpectBytes, operand(0), number(1));
    return;
  case PtxEffect::MbarrierWait:
    signal(X, Event::MbarrierProbe, operand(1),
           Name.has("parity") ? number(2) : nullptr);
    return define(One);
  case PtxEffect::CopyArrive:
    signal(X, Event::CopyArrive, operand(0));
    if (Name.has("noinc"))
      signal(X, Event::MbarrierArrive, operand(0), One);
    return;
  case PtxEffect::MultiplyArrive:
    signal(X, Event::MbarrierArrive,
           Name.has("multicast") ? mapToPeer(X, operand(0), Make.unknown())
                                 : operand(0),
           One);
    return;
  default:
    const bool Expects = Name.has("expect_tx");
    if (Expects)
      signal(X, Event::ExpectBytes, operand(1), number(2));
    signal(X,
           Name.has("arrive_drop") ? Event::MbarrierDrop
                                   : Event::MbarrierArrive,
           operand(1), count() > 2 && !Expects ? number(2) : One);
    define(Make.unknown());
  }
}

void Assembly::handOff(PtxEffect Does) {
  const Channel Group = Name.opcode() == "wgmma" ? Channel::MultiplyGroup
                        : Name.has("bulk")       ? Channel::StoreGroup
                                                 : Channel::CopyGroup;
  switch (Does) {
  case PtxEffect::BarrierSync:
  case PtxEffect::BarrierArrive:
    return meetAtNamedBarrier(X, number(0), count() > 1 ? number(1) : nullptr,
                              Does == PtxEffect::BarrierSync);
  case PtxEffect::BarrierReduce:
    meetAtNamedBarrier(X, number(1), count() > 3 ? number(2) : nullptr,
                       /*Waits=*/true);
    return define(Make.unknown());
  case PtxEffect::ClusterArrive:
  case PtxEffect::ClusterWait:
    return meetInCluster(X, Does == PtxEffect::ClusterWait);
  case PtxEffect::AwaitGrid:
    X.Device->AwaitedGrid = true;
    return;
  case PtxEffect::Copy:
    return copy();
  case PtxEffect::BulkCopy:
    return bulkCopy();
  case PtxEffect::GroupMultiply:
    return groupMultiply();
  case PtxEffect::Commit:
    return commit(X, Group);
  case PtxEffect::WaitGroups:
    if (count() == 0)
      commit(X, Group);
    return waitForGroups(X, Group, count() ? number(0) : Make.constant(0));
  default:
    return useMbarrier(Does);
  }
}

} // namespace cudalint::execute
