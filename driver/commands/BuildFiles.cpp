#include "driver/commands/BuildFiles.h"
#include "driver/commands/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

bool isBuildFile(StringRef Name) {
  return Name.contains_insensitive("makefile") || Name == "CMakeLists.txt" ||
         Name == "setup.py" || Name == "meson.build" ||
         is_contained({".mk", ".cmake", ".sh"}, path::extension(Name));
}

/// The plain number or word that a Makefile or CMake file gives "$(NAME)".
static StringRef valueOfVariable(StringRef Reference, StringRef Text) {
  const Regex Assignment(
      "(^|set *\\( *)" + Regex::escape(Reference.trim("$(){}")) +
          "( *[?:]?= *| +)\"?([A-Za-z0-9_.]+)\"?( |\r|\\)|$)",
      Regex::Newline);
  SmallVector<StringRef> Match;
  return Assignment.match(Text, &Match) ? Match[3] : "";
}

static void findDefines(const StringRef Whole,
                        std::vector<std::string> &Found) {
  static const Regex Flag(
      "(^|[ \t(\"'=])-D ?([A-Za-z_][A-Za-z0-9_]*(=[^ \t\r',;]*)?)");
  static const Regex Word("[A-Za-z_][A-Za-z0-9_]*(=[^ \t\r\n]*)?");
  const auto Add = [&](StringRef Written) {
    auto [Name, Value] = Written.split('=');
    if (Value.starts_with("\"") || Value.starts_with("\\\""))
      Value = "\"\"";
    else if (Value.starts_with("$"))
      Value = valueOfVariable(Value.rtrim('"'), Whole);
    else
      Value = Value.rtrim(")\"");
    // A made-up size could lead to made-up findings.
    if (Value.empty() && Name != Written)
      return;
    std::string Define =
        Value.empty() ? Name.str() : (Name + "=" + Value).str();
    if (!is_contained(Found, Define))
      Found.push_back(std::move(Define));
  };
  StringRef Text = Whole;
  SmallVector<StringRef> Match;
  for (StringRef Line : split(Text, '\n'))
    for (; Line.contains("-D") && Flag.match(Line, &Match);
         Line = Line.substr(Match[0].end() - Line.begin()))
      Add(Match[2]);
  while (!(Text = Text.split("compile_definitions").second).empty())
    for (StringRef List = Text.split(')').first; Word.match(List, &Match);
         List = List.substr(Match[0].end() - List.begin()))
      Add(Match[0]);
}

void readBuildFile(StringRef Text, StringRef Folder, StringRef Root,
                   BuildHints &Hints) {
  findDefines(Text, Hints.Defines);

  SmallVector<StringRef> Words;
  for (StringRef Rest = Text; !(Rest = Rest.split("-I").second).empty();)
    Words.push_back(Rest.ltrim(' ').take_until(isSpace));
  for (StringRef Rest = Text;
       !(Rest = Rest.split("include_directories").second).empty();)
    SplitString(Rest.split(')').first, Words, " \t\r\n(\"");
  for (const StringRef Word : Words) {
    // A leading variable mostly stands for this folder, or for the root.
    const bool HasVariable = Word.starts_with("$");
    const StringRef Path = HasVariable ? Word.split('/').second : Word;
    Hints.IncludeFolders.push_back(absolutePath(Folder, Path));
    if (HasVariable)
      Hints.IncludeFolders.push_back(absolutePath(Root, Path));
  }
}

} // namespace cudalint
