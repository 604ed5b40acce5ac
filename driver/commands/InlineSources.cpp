#include "driver/commands/InlineSources.h"
#include "driver/commands/PythonTokens.h"
#include "driver/commands/SetupScript.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudalint {
namespace {

using python::Node;
using python::Value;

constexpr size_t MaxSources = 256;

bool endsLine(char C) { return C == '\n' || C == '\r'; }

/// Copies literals into blanks, each character to its own offset.
class Unmasker {
public:
  explicit Unmasker(StringRef Script) : Script(Script), Text(Script) {
    std::ranges::replace_if(Text, std::not_fn(endsLine), ' ');
  }

  /// StartsLine says that a line break is put before it. False if it does not
  /// stand below the last.
  bool add(const Node &Literal, bool StartsLine) {
    if (Literal.Offset <= End)
      return false;
    // The closing quote's place mends a line that the gap would end, or not.
    const bool GapEndsLine =
        any_of(Script.slice(End, Literal.Offset), endsLine);
    const bool MustEnd = StartsLine || std::exchange(OwesBreak, false);
    if (isDirectiveOrComment() && MustEnd != GapEndsLine)
      Text[End] = MustEnd ? '\n' : '\\';
    if (MustEnd)
      Line.clear();
    copy(Literal);
    return true;
  }

  std::string take() { return std::move(Text); }

private:
  /// Only for these does it matter where the line ends.
  bool isDirectiveOrComment() const {
    return StringRef(Line).ltrim().starts_with("#") ||
           StringRef(Line).contains("//");
  }

  /// An escape is longer than what it means. The rest of its word moves left,
  /// and the blanks that are left over follow that word.
  void copy(const Node &Literal) {
    const bool IsRaw = StringRef(Literal.Operator).contains('r');
    End = Literal.Offset + Literal.Text.size();
    size_t To = Literal.Offset;
    OwesBreak = false;
    for (StringRef Rest = Literal.Text; !Rest.empty();) {
      const size_t From = End - Rest.size();
      if (IsRaw || Rest.front() != '\\') {
        To = isSpace(Rest.front()) ? From : To;
        put(To++, Rest.front());
        Rest = Rest.drop_front();
        continue;
      }
      const std::string Meant = python::takeCharacter(Rest);
      if (Meant.empty()) {
        // C joins lines in the same way.
        Text[To] = '\\';
        To = End - Rest.size();
      } else if (!endsLine(Meant[0])) {
        put(To++, Meant[0]);
      } else if (Rest.empty()) {
        OwesBreak = true;
      } else {
        // A break that the file lacks shifts Clang's lines, so avoid it.
        Text[To++] = isDirectiveOrComment() ? '\n' : ' ';
        Line.clear();
      }
    }
  }

  void put(size_t At, char C) {
    Text[At] = C;
    if (endsLine(C) && !StringRef(Line).ends_with("\\"))
      Line.clear();
    else
      Line += C;
  }

  StringRef Script;
  std::string Text;
  /// Where the last literal ends, and what it left of the source's last line.
  size_t End = 0;
  std::string Line;
  /// That literal ends in "\n".
  bool OwesBreak = false;
};

void unmask(StringRef Script, ArrayRef<Value> Strings, InlineSource &Out) {
  Unmasker Source(Script);
  for (const Value &Each : Strings) {
    if (Each.Literals.empty()) {
      Out.Form = Each.Kind == Value::FileText && Strings.size() == 1
                     ? InlineSource::FromFile
                     : InlineSource::Computed;
      return;
    }
    for (const auto [Index, Literal] : enumerate(Each.Literals))
      if (!Literal->Text.empty() && !Source.add(*Literal, Index == 0)) {
        Out.Form = InlineSource::OutOfOrder;
        return;
      }
  }
  Out.Text = Source.take();
}

BuildHints hintsOf(const python::Call &Load, StringRef Path, bool IsCuda) {
  const StringRef Folder = sys::path::parent_path(Path);
  ExtensionReader Reader(Load, Folder, Folder);
  Reader.addFolders(Load.Given.get("extra_include_paths"));
  Reader.addFlags(Load.Given.get(IsCuda ? "extra_cuda_cflags" : "extra_cflags"),
                  IsCuda);
  const BuildTarget &Target = Reader.Target;
  BuildHints Hints{.Extension = Target.Extension,
                   .Options = IsCuda ? Target.CudaOptions : Target.HostOptions};
  for (const BuildFlag &Flag : Target.Flags) {
    (Flag.IsFolder ? Hints.Folders : Hints.Macros).push_back(Flag.Value);
    if (Flag.ByDefault && !Flag.IsFolder)
      Hints.DefaultMacros.push_back(Flag.Value);
  }
  return Hints;
}

std::vector<std::string> implicitHeaders(const python::Call &Load,
                                         bool IsCuda) {
  if (Load.Given.get("no_implicit_headers").isTrue() == true)
    return {};
  if (IsCuda)
    return {"torch/types.h", "cuda.h", "cuda_runtime.h"};
  return {"torch/extension.h"};
}

} // namespace

std::vector<InlineSource> inlineSources(StringRef Text, StringRef Path) {
  constexpr StringLiteral Loader = "load_inline";
  std::vector<InlineSource> All;
  if (!Text.contains(Loader))
    return All;
  const python::Module Script = python::parse(Text);
  bool IsWhole = !Script.IsIncomplete;
  using Identity =
      std::vector<std::pair<Value::Form, std::vector<const Node *>>>;
  std::set<std::pair<bool, Identity>> Known;
  const auto Visit = [&](const python::Call &Load) {
    if (Load.Callee != Loader)
      return;
    Value Cuda = Load.Given.get("cuda_sources", 2);
    // It may be among arguments that are not known.
    if (Cuda.items().empty() && Load.Given.Keywords.contains("**"))
      Cuda = {};
    if (Cuda.items().empty() || Cuda.isTrue() == false)
      return;
    for (const bool IsCuda : {true, false}) {
      const Value Strings = IsCuda ? Cuda : Load.Given.get("cpp_sources", 1);
      Identity Parts;
      for (const Value &Each : Strings.items())
        Parts.emplace_back(Each.Kind, Each.Literals);
      if (Parts.empty() || Strings.isTrue() == false ||
          !Known.emplace(IsCuda, std::move(Parts)).second)
        continue;
      if (All.size() == MaxSources) {
        IsWhole = false;
        return;
      }
      unmask(Text, Strings.items(),
             All.emplace_back(InlineSource{
                 .IsCuda = IsCuda,
                 .Line = Text.take_front(Load.Offset).count('\n') + 1,
                 .ImplicitHeaders = implicitHeaders(Load, IsCuda),
                 .Hints = hintsOf(Load, Path, IsCuda)}));
    }
  };
  for (const python::Branching Way :
       {python::Branching::PreferThen, python::Branching::PreferElse})
    if (!python::followScript(Script.Body, Path, Way, Visit))
      IsWhole = false;
  if (!IsWhole)
    All.push_back({.Form = InlineSource::NotFollowed});
  return All;
}

} // namespace cudalint
