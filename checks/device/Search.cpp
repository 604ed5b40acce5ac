#include "checks/device/Search.h"
#include "checks/symbolic/Route.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint::device {
namespace {

/// A coordinate or a loop counter that an affine value depends on.
struct Variable {
  const Term *Leaf;
  Number Most, Slope = 0;
};

void assign(Point &At, const Term *Leaf, Number Value) {
  if (Leaf->Kind != Op::Iteration) {
    (Leaf->Kind == Op::Thread ? At.Thread : At.Block)[Leaf->Tag] = Value;
    return;
  }
  llvm::erase_if(At.Rounds, [&](auto &Each) { return Each.first == Leaf; });
  At.Rounds.emplace_back(Leaf, Value);
}

std::string coordinates(const Dim &At, unsigned Axes) {
  const std::string List =
      llvm::formatv("{0}", llvm::make_range(At.begin(), At.begin() + Axes));
  return Axes == 1 ? List : "(" + List + ")";
}

} // namespace

bool Search::spent(uint64_t Cost) {
  Work += Cost;
  Run.Exhausted |= Work > limits::SearchWork;
  return Work > limits::SearchWork;
}

Evaluator &Search::block(const Point &Where) {
  const Point Origin{{}, Where.Block, Where.Rounds, Where.Unanimous};
  for (Evaluator &Each : Blocks)
    if (Each.where() == Origin)
      return Each;
  return Blocks.emplace_back(Run.Shape, Origin, Evaluator::WholeBlock, Work);
}

llvm::SmallVector<Evaluator *, 4> Search::blocksFor(const Path *When) {
  llvm::SmallVector<Evaluator *, 4> Chosen{&block()};
  const auto Add = [&](const Point &Where) {
    if (Chosen.size() < limits::SearchedBlocks &&
        !llvm::is_contained(Chosen, &block(Where)))
      Chosen.push_back(&block(Where));
  };
  const Geometry &Shape = Run.Shape;
  Add({{}, {Shape.lastBlock(0), Shape.lastBlock(1), Shape.lastBlock(2)}});
  walk(When->Whole, [&](const Term *Each) {
    if (Each->Kind == Op::Less && Each->has(OnThread) &&
        Each->has(OnBlock | OnIteration) &&
        !Each->has(Symbolic & ~OnIteration) &&
        Chosen.size() < limits::SearchedBlocks) {
      const bool Rises = Each->left()->has(OnThread);
      solve(Run.Memory.Make.subtract(Each->Operands[!Rises],
                                     Each->Operands[Rises]),
            0, [&](Thread Boundary) {
              Add(Boundary.point());
              return true;
            });
    }
    return Each->Kind >= Op::Not && Each->Kind <= Op::Either;
  });
  return Chosen;
}

bool Search::solve(const Term *Value, Number Target,
                   llvm::function_ref<bool(Thread)> Accept) {
  llvm::SmallVector<Variable> Variables;
  Point Least;
  walk(Value, [&](const Term *Each) {
    if (Each->Kind == Op::Thread || Each->Kind == Op::Iteration)
      Variables.push_back({Each, Each->Bounds.High});
    if (Each->Kind == Op::Block)
      Variables.push_back({Each, Run.Shape.lastBlock(Each->Tag)});
    if (Each->Kind == Op::Iteration)
      assign(Least, Each, 0);
    return true;
  });
  if (Variables.size() > limits::SearchVariables || spent())
    return false;

  const auto Try = [&](const Point &At, auto Use) {
    Evaluator One(Run.Shape, At, Evaluator::OneThread, Work);
    return Use(Thread{&One, 0});
  };
  const auto ValueAt = [&](const Point &At) {
    return Try(At, [&](Thread Who) { return Who(Value); });
  };
  const Point Origin = Least;
  const Number AtOrigin = ValueAt(Origin);
  if (!isKnown(AtOrigin))
    return false;
  for (Variable &Each : Variables) {
    Point Next = Origin;
    assign(Next, Each.Leaf, 1);
    const Number Slope = minus(ValueAt(Next), AtOrigin);
    Each.Slope = isKnown(Slope) && Each.Most > 0 ? Slope : 0;
  }
  llvm::erase_if(Variables, [](const Variable &V) { return V.Slope <= 0; });
  llvm::stable_sort(Variables, [](const Variable &A, const Variable &B) {
    return A.Slope > B.Slope;
  });

  // As with the digits of a number, but a guard may rule out the nearest
  // point, so each digit is also tried one lower and one higher.
  const auto Fill = [&](auto &Self, llvm::ArrayRef<Variable> Left, Point At,
                        Number Missing) -> bool {
    if (Left.empty())
      return !spent(10) && Missing <= 0 && Try(At, Accept);
    const Variable &Next = Left.front();
    const Number Digit = std::clamp<Number>(Missing / Next.Slope, 0, Next.Most);
    for (const int Change : {0, -1, 1}) {
      const Number Tried = Digit + Change;
      if (Tried < 0 || Tried > Next.Most || (Change > 0 && Missing <= 0) ||
          spent())
        continue;
      assign(At, Next.Leaf, Tried);
      if (Self(Self, Left.drop_front(), At, Missing - Tried * Next.Slope))
        return true;
    }
    return false;
  };
  if (Fill(Fill, Variables, Origin, Target - AtOrigin))
    return true;
  Point Greatest = Origin;
  for (const Variable &Each : Variables)
    if (Each.Leaf->Kind != Op::Iteration)
      assign(Greatest, Each.Leaf, Each.Most);
  const Number Most = ValueAt(Greatest);
  return isKnown(Most) && Most >= Target && Try(Greatest, Accept);
}

