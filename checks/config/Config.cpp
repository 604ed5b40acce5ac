#include "checks/config/Config.h"
#include "checks/config/Text.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tidy::GlobList;

namespace cudalint {

Error PathFilter::add(StringRef Glob) {
  StringRef Rest = Glob.rtrim('/');
  if (Rest.starts_with("!"))
    return createStringError("an exclude cannot be negated: '" + Glob + "'");
  const bool Anchored = !Rest.consume_front("**/") && Rest.contains('/');
  std::ignore = Rest.consume_front("./") || Rest.consume_front("/");
  auto Text =
      std::make_shared<std::string>(join(split(Rest, "/**/"), "{/,/*/}"));
  Expected<GlobPattern> Compiled = GlobPattern::create(*Text, 1024);
  if (!Compiled)
    return createStringError("'" + Glob +
                             "': " + toString(Compiled.takeError()));
  Patterns.push_back({Text, std::move(*Compiled), Anchored});
  return Error::success();
}

bool PathFilter::matches(StringRef Path) const {
  for (const Pattern &Each : Patterns)
    for (StringRef Tail = Path; !Tail.empty();
         Tail = Each.Anchored ? "" : Tail.split('/').second)
      for (StringRef Part = Tail; !Part.empty();
           Part = sys::path::parent_path(Part))
        if (Each.Glob.match(Part))
          return true;
  return false;
}

bool Config::excludes(StringRef Path) const {
  return Path.consume_front(Folder) && Path.consume_front("/") &&
         Excludes.matches(Path);
}

std::optional<Severity> Config::severity(StringRef Rule) const {
  for (const auto &[Globs, Level] : reverse(Severities))
    if (GlobList(Globs).contains(Rule))
      return Level;
  return std::nullopt;
}

std::vector<const RuleInfo *> Config::rules(StringRef MoreChecks) const {
  const std::string Changes = (Checks + "," + MoreChecks).str();
  const std::string FromAll = "*," + Changes;
  const GlobList ForDefault(FromAll), ForStrict(Changes);
  std::vector<const RuleInfo *> Enabled;
  for (const RuleInfo &Info : allRules())
    if ((Info.Set == RuleSet::Default ? ForDefault : ForStrict)
            .contains(Info.Name))
      Enabled.push_back(&Info);
  return Enabled;
}

std::string findConfig(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path)) {
    SmallString<256> Candidate(Path);
    sys::path::append(Candidate, ConfigName);
    if (sys::fs::exists(Candidate))
      return std::string(Candidate);
  }
  return "";
}

Error checkRuleGlobs(StringRef Globs) {
  std::vector<StringRef> Names;
  for (const RuleInfo &Info : allRules())
    Names.push_back(Info.Name);
  const GlobList Parsed(Globs);
  for (const auto &Item : Parsed.getItems())
    if (!Item.Text.empty() && none_of(Names, [&](StringRef Name) {
          return Item.Regex.match(Name);
        })) {
      const std::string Hint = suggest(Item.Text, Names);
      return createStringError(
          "no rule is named '" + Item.Text + "'" +
          (Hint.empty() ? "; cuda-lint --list-rules names them all" : Hint));
    }
  return Error::success();
}

} // namespace cudalint
