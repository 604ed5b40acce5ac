#include "driver/commands/PythonScript.h"
#include "driver/commands/BuildFiles.h"
#include "driver/commands/PythonTokens.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cudalint::python {
namespace {

constexpr unsigned MaxDepth = 400;

/// The name of a variable such as flags or self.flags; otherwise empty.
std::string variableOf(const Node &Target) {
  if (Target.Kind != Node::Attribute)
    return Target.Kind == Node::Name ? Target.Text : "";
  return Target.Parts[0].Kind == Node::Name
             ? Target.Parts[0].Text + "." + Target.Text
             : "";
}

size_t sizeOf(const Value &Each) {
  return sizeof Each + Each.Text.size() + Each.Literals.size() * sizeof(void *);
}

class Follower {
public:
  Follower(StringRef Path, Branching Way,
           function_ref<void(const Call &)> Visit)
      : Folder(sys::path::parent_path(Path)), Way(Way), Visit(Visit) {
    Globals["__file__"] = Value::text(Path.str());
  }

  bool run(const Node &Script) {
    evaluate(Script);
    // Another module may call the rest. Callers mostly stand below callees.
    while (!Defined.empty())
      if (const Node *Function = Defined.pop_back_val();
          !Called.contains(Function))
        enter(*Function, {});
    return IsWhole;
  }

private:
  struct Frame {
    StringMap<Value> Locals;
    std::optional<Value> Result;
    bool HasReturned = false;
    /// How many branches were open at the call.
    size_t Branches = 0;
  };

  const Value *variable(StringRef Name) const {
    for (const StringMap<Value> *Scope : {&Current.Locals, &Globals})
      if (const auto Found = Scope->find(Name); Found != Scope->end())
        return &Found->second;
    return nullptr;
  }

  void assign(const Node &Target, const Value &New) {
    if (const std::string Name = variableOf(Target); !Name.empty()) {
      // An object's attributes outlive the method that sets them.
      const bool IsLocal = !Active.empty() && Target.Kind == Node::Name;
      (IsLocal ? Current.Locals : Globals)[Name] = New;
    } else if (Target.Kind == Node::List) {
      const std::vector<Value> Items = New.items();
      for (const auto [Index, Each] : enumerate(Target.Parts))
        assign(Each,
               Items.size() == Target.Parts.size() ? Items[Index] : Value());
    } else if (Target.Kind == Node::Index) {
      const Value Whole = evaluate(Target.Parts[0]), Key = keyOf(Target);
      if (Value *Old = Whole.find(Key.spelt()))
        *Old = New;
      else if (Whole.Kind == Value::Dictionary)
        append_values(*Whole.Items, Key, New);
    }
  }

  Value keyOf(const Node &Index) {
    const Value Inside = evaluate(Index.Parts[1]);
    return Inside.items().size() == 1 ? Inside.items()[0] : Value();
  }

  Value element(const Node &Index) {
    const Value Whole = evaluate(Index.Parts[0]), Key = keyOf(Index);
    if (const Value *Found = Whole.find(Key.spelt()))
      return *Found;
    size_t At = 0;
    return Whole.Kind == Value::List &&
                   !StringRef(Key.spelt()).getAsInteger(10, At) &&
                   At < Whole.Items->size()
               ? (*Whole.Items)[At]
               : Value();
  }

  Value string(const Node &Whole) {
    Value Result = Value::text("");
    Result.Branch = Branches.empty() ? nullptr : Branches.back();
    bool IsPlain = true;
    for (const Node &Literal : Whole.Parts) {
      const bool IsFormat = StringRef(Literal.Operator).contains('f'),
                 IsRaw = StringRef(Literal.Operator).contains('r');
      IsPlain &= !IsFormat;
      Result.Literals.push_back(&Literal);
      for (StringRef Rest = Literal.Text; !Rest.empty() && IsWhole;)
        if (IsFormat && (Rest.starts_with("{{") || Rest.starts_with("}}"))) {
          Result.Text += Rest.front();
          Rest = Rest.drop_front(2);
        } else if (IsFormat && Rest.consume_front("{")) {
          const Value *Field = variable(Rest.split('}').first);
          Result.Text += Field ? Field->spelt() : Value().spelt();
          spend(Field ? sizeOf(*Field) : 0);
          Rest = Rest.split('}').second;
        } else if (IsRaw) {
          Result.Text += Rest.front();
          Rest = Rest.drop_front();
        } else {
          Result.Text += takeCharacter(Rest);
        }
    }
    if (!IsPlain)
      Result.Literals.clear();
    return Result;
  }

