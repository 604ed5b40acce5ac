#include "driver/gate/Verdict.h"
#include "driver/commands/FileKinds.h"
#include "driver/gate/Coverage.h"
#include "driver/gate/Groups.h"
#include "driver/support/Files.h"
#include "driver/support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;

namespace cudalint {

StringRef Verdict::shown(StringRef Path) const {
  return relativeTo(WorkingFolder, Path);
}

StringRef Verdict::inProject(StringRef Path) const {
  return relativeTo(Root, Path);
}

std::vector<const FileResult *> Verdict::incomplete() const {
  std::vector<const FileResult *> Found;
  for (const FileResult &File : Files)
    if (File.Outcome.Status != FileStatus::Analysed)
      Found.push_back(&File);
  return Found;
}

static void addIdleComments(Survey &All, const Coverage &Seen) {
  std::set<Place> Used;
  for (const Suppression &Comment : All.Comments)
    if (Comment.Used)
      Used.insert(Comment.At);
  for (const Suppression &Comment : All.Comments)
    if (Comment.Unmatched ||
        (All.ReportUnused && !Used.contains(Comment.At) &&
         Seen.isSettled(Comment.At.File) && !Comment.Conditional))
      if (std::optional<Record> Complaint =
              complainAbout(Comment, Seen.rulesRunOn(Comment.At.File)))
        All.Findings.push_back(std::move(*Complaint));
}

static void addUnreadFiles(Survey &All) {
  StringSet<> Read;
  for (const FileResult &Result : All.Files) {
    Read.insert(Result.File);
    Read.insert_range(Result.UserFiles);
  }
  for (const std::string &File : All.Unread)
    if (!Read.contains(File))
      All.Files.push_back(
          {File,
           {FileStatus::Skipped,
            languageOfName(File) ? "the database does not list it"
                                 : "no #include of it was reached",
            "", "name it to have it analysed, or exclude it"}});
}

static std::vector<Remark> eachFunctionOnce(ArrayRef<FileResult> Files) {
  std::map<Place, std::string> Names;
  for (const FileResult &File : Files)
    for (const Remark &Function : File.OverBudget) {
      std::string &Name =
          Names.try_emplace(Function.At, Function.Text).first->second;
      Name = std::min(Name, Function.Text);
    }
  std::vector<Remark> Functions;
  Functions.reserve(Names.size());
  for (const auto &[At, Name] : Names)
    Functions.push_back({At, Name});
  return Functions;
}

static void addFingerprints(Survey &All) {
  StringMap<unsigned> Copies;
  const Record *Last = nullptr;
  for (Record &Found : All.Findings) {
    if (Last && haveSameRuleAndPlace(*Last, Found)) {
      Found.Fingerprint = Last->Fingerprint;
      continue;
    }
    Last = &Found;
    const BaselineEntry Key = BaselineEntry::of(Found, All.Root);
    const std::string Hash = stableHash(
        join_items('\n', Key.File, Key.Rule, Key.Function, Key.Code));
    Found.Fingerprint = Hash + ":" + utostr(++Copies[Hash]);
  }
}

static std::vector<FileResult> eachFileOnce(std::vector<FileResult> Files) {
  sort(Files, [](const FileResult &A, const FileResult &B) {
    return std::tie(A.File, B.Outcome.Status, A.Outcome.Cause, A.Outcome.Place,
                    B.OverBudget) < std::tie(B.File, A.Outcome.Status,
                                             B.Outcome.Cause, B.Outcome.Place,
                                             A.OverBudget);
  });
  Files.erase(unique(Files, [](auto &A, auto &B) { return A.File == B.File; }),
              Files.end());
  return Files;
}

static size_t countGroups(std::vector<Record> Sorted) {
  keepEachPlaceOnce(Sorted);
  return groupByCulprit(Sorted).size();
}

Verdict judge(Survey All, bool IsShard) {
  const Coverage Seen(All, IsShard);
  addIdleComments(All, Seen);
  if (!IsShard && !All.Unfinished)
    addUnreadFiles(All);
  keepEachCauseOnce(All.Findings);
  addFingerprints(All);

  Verdict Result{All.Root, All.WorkingFolder};
  Result.OverBudget = eachFunctionOnce(All.Files);
  const auto Support = std::stable_partition(
      All.Files.begin(), All.Files.end(),
      [](const FileResult &File) { return !File.IsSupporting; });
  Result.Supporting = eachFileOnce({Support, All.Files.end()});
  All.Files.erase(Support, All.Files.end());
  for (FileResult &File : eachFileOnce(std::move(All.Files)))
    (File.Outcome.Status == FileStatus::Skipped ? Result.Skipped : Result.Files)
        .push_back(std::move(File));
  Result.Findings = std::move(All.Findings);
  Result.Texts = std::move(All.Texts);
  Result.Rules = All.Rules;
  Result.Warnings = All.Warnings;
  Result.Unfinished = All.Unfinished;
  Result.Reach = All.Reach;
  Result.Spent = All.Spent;
  Result.SupportLeftOut = All.SupportLeftOut;

  const size_t Total = countGroups(Result.Findings);
  for (BaselineEntry &Entry :
       cancel(Result.Findings, All.Known.Entries, All.Known.Root,
              [&](StringRef File) { return All.Known.isGone(File); }))
    (Seen.isRepaired(Entry) ? Result.Stale : Result.Undecided)
        .push_back(std::move(Entry));
  const size_t Unknown = countGroups(Result.Findings);
  erase_if(Result.Findings, [](const Record &Found) { return !Found.Touched; });
  Result.Causes = Result.Findings;
  keepEachPlaceOnce(Result.Findings);
  Result.Groups = groupByCulprit(Result.Findings);
  // A group may fall in two when a place that joined them is hidden.
  Result.HiddenByBaseline = Total - std::min(Total, Unknown);
  Result.HiddenByDiff = Unknown - std::min(Unknown, Result.Groups.size());

  if (All.Unfinished || (!All.AllowPartial && !Result.incomplete().empty()))
    Result.Status = Trouble;
  else if (any_of(Result.Findings, [&](const Record &Found) {
             return static_cast<unsigned>(Found.Level) >= Found.FailOn;
           }))
    Result.Status = HasFindings;
  return Result;
}

} // namespace cudalint
