#ifndef CUDA_LINT_CHECKS_DEVICE_THREADCHOICE_H
#define CUDA_LINT_CHECKS_DEVICE_THREADCHOICE_H

// Which threads and blocks the search for races sets against each other.

#include "checks/device/Search.h"

namespace cudalint::device {

/// Whether it depends on threadIdx.y or threadIdx.z.
bool movesAcrossRows(const Term *Value);

/// Whether the rows of a guessed block only ever count as further threads. Such
/// code suits a block of one row just as well.
bool flattensBlock(Search &In);

/// A guessed block is too large from the first thread that overruns an array,
/// and along an axis that the kernel passes over.
Threads likelyThreads(Search &In);

/// Whether an access works on the row of blockDim elements that the axis
/// selects, under guards that treat all rows alike.
bool keepsToRow(const Event &Access, unsigned Axis);

/// Whether a thread gets this far into the memory only if a bound that is not
/// known gives it another round.
bool walksPastKnownEnd(Search &In, const Event &Access, Thread Who);

/// Whether each warp has a part of the memory, and this thread's access lies in
/// the next one's.
bool straysIntoNextWarp(Search &In, const Event &Access, unsigned Rank);

/// The block along x in which the index of a store starts over, as with
/// (i / n) % m. It is 0 if there is none that the neighbour has not shown.
int64_t repeatingBlock(const Trace &Run);

} // namespace cudalint::device

#endif
