#include "driver/result/FileResult.h"
#include "driver/support/Hash.h"
#include "driver/support/Text.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint {

void Place::quote(StringRef Text, bool IsAscii) {
  // A little more than is shown, so that a report can tell that there is more.
  constexpr unsigned Margin = Context + 4;
  const auto StartsCharacter = [](char Byte) { return (Byte & 0xC0) != 0x80; };
  SkippedBytes = Column > Margin ? Column - Margin : 0;
  for (int I = 0; I < 3 && SkippedBytes && SkippedBytes < Text.size() &&
                  !StartsCharacter(Text[SkippedBytes]);
       ++I)
    --SkippedBytes;
  SkippedCharacters =
      IsAscii ? SkippedBytes
              : count_if(utf8(Text.take_front(SkippedBytes)), StartsCharacter);
  const StringRef Near =
      Text.slice(SkippedBytes, size_t{Column} + Margin + Margin);
  Source = Near.substr(0, Near.find_first_of("\r\n"));
}

std::string boundedCode(StringRef Tokens) {
  constexpr size_t Longest = 8192, Kept = 200;
  if (Tokens.size() <= Longest)
    return Tokens.str();
  const std::string Text = utf8(Tokens);
  return utf8(Text.substr(0, Kept)) + "... " + stableHash(Text);
}

static auto ruleAndPlace(const Record &Found) {
  return std::tie(Found.At.File, Found.At.Line, Found.At.Column, Found.Rule);
}

bool haveSameRuleAndPlace(const Record &A, const Record &B) {
  return ruleAndPlace(A) == ruleAndPlace(B);
}

/// Among the findings of one rule and place, keeps one for each Key.
template <typename KeyOf>
static void keepOnePer(std::vector<Record> &Findings, KeyOf Key) {
  std::vector<Record> Kept;
  std::map<decltype(Key(Record())), size_t> Indices;
  for (Record &Found : Findings) {
    if (!Kept.empty() && !haveSameRuleAndPlace(Kept.back(), Found))
      Indices.clear();
    const auto [Known, IsNew] = Indices.try_emplace(Key(Found), Kept.size());
    if (IsNew)
      Kept.push_back(std::move(Found));
    else if (Found.Touched && !Kept[Known->second].Touched)
      Kept[Known->second] = std::move(Found);
  }
  Findings = std::move(Kept);
}

void keepEachCauseOnce(std::vector<Record> &Findings) {
  stable_sort(Findings, [](const Record &A, const Record &B) {
    return ruleAndPlace(A) < ruleAndPlace(B);
  });
  keepOnePer(Findings, [](const Record &Found) {
    const Place &At = Found.Calls.empty() ? Found.At : Found.Calls.back().At;
    return std::pair(At.File, At.Offset);
  });
}

void keepEachPlaceOnce(std::vector<Record> &Findings) {
  const std::vector<Record> All = Findings;
  keepOnePer(Findings, [](const Record &) { return 0; });
  auto Kept = Findings.begin();
  for (const Record &Other : All) {
    while (!haveSameRuleAndPlace(*Kept, Other))
      ++Kept;
    if (!Other.Calls.empty() && none_of(Kept->Notes, [&](const Remark &Note) {
          return Note.At == Other.Calls.back().At;
        }))
      Kept->Notes.push_back({Other.Calls.back().At, OtherCauseText.str()});
  }
}

void forEachPath(Record &Found, PathVisitor Visit) {
  Visit(Found.At.File);
  for (Remark &Each : concat<Remark>(Found.Notes, Found.Expansions))
    Visit(Each.At.File);
  for (Place &Each : Found.MacroTrail)
    Visit(Each.File);
  for (CallSite &Call : Found.Calls) {
    Visit(Call.At.File);
    for (Place &Each : Call.MacroTrail)
      Visit(Each.File);
  }
  for (Blame &Culprit : Found.Culprits)
    for (std::string &File : make_first_range(Culprit.At))
      Visit(File);
  for (FlowStep &Step : Found.Flow)
    Visit(Step.At.File);
  Visit(Found.Unit);
  for (fixes::FileRange *Each : {&Found.FixAt, &Found.Counterpart})
    if (!Each->File.empty())
      Visit(Each->File);
  for (Edit &Each : Found.Fix) {
    Visit(Each.From.File);
    Visit(Each.To.File);
  }
}

void forEachPath(FileResult &Result, PathVisitor Visit) {
  Visit(Result.File);
  if (!Result.Outcome.Place.empty())
    Visit(Result.Outcome.Place);
  for (std::string &File : Result.UserFiles)
    Visit(File);
  for (Record &Found : Result.Findings)
    forEachPath(Found, Visit);
  for (Remark &Function : Result.OverBudget)
    Visit(Function.At.File);
}

} // namespace cudalint
