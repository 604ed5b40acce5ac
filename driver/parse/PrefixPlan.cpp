#include "driver/parse/PrefixPlan.h"
#include "driver/dialect/Headers.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace cudalint {

static constexpr unsigned MaxLibraryLayers = 3;
static constexpr size_t FewFiles = 2;

static constexpr StringLiteral Common[] = {
    "algorithm", "array",  "cassert", "cfloat",        "chrono",     "climits",
    "cstdint",   "cstdio", "cstring", "fstream",       "functional", "iomanip",
    "iostream",  "map",    "memory",  "numeric",       "set",        "sstream",
    "stdexcept", "string", "tuple",   "unordered_map", "utility",    "vector"};

static constexpr StringLiteral Rarer[] = {
    "atomic",        "complex",    "condition_variable",
    "deque",         "filesystem", "future",
    "list",          "mutex",      "queue",
    "random",        "regex",      "thread",
    "unordered_set", "valarray"};

/// Roughly, in tens of milliseconds.
static unsigned costOf(StringRef Header) {
  if (Header.starts_with("thrust/") || Header.starts_with("cub/") ||
      Header.starts_with("torch/") || Header.starts_with("ATen/"))
    return 50;
  if (Header.contains('/') || Header.starts_with("cooperative_groups"))
    return 15;
  return 4;
}

/// Writing a layer costs about this much beyond reading its headers.
static constexpr unsigned LayerCost = 10;

std::vector<std::string> systemFlags(ArrayRef<std::string> ClangFlags) {
  std::vector<std::string> Kept;
  for (size_t I = 0; I < ClangFlags.size(); ++I)
    if (is_contained({"-I", "-iquote", "-include"}, ClangFlags[I]))
      ++I;
    else
      Kept.push_back(ClangFlags[I]);
  return Kept;
}

HeaderList preludeOf(const Unit &Source) {
  for (const StringRef Flag : Source.ClangFlags)
    if (Flag.starts_with(DialectFolder) && Flag.ends_with(".h"))
      return {sys::path::filename(Flag).str()};
  return {};
}

static bool isC(const Unit &Source) { return Source.ClangFlags[1] == "c"; }

HeaderList commonHeadersOf(const Unit &Source) {
  return isC(Source) ? HeaderList()
                     : HeaderList(std::begin(Common), std::end(Common));
}

HeaderList slowHeadersOf(const Unit &Source) {
  HeaderList Headers;
  if (isC(Source))
    return Headers;
  for (const std::string &Name : Source.StandardHeaders)
    if (is_contained(Common, Name) || is_contained(Rarer, Name))
      Headers.push_back(Name);
  append_range(Headers, Source.UmbrellaHeaders);
  for (const std::string &Name : Source.LibraryHeaders)
    if (!is_contained(Headers, Name))
      Headers.push_back(Name);
  return Headers;
}

PrefixPlan::PrefixPlan(ArrayRef<const Unit *> Units) {
  std::map<std::vector<std::string>, std::vector<Member>> Groups;
  for (const Unit *Source : Units) {
    if (Source->ClangFlags.empty())
      continue;
    HeaderList Headers = slowHeadersOf(*Source);
    std::vector<HeaderList> &Own = Layers[Source->File];
    // One list for all is precompiled once, whatever each file takes from it.
    if (!Source->UmbrellaHeaders.empty() ||
        (Units.size() > FewFiles && !Headers.empty())) {
      Own = {commonHeadersOf(*Source)};
      erase_if(Headers,
               [](StringRef Name) { return is_contained(Common, Name); });
    }
    // These take half a minute, so every run must come to the same layers.
    for (const std::string &Name : Source->UmbrellaHeaders) {
      Own.push_back({Name});
      erase(Headers, Name);
    }
    if (Units.size() <= FewFiles) {
      Own.push_back(std::move(Headers));
      continue;
    }
    std::vector<std::string> Below = systemFlags(Source->ClangFlags);
    append_range(Below, preludeOf(*Source));
    append_range(Below, Source->UmbrellaHeaders);
    Groups[Below].push_back({Source->File, std::move(Headers), Source->Parses});
  }
  for (auto &[Below, Group] : Groups)
    share(std::move(Group), 0);
}

/// Takes the header whose sharing saves most, and with it all else that its
/// includers have in common. Then does the same for the rest of each side.
void PrefixPlan::share(std::vector<Member> Group, unsigned Depth) {
  while (Depth < MaxLibraryLayers) {
    std::map<std::string, std::vector<const Member *>> Includers;
    for (const Member &Each : Group)
      for (const std::string &Header : Each.Remaining)
        Includers[Header].push_back(&Each);

    HeaderList Best;
    size_t BestSaving = LayerCost;
    for (const auto &[Header, Members] : Includers) {
      HeaderList Shared = Members.front()->Remaining;
      for (const Member *Each : Members)
        erase_if(Shared, [&](const std::string &Name) {
          return !is_contained(Each->Remaining, Name);
        });
      size_t Saving = 0, Parses = 0;
      for (const Member *Each : Members)
        Parses += Each->Parses;
      for (const std::string &Name : Shared)
        Saving += costOf(Name) * (Parses - 1);
      if (Saving > BestSaving)
        std::tie(Best, BestSaving) = std::pair(std::move(Shared), Saving);
    }
    if (Best.empty())
      return;

    std::vector<Member> With, Without;
    for (Member &Each : Group) {
      HeaderList Rest = Each.Remaining;
      erase_if(Rest, [&](const std::string &Name) {
        return is_contained(Best, Name);
      });
      if (Rest.size() + Best.size() != Each.Remaining.size()) {
        Without.push_back(std::move(Each));
        continue;
      }
      Layers[Each.File].push_back(Best);
      With.push_back({Each.File, std::move(Rest), Each.Parses});
    }
    share(std::move(With), Depth + 1);
    Group = std::move(Without);
  }
}

std::vector<HeaderList> PrefixPlan::layers(const Unit &Source) const {
  if (!Source.InlineSource)
    return Layers.lookup(Source.File);
  // One Python file has several sources, which include different headers.
  return PrefixPlan(&Source).Layers.lookup(Source.File);
}

} // namespace cudalint