  std::vector<Value> itemsOf(ArrayRef<Node> Parts) {
    std::vector<Value> Items;
    for (const Node &Each : Parts)
      if (Each.Kind == Node::Unary && Each.Operator == "*")
        append_range(Items, evaluate(Each.Parts[0]).items());
      else if (Each.Kind != Node::Keyword && Each.Operator != "**")
        Items.push_back(evaluate(Each));
    return Items;
  }

  Arguments argumentsOf(ArrayRef<Node> Parts) {
    Arguments Given{itemsOf(Parts)};
    for (const Node &Each : Parts) {
      if (Each.Kind == Node::Keyword)
        Given.Keywords[Each.Text] = evaluate(Each.Parts[0]);
      if (Each.Kind != Node::Unary || Each.Operator != "**")
        continue;
      const Value More = evaluate(Each.Parts[0]);
      if (More.Kind != Value::Dictionary)
        Given.Keywords["**"] = More;
      for (size_t At = 1;
           More.Kind == Value::Dictionary && At < More.Items->size(); At += 2)
        Given.Keywords[(*More.Items)[At - 1].spelt()] = (*More.Items)[At];
    }
    return Given;
  }

  Value enter(const Node &Function, const Arguments &Given) {
    Called.insert(&Function);
    if (!Active.insert(&Function).second)
      return {};
    // An inner function sees the variables of the one around it.
    Frame Callee{.Locals = Current.Locals, .Branches = Branches.size()};
    for (const auto &Each : Callee.Locals)
      spend(sizeOf(Each.second));
    for (const auto [Index, Parameter] : enumerate(Function.Parts[0].Parts)) {
      const Node &Name =
          Parameter.Kind == Node::Unary ? Parameter.Parts[0] : Parameter;
      Value &Bound = Callee.Locals[Name.Text] = {};
      if (Parameter.Kind != Node::Unary &&
          (Index < Given.Positional.size() ||
           Given.Keywords.contains(Parameter.Text)))
        Bound = Given.get(Parameter.Text, Index);
      else if (Parameter.Kind == Node::Keyword)
        Bound = evaluate(Parameter.Parts[0]);
    }
    std::swap(Current, Callee);
    evaluate(Function.Parts[1]);
    std::swap(Current, Callee);
    Active.erase(&Function);
    return Callee.Result.value_or(Value());
  }

  Value call(const Node &Whole) {
    const Node &Callee = Whole.Parts[0];
    const bool IsMethod = Callee.Kind == Node::Attribute;
    const Value Object = evaluate(IsMethod ? Callee.Parts[0] : Callee);
    const Arguments Given = argumentsOf(ArrayRef(Whole.Parts).drop_front());
    if (!IsMethod && Object.Kind == Value::Function)
      return enter(*Object.Definition, Given);
    const Value Named = IsMethod ? attributeOf(Object, Callee.Text) : Object;
    const StringRef Name = Named.Text;
    Visit({IsMethod ? StringRef(Callee.Text) : Name.substr(Name.rfind('.') + 1),
           Given, Whole.Offset, Branches});
    Value Result = callLibrary(Name, Given, Folder, Lists);
    return IsMethod && Result.Kind == Value::Unknown
               ? callMethod(Object, Callee.Text, Given, Lists)
               : Result;
  }

  Value binary(const Node &Whole) {
    Value Left = evaluate(Whole.Parts[0]), Right = evaluate(Whole.Parts[1]);
    if (Whole.Operator != "and" && Whole.Operator != "or")
      return applyOperator(Whole.Operator, Left, Right, Lists);
    const bool Decides = Whole.Operator == "or";
    if (const std::optional<bool> First = Left.isTrue())
      return *First == Decides ? Left : Right;
    return Right.Kind == Value::Constant && Right.isTrue() == Decides ? Right
                                                                      : Value();
  }

  Value maybe(const Node &Side) {
    Branches.push_back(&Side);
    Value Result = evaluate(Side);
    Branches.pop_back();
    return Result;
  }

  Value branch(const Node &Whole) {
    const std::optional<bool> Outcome = evaluate(Whole.Parts[0]).isTrue();
    if (Outcome && Way == Branching::AsBuilt)
      return evaluate(Whole.Parts[*Outcome ? 1 : 2]);
    const bool ElseIsLast = Way == Branching::PreferElse;
    maybe(Whole.Parts[ElseIsLast ? 1 : 2]);
    return maybe(Whole.Parts[ElseIsLast ? 2 : 1]);
  }

