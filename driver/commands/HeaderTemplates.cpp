#include "driver/commands/HeaderTemplates.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudalint {
namespace {

/// A longer value counts as unknown.
constexpr size_t MaxValueBytes = 256;

bool inName(char C) { return isAlnum(C) || C == '_'; }

/// What a build's probes find on any Linux.
bool isAlwaysFound(StringRef Name) {
  return Name == "STDC_HEADERS" ||
         (Name.consume_front("HAVE_") && Name.consume_back("_H") &&
          is_contained({"ERRNO",    "FCNTL",     "FLOAT",   "INTTYPES",
                        "LIMITS",   "MATH",      "MEMORY",  "PTHREAD",
                        "STDBOOL",  "STDDEF",    "STDINT",  "STDIO",
                        "STDLIB",   "STRING",    "STRINGS", "SYS_STAT",
                        "SYS_TIME", "SYS_TYPES", "TIME",    "UNISTD"},
                       Name));
}

class Configurer {
public:
  explicit Configurer(cmake::Lookup Variable) : Variable(Variable) {}

  std::string run(StringRef Template) {
    // Elsewhere, #undef means what it says.
    const bool IsAutoconf =
        !Template.contains("cmakedefine") && !Template.contains("mesondefine");
    std::string Text;
    bool Continues = false;
    for (StringRef Line : split(Template, '\n')) {
      Line = Line.rtrim('\r');
      const bool IsPart = std::exchange(Continues, Line.ends_with("\\"));
      Text +=
          IsPart || Continues ? substitute(Line) : convert(Line, IsAutoconf);
      Text += '\n';
      if (Text.size() > 4 * MaxBuildFileBytes)
        return "#error the header's template is too large\n";
    }
    std::string Declarations;
    for (const std::string &Name : Unknowns)
      Declarations += formatv(
          "#ifndef {0}\n#define {0} {0}\nextern int {0};\n#endif\n", Name);
    return Declarations + Text;
  }

private:
  std::optional<StringRef> valueOf(StringRef Name) const {
    const std::string *Value = Variable(Name);
    if (!Value || Value->size() > MaxValueBytes ||
        StringRef(*Value).contains(UnknownValue))
      return std::nullopt;
    return *Value;
  }

  bool isOn(StringRef Name) const {
    return cmake::isTrue(valueOf(Name).value_or("")) || isCudaSwitch(Name) ||
           isAlwaysFound(Name);
  }

  /// Yields to a -D, by which code that the default leaves out is switched on.
  static std::string define(StringRef Name, const Twine &Rest) {
    return ("#ifndef " + Name + "\n#define " + Name + Rest + "\n#endif").str();
  }

  std::string convert(StringRef Line, bool IsAutoconf) {
    StringRef Rest = Line.ltrim();
    // Alone on its line, a variable stands for optional lines of code.
    if (const StringRef Name = Rest.trim("@${} \t");
        Rest.find_first_of("@$") == 0 && all_of(Name, inName) && !valueOf(Name))
      return "";
    if (!Rest.consume_front("#"))
      return substitute(Line);
    StringRef Directive;
    std::tie(Directive, Rest) = getToken(Rest);
    const StringRef Name = Rest.ltrim().take_while(inName);
    Rest = Rest.ltrim().substr(Name.size());
    if (Name.empty() || Rest.starts_with("@") || Rest.starts_with("$")) {
      const bool IsCMakes = Directive.starts_with("cmakedefine");
      return IsCMakes ? "" : substitute(Line);
    }
    if (Directive == "cmakedefine01")
      return define(Name, isOn(Name) ? " 1" : " 0");
    if (Directive == "cmakedefine")
      return isOn(Name) ? define(Name, substitute(Rest)) : "";
    if (Directive == "mesondefine" || (Directive == "undef" && IsAutoconf)) {
      if (Name.starts_with("PACKAGE") || Name == "VERSION")
        return define(Name, " \"\"");
      return isCudaSwitch(Name) || isAlwaysFound(Name) ? define(Name, " 1")
                                                       : "";
    }
    if (const std::string Value = substitute(Rest);
        Directive == "define" && Value != Rest && !Rest.contains("/*"))
      return define(Name, Value);
    return substitute(Line);
  }

  std::string substitute(StringRef Line) {
    std::string Text;
    bool InString = false;
    while (!Line.empty() && Text.size() <= 4 * MaxBuildFileBytes) {
      StringRef Rest = Line;
      const bool IsAt = Rest.consume_front("@");
      const StringRef Name =
          IsAt || Rest.consume_front("${") ? Rest.take_while(inName) : "";
      Rest = Rest.substr(Name.size());
      if (Name.empty() || !Rest.consume_front(IsAt ? "@" : "}")) {
        InString ^= Line.front() == '"';
        Text += Line.front();
        Line = Line.drop_front();
        continue;
      }
      // An absolute path would tie the cached result to this checkout.
      if (const auto Value = valueOf(Name);
          Value &&
          (!Value->contains('/') || (InString && !Value->starts_with("/"))))
        Text += *Value;
      else if (!InString)
        Text += *Unknowns.insert(("unset_" + Name).str()).first;
      Line = Rest;
    }
    return Text;
  }

  cmake::Lookup Variable;
  std::set<std::string> Unknowns;
};

} // namespace

std::vector<std::string> templateNames(StringRef Header) {
  const std::string Name = Header.str(), Stem = sys::path::stem(Header).str(),
                    Extension = sys::path::extension(Header).str();
  return {Name + ".in",      Name + ".cmake",          Name + ".cmake.in",
          Name + ".cmakein", Name + ".in.cmake",       Name + ".meson",
          Name + "in",       Stem + ".in" + Extension, Name + ".template"};
}

std::string configureHeader(StringRef Template, cmake::Lookup Variable) {
  return Configurer(Variable).run(Template);
}

} // namespace cudalint