bool Search::varies(const Term *Value, Thread A, Thread B) {
  // Lanes that have exchanged values may well agree.
  if (Value->has(OnExchange))
    return false;
  bool Differs = false;
  walk(Value, [&](const Term *Each) {
    if (Differs || !Each->has(OnThread | OnBlock) || A(Each) == B(Each))
      return false;
    Differs = isKnown(minus(A(Each), B(Each))) || Run.Tickets.lookup(Each);
    // A quotient by an unknown may well be the same for neighbours.
    if (Each->Kind >= Op::Div && Each->Kind <= Op::Xor)
      return Each->left()->has(OnData);
    if (Each->Kind == Op::Load)
      return !Each->left()->Target->isShared();
    return Each->Kind != Op::Unknown || !Each->has(OnHandshake);
  });
  return Differs;
}

const Term *Search::flowsFrom(const Term *Value, Thread Who,
                              llvm::function_ref<bool(const Term *)> Wanted) {
  const Term *Source = nullptr;
  llvm::SmallVector<const Term *> Pending{Value};
  llvm::SmallPtrSet<const Term *, 8> Chosen;
  while (!Pending.empty() && !Source)
    walk(Pending.pop_back_val(), [&](const Term *Each) {
      ++Work;
      if (Source || !Each->has(Symbolic))
        return false;
      if (Wanted(Each))
        Source = Each;
      // A shuffle's operand is what this lane sends, not what it gets.
      if (Each->Kind == Op::Unknown && Each->has(OnExchange))
        return false;
      if (Each->Kind != Op::Select)
        return !isKnown(Who(Each));
      const Number Taken = Who(Each->left());
      if (Chosen.insert(Each).second)
        Pending.push_back(Each->Operands[!isKnown(Taken) ? 0 : Taken ? 1 : 2]);
      return false;
    });
  return Source;
}

unsigned &Search::Sampler::count(const Event &Each) {
  return Counts[{keyOf(Each.At), Each.Calls ? keyOf(Each.Calls->At) : nullptr,
                 Each.Kind}];
}

std::string Search::name(Thread Who) const {
  const Point At = Who.point();
  const Dim &Block = Run.Shape.Block;
  std::string Text =
      "thread " + coordinates(At.Thread, Block[2] > 1 ? 3 : 1 + (Block[1] > 1));
  if (At.Block != Dim{})
    Text += " of block " +
            coordinates(At.Block, At.Block[2] ? 3 : 1 + (At.Block[1] > 0));
  return Text;
}

std::string Search::element(const Event &Access, Thread Who) const {
  const Declaration &Memory = Access.object().Named;
  if (Memory.Name.empty())
    return "one location";
  std::string Text = Memory.Name.str();
  const Number Offset = Who.In ? Who(Access.Address) : Huge;
  TypeRef Type = Memory.Type;
  if (!Type.isArray() && (!Type.isPointer() || Type.isReference()))
    return "'" + Text + "'";
  if (!isKnown(Offset))
    return "an element of '" + Text + "'";
  int64_t Rest = Offset - Access.object().Shift;
  do {
    Type = Type.pointee();
    const int64_t Size = std::max<int64_t>(Type.size(), 1);
    Text += llvm::formatv("[{0}]", Rest / Size);
    Rest %= Size;
  } while (Type.isArray());
  return Text;
}

Witness Search::witness(const Event &What, Thread Who) const {
  Witness Found{What.At};
  for (const CallSite *Each = What.Calls; Each && Each->Caller;
       Each = Each->Caller)
    Found.Calls.push_back(Each->At);
  Found.Branches = branchesOf(What.When);
  if (const Event *First = Run.Events.data();
      std::less_equal()(First, &What) &&
      std::less()(&What, First + Run.Events.size()))
    Found.Time = &What - First + 1;
  if (Who.In)
    Found.Thread = name(Who);
  if (What.isAccess()) {
    Found.Element = element(What, Who);
    Found.Verb = What.Kind == Event::Read    ? "reads"
                 : What.Kind == Event::Write ? "writes"
                                             : "updates";
  }
  return Found;
}

} // namespace cudalint::device