  void assignment(const Node &Whole) {
    const Value New = evaluate(Whole.Parts.back());
    for (const Node &Target : ArrayRef(Whole.Parts).drop_back())
      if (Whole.Operator.empty() || Whole.Operator == "=")
        assign(Target, New);
      else if (const Value Old = evaluate(Target);
               Whole.Operator == "+=" && Old.Kind == Value::List)
        callMethod(Old, "extend", {{New}}, Lists);
      else
        assign(Target, applyOperator(StringRef(Whole.Operator).drop_back(), Old,
                                     New, Lists));
  }

  void loop(const Node &Whole) {
    const Value Sequence = evaluate(Whole.Parts[1]);
    const bool IsKnown = Sequence.Kind == Value::List && Sequence.isTrue();
    for (const Value &Each :
         IsKnown ? *Sequence.Items : std::vector<Value>(1)) {
      assign(Whole.Parts[0], Each);
      IsKnown ? evaluate(Whole.Parts[2]) : maybe(Whole.Parts[2]);
    }
  }

  void leave(Value Result) {
    Current.HasReturned =
        !Active.empty() && Branches.size() == Current.Branches;
    if (Result.Kind != Value::Constant || Current.HasReturned)
      Current.Result = std::move(Result);
    // With another way out, a constant is only one of the outcomes.
    else if (!Current.Result)
      Current.Result = Value();
  }

  Value compute(const Node &Whole) {
    switch (Whole.Kind) {
    case Node::Name:
    case Node::Attribute:
      if (const Value *Known = variable(variableOf(Whole)))
        return *Known;
      return Whole.Kind == Node::Name
                 ? libraryConstant(Whole.Text)
                 : attributeOf(evaluate(Whole.Parts[0]), Whole.Text);
    case Node::Import:
      return libraryConstant(Whole.Text);
    case Node::Number:
      return {Value::Constant, Whole.Text};
    case Node::String:
      return string(Whole);
    case Node::List:
      return Lists.list(itemsOf(Whole.Parts));
    case Node::Dictionary:
      return Lists.list(itemsOf(Whole.Parts), Value::Dictionary);
    case Node::Call:
      return call(Whole);
    case Node::Index:
      return element(Whole);
    case Node::Unary:
      if (const std::optional<bool> Holds = evaluate(Whole.Parts[0]).isTrue();
          Holds && Whole.Operator == "not")
        return Value::truth(!*Holds);
      break;
    case Node::Binary:
      return binary(Whole);
    case Node::If:
      return branch(Whole);
    case Node::Assign:
      assignment(Whole);
      break;
    case Node::For:
      loop(Whole);
      break;
    case Node::Function:
      Defined.insert(&Whole);
      assign({Node::Name, Whole.Text},
             {.Kind = Value::Function, .Definition = &Whole});
      break;
    case Node::Return:
      leave(evaluate(Whole.Parts[0]));
      break;
    default:
      for (const Node &Part : Whole.Parts)
        evaluate(Part);
    }
    return {};
  }

  void spend(size_t Bytes) { IsWhole &= Budget.spend(Bytes); }

  Value evaluate(const Node &Whole) {
    const SaveAndRestore Nested(Depth, Depth + 1);
    IsWhole &= Depth <= MaxDepth;
    if (!IsWhole || Current.HasReturned)
      return {};
    Value Result = compute(Whole);
    spend(sizeOf(Result));
    if (Result.Items)
      for (const Value &Each : *Result.Items)
        spend(sizeOf(Each));
    return Result;
  }

  const StringRef Folder;
  const Branching Way;
  const function_ref<void(const Call &)> Visit;
  Heap Lists;
  StringMap<Value> Globals;
  Frame Current;
  std::vector<const Node *> Branches;
  SetVector<const Node *> Defined;
  SmallPtrSet<const Node *, 8> Called, Active;
  BuildBudget Budget;
  unsigned Depth = 0;
  bool IsWhole = true;
};

} // namespace

bool Call::isSure(const Value &Argument) const {
  return !Argument.Branch || is_contained(Branches, Argument.Branch);
}

bool followScript(const Node &Script, StringRef Path, Branching Way,
                  function_ref<void(const Call &)> Visit) {
  return Follower(Path, Way, Visit).run(Script);
}

} // namespace cudalint::python
