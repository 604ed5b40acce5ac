#include "driver/gate/Baseline.h"
#include "checks/config/Text.h"
#include "driver/support/Files.h"
#include "driver/support/Text.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cudalint {

constexpr int FormatVersion = 1;

BaselineEntry BaselineEntry::of(const Record &Found, StringRef Root) {
  BaselineEntry Entry{utf8(relativeTo(Root, Found.At.File)), Found.Rule,
                      utf8(Found.Function), utf8(Found.Code), Found.Origins};
  if (!Found.Calls.empty()) {
    const CallSite &Cause = Found.Calls.back();
    Entry.CauseFile = utf8(relativeTo(Root, Cause.At.File));
    Entry.CauseFunction = utf8(Cause.Function);
    Entry.CauseCode = utf8(Cause.Code);
  }
  return Entry;
}

// Not static, for json::ObjectMapper finds it by the argument's namespace.
bool fromJSON(const json::Value &Json, BaselineEntry &Entry, json::Path Where) {
  json::ObjectMapper Fields(Json, Where);
  const bool Whole = Fields && Fields.map("file", Entry.File) &&
                     Fields.map("rule", Entry.Rule) &&
                     Fields.map("function", Entry.Function) &&
                     Fields.map("code", Entry.Code) &&
                     Fields.mapOptional("origins", Entry.Origins) &&
                     Fields.mapOptional("edge", Entry.AtEdge);
  Entry.Code = boundedCode(Entry.Code);
  const json::Value *Cause = Whole ? Json.getAsObject()->get("cause") : nullptr;
  if (!Cause)
    return Whole;
  json::ObjectMapper Call(*Cause, Where.field("cause"));
  return Call && Call.map("file", Entry.CauseFile) &&
         Call.map("function", Entry.CauseFunction) &&
         Call.map("code", Entry.CauseCode);
}

Expected<Baseline> parseBaseline(StringRef Path, StringRef Text) {
  const auto Damaged = [&](Error Cause) {
    return make_error<DamagedBaseline>(
        "the baseline '" + Path + "' is damaged (" +
            toString(std::move(Cause)) +
            "); restore it, or run --write-baseline on the whole project",
        inconvertibleErrorCode());
  };
  Expected<json::Value> Json = parseJson(Text);
  if (!Json)
    return Damaged(Json.takeError());
  json::Path::Root Where;
  json::ObjectMapper Fields(*Json, Where);
  int Version = 0;
  if (!Fields || !Fields.map("version", Version))
    return Damaged(Where.getError());
  if (Version != FormatVersion)
    return createStringError(
        formatv("the baseline '{0}' has version {1}, and this release reads "
                "version {2}; upgrade cuda-lint",
                Path, Version, FormatVersion));
  Baseline Entries;
  if (!Fields.map("entries", Entries))
    return Damaged(Where.getError());
  return Entries;
}

Expected<Baseline> readBaseline(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  return parseBaseline(Path, *Text);
}

std::string printBaseline(Baseline Entries) {
  sort(Entries);
  // One entry a line, so that a change reads well in review.
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "{\n  \"version\": " << FormatVersion << ",\n  \"entries\": [";
  ListSeparator Comma(",");
  for (const BaselineEntry &Entry : Entries) {
    Out << Comma << "\n    {\"file\": " << json::Value(Entry.File)
        << ", \"rule\": " << json::Value(Entry.Rule)
        << ", \"function\": " << json::Value(Entry.Function)
        << ", \"code\": " << json::Value(Entry.Code);
    if (Entry.hasCause())
      Out << ", \"cause\": {\"file\": " << json::Value(Entry.CauseFile)
          << ", \"function\": " << json::Value(Entry.CauseFunction)
          << ", \"code\": " << json::Value(Entry.CauseCode) << '}';
    if (!Entry.Origins.empty())
      Out << ", \"origins\": " << json::Value(Entry.Origins);
    if (Entry.AtEdge)
      Out << ", \"edge\": true";
    Out << '}';
  }
  Out << "\n  ]\n}\n";
  return Text;
}

namespace {

enum Likeness { Same, OtherFunction, OtherFile };

/// What an entry and a finding must agree in. Where a name may differ, the
/// origins show that the fault is the same.
BaselineEntry blurred(BaselineEntry Entry, Likeness Round) {
  Entry.AtEdge = false;
  if (Round == Same) {
    Entry.Origins = Entry.Origins.empty() ? "" : "any";
    return Entry;
  }
  Entry.CauseFile.clear();
  Entry.CauseFunction.clear();
  (Round == OtherFile ? Entry.File : Entry.Function).clear();
  return Entry;
}

/// The findings that one entry would cancel.
struct Claim {
  BaselineEntry Entry;
  std::vector<size_t> Findings;
};

/// First each finding with its cause; then, for entries with no cause, all the
/// findings at each place, and all those that pass through each call.
std::vector<std::vector<Claim>> claimsOn(ArrayRef<Record> Findings,
                                         StringRef Root) {
  std::vector<Claim> Causes;
  using PlaceAndRule = std::tuple<StringRef, unsigned, unsigned, StringRef>;
  std::map<PlaceAndRule, Claim> Places, Calls;
  for (const auto [Index, Found] : enumerate(Findings)) {
    Causes.push_back({BaselineEntry::of(Found, Root), {Index}});
    const auto Add = [&](std::map<PlaceAndRule, Claim> &Claims,
                         const auto &Site) {
      Claim &There =
          Claims[{Site.At.File, Site.At.Line, Site.At.Column, Found.Rule}];
      There.Entry = {utf8(relativeTo(Root, Site.At.File)), Found.Rule,
                     utf8(Site.Function), utf8(Site.Code)};
      There.Findings.push_back(Index);
    };
    Add(Places, Found);
    for (const CallSite &Call : Found.Calls)
      Add(Calls, Call);
  }
  std::vector<std::vector<Claim>> All = {std::move(Causes), {}, {}};
  append_range(All[1], make_second_range(Places));
  append_range(All[2], make_second_range(Calls));
  return All;
}

} // namespace

Baseline cancel(std::vector<Record> &Findings, Baseline Entries, StringRef Root,
                function_ref<bool(StringRef)> IsGone) {
  const std::vector<std::vector<Claim>> Claims = claimsOn(Findings, Root);
  BitVector IsHidden(Findings.size());
  for (const Likeness Round : {Same, OtherFunction, OtherFile}) {
    std::multimap<BaselineEntry, BaselineEntry> Unused;
    for (BaselineEntry &Entry : std::exchange(Entries, {})) {
      if (Round == OtherFile && !IsGone(Entry.File))
        Entries.push_back(Entry);
      else
        Unused.emplace(blurred(Entry, Round), Entry);
    }
    for (const std::vector<Claim> &OfOneKind : Claims)
      // Of two copies of a fault, the one on a changed line is the new one.
      for (const bool Touched : {false, true})
        for (const Claim &Each : OfOneKind)
          if (any_of(Each.Findings,
                     [&](size_t Index) {
                       return !IsHidden[Index] &&
                              Findings[Index].Touched == Touched;
                     }) &&
              Unused.extract(blurred(Each.Entry, Round)))
            for (const size_t Index : Each.Findings)
              IsHidden.set(Index);
    append_range(Entries, make_second_range(Unused));
  }
  for (auto [Index, Found] : enumerate(std::exchange(Findings, {})))
    if (!IsHidden[Index])
      Findings.push_back(std::move(Found));
  sort(Entries);
  return Entries;
}

} // namespace cudalint
