#include "driver/commands/PythonValue.h"
#include "driver/commands/BuildFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint::python {

std::string Value::spelt() const {
  return Kind == String || Kind == Constant ? Text : std::string{UnknownValue};
}

bool Value::isKnown() const {
  return !StringRef(spelt()).contains(UnknownValue);
}

std::optional<bool> Value::isTrue() const {
  if (Kind == Constant)
    return !is_contained({"None", "False", "0"}, Text);
  if (Kind == String && Text != std::string{UnknownValue})
    return !Text.empty();
  // Code that was not followed may have filled an empty list.
  return Items && !Items->empty() ? std::optional(true) : std::nullopt;
}

ArrayRef<Value> Value::items() const {
  if (Kind == List)
    return *Items;
  return Kind == Constant && Text == "None" ? ArrayRef<Value>() : *this;
}

Value *Value::find(StringRef Key) const {
  for (size_t At = 0; Kind == Dictionary && At + 1 < Items->size(); At += 2)
    if ((*Items)[At].spelt() == Key)
      return &(*Items)[At + 1];
  return nullptr;
}

Value Arguments::get(StringRef Keyword, size_t Position) const {
  if (const auto Found = Keywords.find(Keyword); Found != Keywords.end())
    return Found->second;
  return Position < Positional.size() ? Positional[Position] : Value::none();
}

static Value joinPaths(ArrayRef<Value> Parts) {
  SmallString<128> Path;
  for (const Value &Part : Parts) {
    if (path::is_absolute(Part.spelt()))
      Path.clear();
    path::append(Path, Part.spelt());
  }
  return Value::text(Path.str().str());
}

static Value parentOf(const Value &Path) {
  return StringRef(Path.spelt()).ends_with(StringRef(&UnknownValue, 1))
             ? Value()
             : Value::text(path::parent_path(Path.spelt()).str());
}

Value libraryConstant(StringRef Name) {
  if (Name == "True" || Name == "False" || Name == "None")
    return {Value::Constant, Name.str()};
  if (Name == "sys.platform" || Name == "os.name")
    return Value::text(Name == "os.name" ? "posix" : "linux");
  const StringRef Last = Name.rsplit('.').second;
  if (Name == "torch.version.hip" ||
      is_contained({"ROCM_HOME", "HIP_HOME", "IS_HIP_EXTENSION", "IS_WINDOWS"},
                   Last))
    return Value::none();
  if (Last == "CUDA_HOME" || Name == "torch.version.cuda")
    return Value::text({UnknownValue, UnknownValue});
  return {Value::Unknown, Name.str()};
}

Value callLibrary(StringRef Name, const Arguments &Given, StringRef Folder,
                  Heap &Lists) {
  Value First = Given.get("", 0);
  if (Name == "os.path.join" || Name == "pathlib.Path")
    return joinPaths(Given.Positional);
  if (Name == "os.path.dirname")
    return parentOf(First);
  if (Name == "os.getcwd" || Name == "pathlib.Path.cwd")
    return Value::text(Folder.str());
  if (Name == "os.path.abspath" || Name == "os.path.realpath")
    return First.Kind == Value::String
               ? joinPaths({Value::text(Folder.str()), First})
               : Value();
  if (Name == "glob.glob")
    return Lists.list({First});
  if (Name == "os.getenv" || Name == "os.environ.get")
    return Given.get("default", 1);
  if (Name == "torch.cuda.is_available")
    return Value::truth(true);
  if (Name == "platform.system")
    return Value::text("Linux");
  if (Name == "bool")
    return Value::truth(First.isTrue());
  if (Name == "int" && First.isKnown())
    return {Value::Constant, First.Text};
  if (Name == "str" && First.Kind != Value::String)
    return Value::text(First.spelt());
  if (is_contained({"list", "tuple", "sorted"}, Name))
    return Lists.list(First.items());
  if (is_contained({"str", "os.fspath", "os.path.normpath", "os.path.relpath",
                    "textwrap.dedent", "inspect.cleandoc"},
                   Name))
    return First;
  if (Name != "dict" || !Given.Positional.empty())
    return {};
  std::vector<Value> Items;
  for (const auto &[Key, Each] : Given.Keywords)
    append_values(Items, Value::text(Key.str()), Each);
  return Lists.list(std::move(Items), Value::Dictionary);
}

