#include "driver/fix/Repairs.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {
namespace {

constexpr unsigned ContextLines = 3;

size_t lineStart(StringRef Text, size_t Offset) {
  return Text.rfind('\n', Offset) + 1;
}

size_t nextLine(StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

struct Hunk {
  std::string Body;
  int OldLines = 0, NewLines = 0;

  void add(char Sign, StringRef Lines) {
    for (; !Lines.empty(); Lines = Lines.split('\n').second) {
      Body += (Twine(Sign) + Lines.split('\n').first + "\n").str();
      if (!Lines.contains('\n'))
        Body += "\\ No newline at end of file\n";
      OldLines += Sign != '+';
      NewLines += Sign != '-';
    }
  }
};

/// The stretches of whole lines that change, and the same with context.
using Stretches = std::vector<std::pair<size_t, size_t>>;

void extend(Stretches &All, size_t Begin, size_t End) {
  if (!All.empty() && Begin <= All.back().second)
    All.back().second = End;
  else
    All.emplace_back(Begin, End);
}

} // namespace

std::string hunks(StringRef Text, const Repairs::Splices &Planned) {
  Stretches Changed, Shown;
  for (const auto &Range : make_first_range(Planned)) {
    size_t Begin = lineStart(Text, Range.first);
    size_t End = nextLine(Text, Range.second);
    extend(Changed, Begin, End);
    for (unsigned I = 0; I < ContextLines; ++I) {
      Begin = Begin ? lineStart(Text, Begin - 1) : 0;
      End = nextLine(Text, End);
    }
    extend(Shown, Begin, End);
  }

  std::string Result;
  int Growth = 0;
  auto Next = Changed.begin();
  for (auto [Done, End] : Shown) {
    const int First = Text.take_front(Done).count('\n') + 1;
    Hunk Lines;
    for (; Next != Changed.end() && Next->second <= End; ++Next) {
      const std::string New = spliced(Text, Planned, Next->first, Next->second);
      // The line that a new one follows does not change.
      const StringRef Old = Text.slice(Next->first, Next->second);
      const size_t Kept =
          Old.ends_with("\n") && New.starts_with(Old) ? Old.size() : 0;
      Lines.add(' ', Text.slice(Done, Next->first + Kept));
      Lines.add('-', Old.substr(Kept));
      Lines.add('+', StringRef(New).substr(Kept));
      Done = Next->second;
    }
    Lines.add(' ', Text.slice(Done, End));
    Result += formatv("@@ -{0},{1} +{2},{3} @@\n{4}", First, Lines.OldLines,
                      First + Growth, Lines.NewLines, Lines.Body);
    Growth += Lines.NewLines - Lines.OldLines;
  }
  return Result;
}

} // namespace cudalint
