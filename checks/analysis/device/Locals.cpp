#include "checks/analysis/device/Locals.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint::device {

template <typename Cells> static auto firstPast(Cells &All, int64_t Offset) {
  return llvm::partition_point(
      All, [&](const auto &Each) { return Each.end() <= Offset; });
}

Locals::Cells &Locals::cells(const Region &In) {
  if (Contents.size() <= In.Id)
    Contents.resize(In.Id + 1);
  return Contents[In.Id];
}

/// Merges the layers of branches that have ended, and gives the value.
const Term *Locals::settle(Cell &Content, const Path *When) {
  auto &Layers = Content.Layers;
  while (!When->isUnder(Layers.back().When)) {
    const Layer Top = Layers.pop_back_val();
    const Path *Fork = commonAncestor(Top.When, When);
    // The other threads never set it, so they cannot rightly read it.
    if (Layers.empty()) {
      Layers.push_back({Fork, Top.Value});
      break;
    }
    const Layer Below = Layers.back();
    if (Below.When->Depth >= Fork->Depth)
      Fork = Layers.pop_back_val().When;
    Layers.push_back({Fork, Run.Make.select(Run.relative(Top.When, Fork),
                                            Top.Value, Below.Value)});
  }
  const Term *Value = Layers.back().Value;
  for (const Path *Link = When; Link && Value->Kind == Op::Select;
       Link = Link->Parent) {
    const Term *Held = Link->Condition;
    if (Held == Value->left())
      Value = Value->right();
    else if (Held->Kind == Op::Not && Held->left() == Value->left())
      Value = Value->Operands[2];
  }
  return Value;
}

void Locals::split(Cells &All, int64_t At) {
  auto *Left = firstPast(All, At);
  if (Left == All.end() || Left->Offset >= At)
    return;
  Cell Right{At, Left->end() - At, Left->Layers};
  Left->Size = At - Left->Offset;
  for (Layer &Each : Right.Layers)
    Each.Value = Run.Make.part(Each.Value, Left->Size, Right.Size);
  for (Layer &Each : Left->Layers)
    Each.Value = Run.Make.part(Each.Value, 0, Left->Size);
  All.insert(Left + 1, std::move(Right));
}

const Term *Locals::load(Slot From, const Path *When) {
  Cells &All = cells(*From.In);
  const int64_t End = From.Offset + From.Size;
  const Term *Joined = nullptr;
  for (auto *Each = firstPast(All, From.Offset);
       Each != All.end() && Each->Offset < End; ++Each) {
    const Term *Value = settle(*Each, When);
    if (Each->Offset == From.Offset && Each->Size == From.Size)
      return Value;
    if (Each->Offset <= From.Offset && Each->end() >= End)
      return Run.Make.part(Value, From.Offset - Each->Offset, From.Size);
    if (Value->Target)
      Value->Target->Escaped = true;
    Joined = Run.Make.apply(Each->Offset - From.Offset, Value, Joined);
  }
  return Joined ? Joined : Run.Make.unknown();
}

void Locals::store(Slot To, const Term *Value, const Path *When) {
  Cells &All = cells(*To.In);
  const int64_t End = To.Offset + To.Size;
  split(All, To.Offset);
  split(All, End);
  for (int64_t At = To.Offset; At < End;) {
    auto *Each = firstPast(All, At);
    const Term *Before = nullptr;
    if (Each != All.end() && Each->Offset == At) {
      Before = settle(*Each, When);
      if (Each->Layers.back().When == When)
        Each->Layers.pop_back();
    } else {
      const int64_t GapEnd =
          Each == All.end() ? End : std::min(End, Each->Offset);
      Each = All.insert(Each, Cell{At, GapEnd - At, {}});
    }
    Each->Layers.push_back(
        {When, Each->Size == To.Size
                   ? Value
                   : Run.Make.part(Value, At - To.Offset, Each->Size)});
    Changes.push_back({{To.In, At, Each->Size}, Before});
    At = Each->end();
    ++Run.Steps;
  }
}

void Locals::copy(Slot To, Slot From, const Path *When) {
  Cells &All = cells(*From.In);
  const int64_t End = From.Offset + From.Size;
  split(All, From.Offset);
  split(All, End);
  llvm::SmallVector<std::pair<Slot, const Term *>> Pieces;
  for (auto *Each = firstPast(All, From.Offset);
       Each != All.end() && Each->Offset < End; ++Each)
    Pieces.push_back(
        {{To.In, To.Offset + Each->Offset - From.Offset, Each->Size},
         settle(*Each, When)});
  for (const auto &[Where, Value] : Pieces)
    store(Where, Value, When);
}

llvm::SmallVector<Region *> Locals::pointees(const Region &In) {
  llvm::SmallVector<Region *> Found;
  for (const Cell &Each : cells(In))
    for (const Layer &Held : Each.Layers)
      if (Held.Value->Target)
        Found.push_back(Held.Value->Target);
  return Found;
}

} // namespace cudalint::device