static Value join(const Value &Separator, ArrayRef<Value> Items) {
  Value Joined = Value::text("");
  bool IsPlain = true;
  for (const Value &Each : Items) {
    if (Joined.Text.size() + Joined.Literals.size() > MaxBuildFileBytes)
      return {};
    Joined.Text +=
        (&Each == Items.begin() ? "" : Separator.Text) + Each.spelt();
    append_range(Joined.Literals, Each.Literals);
    IsPlain &= !Each.Literals.empty();
    Joined.Branch = Joined.Branch ? Joined.Branch : Each.Branch;
  }
  if (!IsPlain || !StringRef(Separator.Text).trim().empty())
    Joined.Literals.clear();
  return Joined;
}

static Value callStringMethod(const Value &Object, StringRef Name,
                              const Arguments &Given, Heap &Lists) {
  const StringRef Text = Object.Text;
  const Value First = Given.get("", 0);
  if (is_contained({"resolve", "absolute", "as_posix"}, Name) ||
      (Name.ends_with("strip") && Given.Positional.empty()))
    return Object;
  if (Name == "joinpath")
    return joinPaths({Object, joinPaths(Given.Positional)});
  if (Name == "glob" || Name == "rglob")
    return Lists.list({joinPaths({Object, First})});
  if (Name == "join")
    return join(Object, First.items());
  if (Name == "lower" || Name == "upper")
    return Value::text(Name == "lower" ? Text.lower() : Text.upper());
  if (Name == "startswith" && Object.isKnown() && First.isKnown())
    return Value::truth(Text.starts_with(First.Text));
  if (Name != "split" || !Given.Positional.empty())
    return {};
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  std::vector<Value> Items;
  for (const StringRef Word : Words)
    Items.emplace_back(Value::text(Word.str())).Branch = Object.Branch;
  return Lists.list(std::move(Items));
}

Value callMethod(const Value &Object, StringRef Name, const Arguments &Given,
                 Heap &Lists) {
  if (Name == "read" || Name == "read_text")
    return {Value::FileText};
  if (Object.Kind == Value::String)
    return callStringMethod(Object, Name, Given, Lists);
  if (!Object.Items)
    return {};
  const Value First = Given.get("", 0);
  if (Name == "copy")
    return Lists.list(*Object.Items, Object.Kind);
  if (const Value *Found = Object.find(First.spelt()); Found && Name == "get")
    return *Found;
  if (Object.Kind == Value::List && Name == "append")
    Object.Items->push_back(First);
  else if (Object.Kind == Value::List && Name == "extend")
    append_range(*Object.Items, First.items().vec());
  return {};
}

Value attributeOf(const Value &Object, StringRef Name) {
  if (Object.Kind == Value::Unknown && !Object.Text.empty())
    return libraryConstant((Object.Text + "." + Name).str());
  return Object.Kind == Value::String && Name == "parent" ? parentOf(Object)
                                                          : Value();
}

static std::optional<bool> areEqual(const Value &A, const Value &B) {
  if (A.isKnown() && B.isKnown())
    return A.Kind == B.Kind && A.Text == B.Text;
  if ((A.Kind == Value::String || A.Items) && B.Kind == Value::Constant)
    return false;
  return std::nullopt;
}

static std::optional<bool> holds(const Value &Whole, const Value &Part) {
  if (!Part.isKnown())
    return std::nullopt;
  if (Whole.Kind == Value::Unknown &&
      (Whole.Text == "os.environ" || Whole.Text == "sys.argv"))
    return false;
  if (Whole.isKnown())
    return StringRef(Whole.Text).contains(Part.Text);
  if (!Whole.Items || !all_of(*Whole.Items, std::mem_fn(&Value::isKnown)))
    return std::nullopt;
  return any_of(*Whole.Items,
                [&](const Value &Each) { return Each.Text == Part.Text; });
}

Value applyOperator(StringRef Operator, const Value &Left, const Value &Right,
                    Heap &Lists) {
  const bool HasString =
      Left.Kind == Value::String || Right.Kind == Value::String;
  if (Operator == "+" && HasString)
    return join(Value::text(""), {Left, Right});
  if (Operator == "+" &&
      (Left.Kind == Value::List || Right.Kind == Value::List)) {
    Value Both = Lists.list(Left.items());
    append_range(*Both.Items, Right.items());
    return Both;
  }
  if (Operator == "/" && HasString)
    return joinPaths({Left, Right});
  std::optional<bool> Result;
  if (is_contained({"==", "!=", "is", "is not"}, Operator))
    Result = areEqual(Left, Right);
  else if (Operator.ends_with("in"))
    Result = holds(Right, Left);
  if (Result && (Operator == "!=" || Operator.contains("not")))
    Result = !*Result;
  return Value::truth(Result);
}

} // namespace cudalint::python
