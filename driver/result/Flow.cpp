#include "driver/result/Flow.h"
#include <set>

using namespace llvm;

namespace cudalint {
namespace {

struct Point {
  FlowStep Step;
  StringRef Function;
};

/// The calls that lead to a step, outermost first, and then the step.
struct Chain {
  std::vector<Point> Points;
  enum { Earlier, AtFault, Later } Time = Earlier;
};

bool inSameFunction(const Point &A, const Point &B) {
  return A.Function == B.Function && A.Step.At.File == B.Step.At.File;
}

bool atSamePlace(const Point &A, const Point &B) {
  return A.Step.At.Offset == B.Step.At.Offset && inSameFunction(A, B);
}

class FlowBuilder {
public:
  FlowBuilder(const Finding &Found, Locator Locate) : Locate(Locate) {
    add(Found.Stack, {Found.At, Found.Message}, FlowStep::Fault).Time =
        Found.PrecedesNotes ? Chain::Earlier : Chain::AtFault;
    for (const auto &[Index, Context] : Found.Contexts)
      if (Found.Notes[Index].At)
        add(Context.Stack, Found.Notes[Index], FlowStep::Event).Time =
            Context.IsLater ? Chain::Later : Chain::Earlier;
    // The other notes at these places name a call, or give advice.
    std::set<ir::Location> Told{Found.At};
    for (const Note &Call : Found.Stack)
      Told.insert(Call.At);
    for (const Finding::Context &Each : make_second_range(Found.Contexts))
      for (const Note &Call : Each.Stack)
        Told.insert(Call.At);
    for (const auto [Index, Each] : enumerate(Found.Notes))
      if (!Found.Contexts.contains(Index) && !Told.contains(Each.At))
        addAnywhere(Each, FlowStep::Event);
    for (const Note &Test : Found.Branches)
      if (none_of(Found.Notes,
                  [&](const Note &Each) { return Each.At == Test.At; }))
        addAnywhere(Test, FlowStep::Branch);
  }

  std::vector<FlowStep> steps() {
    sortByTime();
    std::vector<FlowStep> Steps;
    ArrayRef<Point> Open;
    for (const Chain &Each : Chains) {
      const ArrayRef<Point> All = Each.Points;
      size_t Depth =
          std::ranges::mismatch(Open, All.drop_back(), atSamePlace).in1 -
          Open.begin();
      for (; Depth < All.size(); ++Depth) {
        FlowStep &Added = Steps.emplace_back(All[Depth].Step);
        Added.Depth = Depth;
        if (Added.Text.empty() && Depth + 1 < All.size())
          Added.Text = describeCall(All[Depth], All[Depth + 1]);
      }
      Open = All.drop_back();
    }
    return Steps;
  }

private:
  Point point(const Note &Said, FlowStep::Kind Is) const {
    auto [At, Function] = Locate(Said.At);
    return {{std::move(At), Said.Text, Is}, Function};
  }

  Chain &add(ArrayRef<Note> Stack, const Note &Said, FlowStep::Kind Is) {
    Chain &Added = Chains.emplace_back();
    for (const Note &Call : Stack)
      if (Call.At)
        Added.Points.push_back(point(Call, FlowStep::Call));
    Added.Points.push_back(point(Said, Is));
    return Added;
  }

  /// With no stack, a step goes to the first known call of its function.
  void addAnywhere(const Note &Said, FlowStep::Kind Is) {
    if (!Said.At)
      return;
    const Point Own = point(Said, Is);
    Chain Added;
    for (const Chain &Known : Chains)
      if (const auto Frame = find_if(
              Known.Points,
              [&](const Point &Each) { return inSameFunction(Each, Own); });
          Frame != Known.Points.end()) {
        Added.Points.assign(Known.Points.begin(), Frame);
        break;
      }
    Added.Points.push_back(Own);
    Chains.push_back(std::move(Added));
  }

  /// Within a call, the order of the source stands for that of time. What lies
  /// outside the fault's root, as declarations and set-up do, comes first.
  void sortByTime() {
    const Point Root = Chains.front().Points.front();
    const auto Key = [&](const Chain &Each) {
      const Point &First = Each.Points.front();
      std::vector<unsigned> Offsets;
      Offsets.reserve(Each.Points.size() + 1);
      for (const Point &Frame : Each.Points)
        Offsets.push_back(Frame.Step.At.Offset);
      // A fault at a call is there once the call has run.
      if (Each.Points.back().Step.Is == FlowStep::Fault)
        Offsets.push_back(UINT_MAX);
      return std::tuple(Each.Time, inSameFunction(First, Root), First.Function,
                        std::move(Offsets));
    };
    stable_sort(Chains, [&](const Chain &A, const Chain &B) {
      return Key(A) < Key(B);
    });
  }

  /// A lambda goes by the name of the function around it.
  static std::string describeCall(const Point &Call, const Point &Inside) {
    return Inside.Function.empty() || inSameFunction(Call, Inside)
               ? "called here"
               : ("'" + Inside.Function + "' is called here").str();
  }

  Locator Locate;
  /// Until they are sorted, the fault's is the first.
  std::vector<Chain> Chains;
};

} // namespace

std::vector<FlowStep> flowOf(const Finding &Found, Locator Locate) {
  std::vector<FlowStep> Steps = FlowBuilder(Found, Locate).steps();
  if (Steps.size() == 1)
    Steps.clear();
  return Steps;
}

} // namespace cudalint
