#include "checks/config/IgnoreRules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

using namespace llvm;

namespace cudalint {

static bool matches(ArrayRef<std::string> Pattern, ArrayRef<std::string> Path) {
  if (Pattern.empty() || Path.empty())
    return Pattern.empty() && Path.empty();
  if (Pattern.front() == "**")
    return Pattern.size() == 1 || matches(Pattern.drop_front(), Path) ||
           matches(Pattern, Path.drop_front());
  return fnmatch(Pattern.front().c_str(), Path.front().c_str(), 0) == 0 &&
         matches(Pattern.drop_front(), Path.drop_front());
}

void IgnoreRules::add(StringRef Folder, StringRef Lines) {
  for (StringRef Line : split(Lines, '\n')) {
    Line = Line.rtrim(" \r");
    if (Line.empty() || Line.starts_with("#"))
      continue;
    Rule &Added = Rules.emplace_back(Rule{Folder.rtrim('/').str() + '/'});
    Added.Negated = Line.consume_front("!");
    Added.OnlyFolders = Line.consume_back("/");
    if (!Line.contains('/'))
      Added.Segments.emplace_back("**");
    Line.consume_front("./");
    for (const StringRef Segment : split(Line.ltrim('/'), '/'))
      Added.Segments.push_back(Segment.str());
  }
}

bool IgnoreRules::ignores(StringRef Path, bool IsFolder) const {
  std::vector<std::string> Segments;
  for (const StringRef Segment : split(Path, '/'))
    Segments.push_back(Segment.str());
  for (const Rule &Each : reverse(Rules)) {
    if ((Each.OnlyFolders && !IsFolder) || !Path.starts_with(Each.Folder))
      continue;
    const size_t Depth = StringRef(Each.Folder).count('/');
    if (matches(Each.Segments, ArrayRef(Segments).drop_front(Depth)))
      return !Each.Negated;
  }
  return false;
}

bool IgnoreRules::covers(StringRef File) const {
  for (StringRef Path = File; Path.size() > 1;
       Path = sys::path::parent_path(Path))
    if (ignores(Path, /*IsFolder=*/Path != File))
      return true;
  return false;
}

} // namespace cudalint
