#include "driver/fix/Repairs.h"
#include "driver/support/Files.h"

using namespace llvm;

namespace cudalint {

Repairs::File &Repairs::open(const std::string &Path) {
  const auto [Known, New] = Files.try_emplace(Path);
  if (New)
    Known->second.Text = expectedToOptional(readFile(Path)).value_or("");
  return Known->second;
}

static bool isAsAnalysed(StringRef Text, const Edit &Change) {
  return Text.substr(Change.Offset).starts_with(Change.OldText) &&
         Text.substr(Change.Offset - (Change.From.Column - 1) +
                     Change.From.SkippedBytes)
             .starts_with(Change.From.Source);
}

static bool collides(const Repairs::Splices &Planned,
                     std::pair<size_t, size_t> Range) {
  const auto After = Planned.lower_bound(Range);
  return (After != Planned.end() &&
          (After->first == Range || After->first.first < Range.second)) ||
         (After != Planned.begin() &&
          std::prev(After)->first.second > Range.first);
}

bool Repairs::add(ArrayRef<Edit> Fix) {
  std::vector<std::pair<Splices *, Splices::iterator>> Added;
  for (const Edit &Change : Fix) {
    File &Target = open(Change.From.File);
    const Splices::value_type Splice{
        {Change.Offset, Change.Offset + Change.OldText.size()}, Change.NewText};
    const auto Same = Target.Planned.find(Splice.first);
    if (Same != Target.Planned.end() && *Same == Splice)
      continue;
    if (!isAsAnalysed(Target.Text, Change) ||
        collides(Target.Planned, Splice.first)) {
      for (const auto &[Planned, Entry] : Added)
        Planned->erase(Entry);
      return false;
    }
    if (Splice.second != Change.OldText)
      Added.emplace_back(&Target.Planned, Target.Planned.insert(Splice).first);
  }
  return true;
}

std::string Repairs::File::repaired() const {
  return spliced(Text, Planned, 0, Text.size());
}

std::map<std::string, std::string> Repairs::repairedTexts() const {
  std::map<std::string, std::string> Texts;
  for (const auto &[Path, Target] : Files)
    if (!Target.Planned.empty())
      Texts[Path] = Target.repaired();
  return Texts;
}

std::string spliced(StringRef Text, const Repairs::Splices &Planned,
                    size_t Begin, size_t End) {
  std::string Result;
  const size_t Limit = End + (End == Text.size());
  for (const auto &[Range, New] : make_range(Planned.lower_bound({Begin, 0}),
                                             Planned.lower_bound({Limit, 0}))) {
    Result += Text.slice(Begin, Range.first);
    Result += New;
    Begin = Range.second;
  }
  return Result += Text.slice(Begin, End);
}

Error Repairs::write(const std::string &Path) const {
  const File &Target = Files.at(Path);
  Expected<std::string> Now = readFile(Path);
  if (!Now)
    return Now.takeError();
  // It may have been repaired through another hard link.
  if (*Now == Target.repaired())
    return Error::success();
  if (*Now != Target.Text)
    return createStringError("'" + Path + "' has changed since it was read");
  return writeFile(Path, Target.repaired());
}

/// A name as git writes it in the header of a patch.
static std::string headerName(const std::string &Name) {
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(Name);
  if (Escaped != Name)
    return '"' + Escaped + '"';
  return Name.find(' ') == std::string::npos ? Name : Name + '\t';
}

std::string Repairs::patch(StringRef Root) const {
  std::string Patch;
  for (const auto &[Path, Target] : Files)
    if (const std::string Name = relativeTo(Root, Path).str();
        !Target.Planned.empty())
      Patch += "--- " + headerName("a/" + Name) + "\n+++ " +
               headerName("b/" + Name) + "\n" +
               hunks(Target.Text, Target.Planned);
  return Patch;
}

} // namespace cudalint
