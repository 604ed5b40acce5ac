#include "driver/gate/Changes.h"
#include "driver/support/Interrupts.h"

using namespace llvm;

namespace cudalint {
namespace {

/// A file's name, a line and a column, all as of the merge base.
using Position = std::tuple<std::string, unsigned, unsigned>;

/// A finding is the same if it has the same rule, place, notes and cause.
using Identity = std::pair<std::string, std::vector<Position>>;

Identity identify(const Record &Found,
                  function_ref<Position(const Place &)> Locate) {
  Identity Id{Found.Rule, {Locate(Found.At)}};
  for (const Remark &Note : Found.Notes)
    Id.second.push_back(Locate(Note.At));
  if (!Found.Calls.empty())
    Id.second.push_back(Locate(Found.Calls.back().At));
  return Id;
}

class Comparison {
public:
  explicit Comparison(const FileChanges &Changes) : Changes(Changes) {}

  /// False if the lines alone do not settle it.
  bool markByLines(Survey &Today) const {
    bool IsSettled = true;
    for (Record &Found : Today.Findings)
      IsSettled &= Found.Touched = touches(Found);
    for (Suppression &Comment : Today.Comments) {
      Comment.Touched = changeOf(Comment.At).IsNew || touches(Comment.At);
      IsSettled &= Comment.Touched || !(Comment.Unmatched ||
                                        (Today.ReportUnused && !Comment.Used));
    }
    return IsSettled;
  }

  void compare(Survey &Today, const Survey &Before) const {
    const auto Then = [](const Place &At) {
      return Position(At.File, At.Line, At.Column);
    };
    const auto Now = [&](const Place &At) {
      const FileChange &Change = changeOf(At);
      return Position(Change.OldName.empty() ? At.File : Change.OldName,
                      Change.Lines.oldLine(At.Line), At.Column);
    };
    std::set<Identity> Old;
    for (const Record &Found : Before.Findings)
      Old.insert(identify(Found, Then));
    for (Record &Found : Today.Findings)
      Found.Touched = Found.Touched || !Old.contains(identify(Found, Now));

    std::set<std::pair<Position, bool>> Idle;
    for (const Suppression &Comment : Before.Comments)
      if (!Comment.Used)
        Idle.emplace(Then(Comment.At), Comment.Unmatched);
    for (Suppression &Comment : Today.Comments)
      Comment.Touched = Comment.Touched ||
                        !Idle.contains({Now(Comment.At), Comment.Unmatched});
  }

private:
  const FileChange &changeOf(const Place &At) const {
    const auto Found = Changes.find(At.File);
    return Found == Changes.end() ? NoChange : Found->second;
  }

  bool touches(const Place &At) const {
    return changeOf(At).Lines.touches(At.Line, At.Line);
  }

  bool touchesStatement(const auto &Site) const {
    return changeOf(Site.At).IsNew ||
           changeOf(Site.At).Lines.touches(
               std::min(Site.FirstLine, Site.At.Line),
               std::max(Site.LastLine, Site.At.Line));
  }

  bool touches(const Record &Found) const {
    return touchesStatement(Found) ||
           (!Found.Calls.empty() && touchesStatement(Found.Calls.back())) ||
           any_of(concat<const Remark>(Found.Notes, Found.Expansions),
                  [&](const Remark &Each) { return touches(Each.At); });
  }

  const FileChanges &Changes;
  const FileChange NoChange;
};

} // namespace

void markChanges(Survey &Today, const FileChanges &Changes,
                 function_ref<Expected<Survey>()> SurveyPast) {
  const Comparison Compared(Changes);
  if (Compared.markByLines(Today))
    return;
  Expected<Survey> Before = interrupted() ? Survey() : SurveyPast();
  if (!Before)
    Today.Warnings.push_back(
        "every finding counts as new, since the merge base "
        "cannot be analysed: " +
        toString(Before.takeError()));
  Compared.compare(Today, Before ? *Before : Survey());
  Today.Unfinished |= interrupted();
}

} // namespace cudalint
