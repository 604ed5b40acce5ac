#include "driver/gate/Groups.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace llvm;

namespace cudalint {

/// Each group's members, in order.
static std::vector<std::vector<Record *>>
membersOf(std::vector<Record> &Findings) {
  IntEqClasses Classes(Findings.size());
  std::map<std::pair<StringRef, Blame>, unsigned> FirstWith;
  for (const auto [Index, Found] : enumerate(Findings))
    for (const Blame &Culprit : Found.Culprits)
      Classes.join(Index, FirstWith
                              .try_emplace({Culprit.SpansRules ? StringRef()
                                                               : Found.Rule,
                                            Culprit},
                                           Index)
                              .first->second);
  Classes.compress();
  std::vector<std::vector<Record *>> Groups(Classes.getNumClasses());
  for (const auto [Index, Found] : enumerate(Findings))
    Groups[Classes[Index]].push_back(&Found);
  return Groups;
}

std::vector<Record> groupByCulprit(std::vector<Record> &Findings) {
  // By their address in Findings, which is their order.
  std::map<const Record *, Record> Leaders;
  for (const std::vector<Record *> &Members : membersOf(Findings)) {
    // The repair belongs before the place that execution meets first.
    const Record *First = *min_element(Members, [](Record *A, Record *B) {
      return std::tie(B->Level, B->Promoted, A->Order) <
             std::tie(A->Level, A->Promoted, B->Order);
    });
    for (Record *Each : Members)
      Each->Group = First->Fingerprint;
    Record &Leader = Leaders[First] = *First;
    for (const Record *Each : Members) {
      if (Each == First)
        continue;
      Leader.Others.push_back({Each->At, "same cause: " + Each->Message});
      for (const Remark &Note : Each->Notes)
        if (Note.Text == OtherCauseText && !is_contained(Leader.Notes, Note))
          Leader.Notes.push_back(Note);
    }
  }
  std::vector<Record> Sorted;
  Sorted.reserve(Leaders.size());
  for (Record &Leader : make_second_range(Leaders))
    Sorted.push_back(std::move(Leader));
  return Sorted;
}

} // namespace cudalint
