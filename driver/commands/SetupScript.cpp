#include "driver/commands/SetupScript.h"
#include "driver/commands/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

using python::Value;

ExtensionReader::ExtensionReader(const python::Call &Declared, StringRef Folder,
                                 StringRef Root)
    : Target{Folder.str()}, Declared(Declared), Root(Root) {
  const std::string Dotted = Declared.Given.get("name", 0).spelt();
  const StringRef Name = StringRef(Dotted).substr(Dotted.rfind('.') + 1);
  const bool IsIdentifier =
      !Name.empty() && !isDigit(Name[0]) &&
      all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
  Target.Extension = IsIdentifier ? Name : "extension";
}

void ExtensionReader::addFolders(const Value &List) {
  for (const Value &Each : List.items())
    if (Each.Kind == Value::String)
      addIncludeFolder(Each.Text, Target.Folder, Root, true, Budget,
                       Target.Flags);
}

void ExtensionReader::addMacros(const Value &Pairs) {
  for (const Value &Pair : Pairs.items()) {
    const ArrayRef<Value> Parts = Pair.items();
    if (Parts.size() != 2)
      continue;
    const std::string Macro = cleanDefinition(
        Parts[0].spelt() +
        (Parts[1].items().empty() ? "" : "=" + Parts[1].spelt()));
    if (!Macro.empty() && Budget.spend(Macro.size()))
      Target.Flags.push_back({false, Macro, Declared.isSure(Parts[0])});
  }
}

void ExtensionReader::addFlags(const Value &List, bool ForCuda) {
  const size_t First = Target.Flags.size();
  for (ArrayRef<Value> Words = List.items(); !Words.empty();) {
    const Value &Word = Words.consume_front();
    std::string Flag = Word.spelt();
    if (!Words.empty() && is_contained({"-D", "-U", "-I", "-isystem"}, Flag))
      Flag += Words.consume_front().spelt();
    else if (!Words.empty() &&
             is_contained({"-gencode", "-arch", "-std"}, Flag))
      Flag += "=" + Words.consume_front().spelt();

    StringRef Rest = Flag;
    if (Rest.consume_front("-D")) {
      if (std::string Macro = cleanDefinition(Rest); !Macro.empty())
        Target.Flags.push_back({false, Macro, Declared.isSure(Word)});
    } else if (Rest.consume_front("-I") || Rest.consume_front("-isystem")) {
      addIncludeFolder(Rest.ltrim(" ="), Target.Folder, Root, true, Budget,
                       Target.Flags);
    } else if (!Rest.contains(UnknownValue) &&
               (Declared.isSure(Word) || Rest.starts_with("-U"))) {
      (ForCuda ? Target.CudaOptions : Target.HostOptions).push_back(Flag);
    }
  }
  for (BuildFlag &Flag : drop_begin(Target.Flags, First))
    (ForCuda ? Flag.OnlyForCuda : Flag.OnlyForHost) = true;
}

static BuildTarget readExtension(const python::Call &Declared, StringRef Folder,
                                 StringRef Root) {
  const python::Arguments &Given = Declared.Given;
  ExtensionReader Reader(Declared, Folder, Root);
  Reader.addFolders(Given.get("include_dirs", 2));
  Reader.addMacros(Given.get("define_macros", 3));
  const Value Flags = Given.get("extra_compile_args");
  for (const bool ForCuda : {true, false})
    if (Flags.Kind == Value::List)
      Reader.addFlags(Flags, ForCuda);
    else if (const Value *Own = Flags.find(ForCuda ? "nvcc" : "cxx"))
      Reader.addFlags(*Own, ForCuda);
  for (const Value Names = Given.get("undef_macros", 4);
       const Value &Name : Names.items())
    if (Name.isKnown() && Declared.isSure(Name))
      for (auto *Options :
           {&Reader.Target.CudaOptions, &Reader.Target.HostOptions})
        Options->push_back("-U" + Name.Text);
  return std::move(Reader.Target);
}

void readSetupScript(StringRef Path, StringRef Root, BuildFileReader Read,
                     Build &Out) {
  constexpr size_t MaxTargets = 1000;
  const std::string Text = Read(Path);
  if (!StringRef(Text).contains("cpp_extension"))
    return;
  const StringRef Folder = sys::path::parent_path(Path);
  std::vector<BuildTarget> WithoutCuda;
  const auto Visit = [&](const python::Call &Declared) {
    const Value Sources = Declared.Given.get("sources", 1);
    if (Sources.items().empty() ||
        Out.Targets.size() + WithoutCuda.size() > MaxTargets ||
        (!Declared.Callee.ends_with("Extension") &&
         !Declared.Given.Keywords.contains("extra_compile_args")))
      return;
    BuildTarget Target = readExtension(Declared, Folder, Root);
    bool HasUnknown = false;
    for (const Value &Each : Sources.items()) {
      std::string Pattern = Each.spelt();
      llvm::replace(Pattern, UnknownValue, '*');
      if (Pattern == "*")
        HasUnknown = true;
      else
        Target.Sources.push_back(absolutePath(Folder, Pattern));
    }
    auto &List = Declared.Callee == "CppExtension" ? WithoutCuda : Out.Targets;
    List.push_back(Target);
    if (!HasUnknown)
      return;
    // A computed source may be any file below the script.
    Target.Sources = {"*"};
    Target.IsLocal = true;
    List.push_back(std::move(Target));
  };
  python::followScript(python::parse(Text).Body, Path,
                       python::Branching::AsBuilt, Visit);
  // A binding file that both kinds name is read as the build for CUDA reads it.
  append_range(Out.Targets, WithoutCuda);
}

} // namespace cudalint
