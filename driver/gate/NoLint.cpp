#include "driver/gate/NoLint.h"
#include "checks/config/Config.h"
#include "clang-tidy/GlobList.h"
#include "driver/result/Statements.h"
#include "driver/support/Files.h"
#include "driver/support/LineHashes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

// Split, or clang-tidy would obey it in this file.
constexpr StringLiteral Keyword = "NO"
                                  "LINT";

/// Reads the list in brackets at the start of Rest.
static std::string takeGlobs(StringRef &Rest) {
  const auto [Inside, After] = Rest.drop_front().split(')');
  Rest = After;
  return join(
      map_range(split(Inside, ','), [](StringRef G) { return G.trim(); }), ",");
}

std::vector<Suppression> findSuppressions(StringRef File, StringRef Text) {
  std::vector<Suppression> Found;
  // The index of each open block, and whether it has a list.
  std::vector<std::pair<size_t, bool>> OpenBlocks;
  if (!Text.contains(Keyword))
    return Found;
  const LineHashes Hashes(Text);
  const Statements Code(Text.str());
  const char *const Start = Text.data();
  Text.consume_front(ByteOrderMark);
  const bool IsAscii = isASCII(Text);
  for (unsigned Number = 1; !Text.empty(); ++Number) {
    const StringRef Line = Text.take_front(Text.find_first_of("\r\n"));
    Text = Text.drop_front(Line.size());
    Text = Text.substr(Text.starts_with("\r\n") ? 2 : 1);
    for (StringRef Rest = Line; Rest.contains(Keyword);) {
      const unsigned Column =
          Line.size() - Rest.size() + Rest.find(Keyword) + 1;
      Rest = Rest.split(Keyword).second;
      const StringRef Kind = Rest.take_while(isAlpha);
      Rest = Rest.drop_front(Kind.size());
      if (!is_contained({"", "NEXTLINE", "BEGIN", "END"}, Kind))
        continue;
      const bool HasList = Rest.starts_with("(") && Rest.contains(')');
      Suppression Comment{{File.str(), Number, Column},
                          HasList ? takeGlobs(Rest) : "*"};
      Comment.At.quote(Line, IsAscii);
      Comment.LineHash = Hashes.ofLine(Number);
      Comment.Conditional =
          Code.around((Kind.empty() ? Line.ltrim() : Text.ltrim()).data() -
                      Start)
              .Conditional;
      Comment.At.EndColumn = Line.size() - Rest.size() + 1;
      if (Kind == "END" && !OpenBlocks.empty() &&
          OpenBlocks.back().second == HasList &&
          Found[OpenBlocks.back().first].Globs == Comment.Globs) {
        Suppression &Block = Found[OpenBlocks.back().first];
        OpenBlocks.pop_back();
        Block.To = {Number, Column};
        Block.Unmatched = false;
        continue;
      }
      if (Kind == "BEGIN" || Kind == "END") {
        Comment.From = {Number, Column};
        Comment.Unmatched = true;
      } else {
        Comment.From = {Number + !Kind.empty(), 0};
        Comment.To = {Comment.From.first + 1, 0};
      }
      if (Kind == "BEGIN")
        OpenBlocks.emplace_back(Found.size(), HasList);
      Found.push_back(std::move(Comment));
    }
  }
  return Found;
}

static bool names(const Suppression &Comment, StringRef Rule) {
  return clang::tidy::GlobList(Comment.Globs, /*KeepNegativeGlobs=*/false)
      .contains(Rule);
}

bool Suppression::silences(const Place &Where, StringRef Rule) const {
  const std::pair Position(Where.Line, Where.Column);
  return From <= Position && Position < To && names(*this, Rule);
}

std::vector<Suppression> &Suppressions::of(const std::string &File) {
  const auto [Known, New] = ByFile.try_emplace(File);
  if (New)
    Known->second = findSuppressions(File, Sources.text(File));
  return Known->second;
}

bool Suppressions::silence(const Record &Found) {
  bool Silenced = false;
  const auto Ask = [&](const Place &At) {
    for (Suppression &Comment : of(At.File))
      if (Comment.silences(At, Found.Rule))
        Silenced = Comment.Used = true;
  };
  Ask(Found.At);
  for_each(Found.MacroTrail, Ask);
  for (const CallSite &Call : Found.Calls) {
    Ask(Call.At);
    for_each(Call.MacroTrail, Ask);
  }
  return Silenced;
}

std::vector<Suppression> Suppressions::all() const {
  std::vector<Suppression> All;
  for (const auto &InFile : make_second_range(ByFile))
    append_range(All, InFile);
  return All;
}

std::optional<Record> complainAbout(const Suppression &Idle,
                                    ArrayRef<std::string> RulesRun) {
  Record Complaint{Idle.At, UnusedNolintRule.str()};
  Complaint.Code = (Keyword + "(" + Idle.Globs + ")").str();
  Complaint.FirstLine = Complaint.LastLine = Idle.At.Line;
  Complaint.FailOn = Idle.FailOn;
  Complaint.LineHash = Idle.LineHash;
  Complaint.Touched = Idle.Touched;
  const auto IsNamed = [&](StringRef Rule) { return names(Idle, Rule); };
  if (Idle.Unmatched) {
    Complaint.Message = ("this comment silences nothing: a " + Keyword +
                         "BEGIN needs a " + Keyword + "END with the same list")
                            .str();
    return any_of(RulesRun, IsNamed) ? std::optional(Complaint) : std::nullopt;
  }
  // Any other glob may be meant for one of clang-tidy's own checks.
  for (const StringRef Glob : split(Idle.Globs, ',')) {
    if (!Glob.starts_with("cuda-"))
      return std::nullopt;
    if (Error Mistyped = checkRuleGlobs(Glob)) {
      Complaint.Message = toString(std::move(Mistyped));
      return Complaint;
    }
  }
  for (const RuleInfo &Info : allRules())
    if (IsNamed(Info.Name) && !is_contained(RulesRun, Info.Name) &&
        (Info.Set == RuleSet::Default || !StringRef(Idle.Globs).contains('*')))
      return std::nullopt;
  Complaint.Message = "this comment silences nothing; remove it";
  return Complaint;
}

} // namespace cudalint
