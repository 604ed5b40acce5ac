#include "driver/commands/CMakeSyntax.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/HeaderTemplates.h"
#include "driver/commands/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {
namespace {

using cmake::Command;
using Words = ArrayRef<std::string>;

const std::string Unknown(1, UnknownValue), On = "ON";

/// Nothing in a folder with this CMakeLists.txt bears on another.
bool standsAlone(StringRef Text) {
  const auto Holds = [&](StringRef Word) { return Text.contains(Word); };
  if (!Holds("add_executable") ||
      any_of(ArrayRef<StringRef>{"add_library", "add_subdirectory", "option(",
                                 "configure_file", "PARENT_SCOPE", "CACHE"},
             Holds))
    return false;
  // A source file that is named by a path may lie elsewhere.
  while (!(Text = Text.substr(Text.find('/'))).empty()) {
    const StringRef Path = Text.take_until(isSpace);
    if (languageOfName(Path.rtrim(")\"")))
      return false;
    Text = Text.substr(Path.size());
  }
  return true;
}

/// Follows the commands as CMake would with no options, on Linux, with CUDA
/// found and nothing else. The branches that it would not take are read too,
/// for what they mention.
class CMakeReader {
public:
  CMakeReader(StringRef Root, StringRef Focus, BuildFileReader Read, Build &Out)
      : Root(Root), Focus(Focus), Read(Read), Out(Out) {
    Scopes.push_back({{"CMAKE_SOURCE_DIR", Root.str()},
                      {"CMAKE_BINARY_DIR", (Root + "/build").str()},
                      {"CMAKE_SYSTEM_NAME", "Linux"},
                      {"CMAKE_CXX_COMPILER_ID", "GNU"},
                      {"CMAKE_CUDA_COMPILER_ID", "NVIDIA"},
                      {"CMAKE_CUDA_COMPILER", "nvcc"},
                      {"CUDAToolkit_FOUND", On},
                      {"UNIX", On}});
  }

  void enter(const std::string &Path) {
    if (Scopes.size() > MaxBuildDepth || Out.InFolder.contains(Path))
      return;
    const SaveAndRestore Kind(
        IsLocal, Path != Root && standsAlone(textOf(Path + "/CMakeLists.txt")));
    if (IsLocal && !Focus.empty() && !isWithin(Path, Focus)) {
      Out.Deferred.insert(Path);
      return;
    }
    Out.InFolder.try_emplace(Path);
    // The files of an optional folder are read as when it is built.
    const SaveAndRestore Built(Active, true);
    const SaveAndRestore Here(Folder, Path);
    Scopes.push_back(
        {{"CMAKE_CURRENT_SOURCE_DIR", Path},
         {"CMAKE_CURRENT_BINARY_DIR",
          (Root + "/build" + StringRef(Path).substr(Root.size())).str()}});
    include(Path + "/CMakeLists.txt");
    for (const StringRef Name : {"CMAKE_CUDA_FLAGS", "CUDA_NVCC_FLAGS"})
      if (const std::string *Flags = variable(Name);
          Flags && Budget.spend(Flags->size()))
        addFlags("options", {*Flags}, Out.InFolder[Path], /*OnlyForCuda=*/true);
    for (auto &[Name, Value] : Scopes.back())
      if (Scopes.size() == 2)
        Out.Variables[Name] = std::move(Value);
    Scopes.pop_back();
  }

private:
  struct Function {
    std::vector<std::string> Parameters;
    ArrayRef<Command> Body;
    bool IsMacro = false;
  };

  const std::string *variable(StringRef Name) const {
    for (const StringMap<std::string> &Scope : reverse(Scopes))
      if (const auto Found = Scope.find(Name); Found != Scope.end())
        return &Found->second;
    return isCudaSwitch(Name) ? &On : nullptr;
  }

  void set(StringRef Name, std::string Value) {
    if (Active && Budget.spend(Name.size() + Value.size()))
      Scopes.back()[Name] = std::move(Value);
  }

  std::string pathOf(StringRef Name) {
    SmallString<256> Path(Name);
    path::make_absolute(Folder, Path);
    path::remove_dots(Path, /*remove_dot_dot=*/true);
    return Budget.spend(Path.size()) ? std::string(Path) : "";
  }

  std::string textOf(const std::string &Path) {
    // To look for a file costs time, even if there is none.
    std::string Text = Budget.spend(1024) ? Read(Path) : "";
    return Budget.spend(Text.size()) && Text.size() <= MaxBuildFileBytes ? Text
                                                                         : "";
  }

  bool include(const std::string &Path) {
    if (is_contained(Including, Path))
      return true;
    const std::string Text = textOf(Path);
    if (Text.empty() || !Budget.spend(Text.size() * 8))
      return false;
    const std::string *Outer = variable("CMAKE_CURRENT_LIST_DIR");
    std::string Before = Outer ? *Outer : Folder;
    Scopes.back()["CMAKE_CURRENT_LIST_DIR"] = path::parent_path(Path).str();
    Including.push_back(Path);
    run(Files.emplace_back(cmake::parse(Text)));
    Including.pop_back();
    Scopes.back()["CMAKE_CURRENT_LIST_DIR"] = std::move(Before);
    return true;
  }

  void includeModule(const std::string &Name) {
    if (StringRef(Name).contains('.')) {
      include(pathOf(Name));
      return;
    }
    const std::string *Set = variable("CMAKE_MODULE_PATH");
    const std::string Places = Set && Budget.spend(Set->size()) ? *Set : "";
    for (const StringRef Place : split(Places, ';'))
      if (!Budget.spend(Name.size()) ||
          include(pathOf((Place + "/" + Name + ".cmake").str())))
        return;
  }

  /// A part of a project lacks the options that its top sets, so only a branch
  /// that gives a default is sure to be meant for a variable that is not set.
  bool deniesOuterOption(ArrayRef<cmake::Argument> Test,
                         ArrayRef<Command> Body) const {
    return Test.size() == 2 && Test[0].Text == "NOT" &&
           !variable(Test[1].Text) && !variable("PROJECT_NAME") &&
           none_of(Body,
                   [](const Command &Each) { return Each.Name == "set"; });
  }

  void run(ArrayRef<Command> Commands) {
    const SaveAndRestore Deeper(Depth, Depth + 1);
    const auto Variable = [&](StringRef Name) { return variable(Name); };
    bool Taken = false;
    while (!Commands.empty() && Depth <= MaxBuildDepth &&
           Budget.spend(Commands.front().Name.size())) {
      const Command &Next = Commands.consume_front();
      const ArrayRef<Command> Body = Commands.take_front(Next.Holds);
      Commands = Commands.drop_front(Body.size());
      std::vector<cmake::Argument> Expanded =
          cmake::expand(Next.Arguments, Variable, Budget);
      if (is_contained({"if", "elseif", "else"}, Next.Name)) {
        Taken &= Next.Name != "if";
        const bool Holds =
            !Taken && !deniesOuterOption(Expanded, Body) &&
            (Next.Name == "else" || cmake::holds(Expanded, Variable));
        Taken |= Holds;
        const SaveAndRestore Branch(Active, Active && Holds);
        run(Body);
        continue;
      }
      std::vector<std::string> Arguments;
      Arguments.reserve(Expanded.size());
      for (cmake::Argument &Each : Expanded)
        Arguments.push_back(std::move(Each.Text));
      if (Arguments.empty())
        continue;
      if (Body.empty())
        execute(Next.Name, Arguments);
      else
        runBlock(Next.Name, Arguments, Body);
    }
  }

  void runBlock(StringRef Kind, Words Arguments, ArrayRef<Command> Body) {
    const std::string &Name = Arguments.consume_front();
    if (Kind == "foreach" && !Arguments.empty() && Arguments[0] != "RANGE") {
      const bool OfLists = is_contained(Arguments, "LISTS");
      for (const std::string &Word : Arguments) {
        const std::string *List = OfLists ? variable(Word) : &Word;
        if (!List || Word == "IN" || Word == "ITEMS" ||
            !Budget.spend(List->size()))
          continue;
        for (const std::string Items = *List;
             const StringRef Item : split(Items, ';')) {
          if (!Budget.spend(Name.size()))
            return;
          set(Name, Item.str());
          run(Body);
        }
      }
      return;
    }
    if (Kind == "function" || Kind == "macro")
      Functions[StringRef(Name).lower()] = {Arguments, Body, Kind == "macro"};
    const SaveAndRestore Mentioned(Active, false);
    run(Body);
  }

  void call(const Function &Called, Words Arguments) {
    if (!Active || Scopes.size() > MaxBuildDepth)
      return;
    if (!Called.IsMacro)
      Scopes.emplace_back();
    set("ARGV", join(Arguments, ";"));
    for (const std::string &Parameter : Called.Parameters) {
      if (Arguments.empty())
        break;
      set(Parameter, Arguments.consume_front());
    }
    set("ARGN", join(Arguments, ";"));
    // The body may define the function anew.
    const bool HasScope = !Called.IsMacro;
    run(Called.Body);
    if (HasScope)
      Scopes.pop_back();
  }

  void execute(StringRef Name, Words Arguments) {
    if (const auto Own = Functions.find(Name); Own != Functions.end())
      return call(Own->second, Arguments);
    if (Name != "message" && Name != "option")
      findFlags(cmake::generate(join(Arguments, " "), true), Folder, Root,
                false, Budget, Out.InFolder[Folder]);
    Name.consume_front("cuda_");
    const std::string &First = Arguments.front();
    if (Name == "include")
      includeModule(First);
    else if (Name == "add_subdirectory")
      enter(pathOf(First));
    else if (Name == "project")
      setProject(Arguments);
    else if (Name == "configure_file" && Arguments.size() > 1)
      configure(pathOf(First), pathOf(Arguments[1]));
    else if (Name == "generate_export_header")
      addExportHeader(Arguments);
    else if (Name == "add_library" || Name == "add_executable" ||
             Name.starts_with("target_"))
      describeTarget(Name, First, Arguments.drop_front());
    else if (Name == "set_property" || Name.ends_with("_properties"))
      addProperties(Name, Arguments);
    else if (Name.starts_with("add_compile_") || Name == "add_definitions" ||
             Name == "include_directories")
      addFlags(Name == "add_definitions" ? "options" : Name, Arguments,
               Out.InFolder[Folder]);
    else if (Arguments.size() > 2 && (First == "TOUPPER" || First == "TOLOWER"))
      changeCase(First == "TOUPPER", Arguments[1], Arguments[2]);
    else if (Active)
      changeVariable(Name, Arguments);
  }

  /// Even a branch that is not taken needs this, to name an optional folder.
  void changeCase(bool ToUpper, StringRef Text, StringRef Into) {
    const SaveAndRestore Anyway(Active,
                                Active || !Scopes.back().contains(Into));
    set(Into, ToUpper ? Text.upper() : Text.lower());
  }

  void changeVariable(StringRef Name, Words Arguments) {
    const Words All = Arguments;
    const std::string &First = Arguments.consume_front();
    if (Name == "set") {
      const Words Values = Arguments.take_until([](StringRef Word) {
        return Word == "CACHE" || Word == "PARENT_SCOPE";
      });
      const Words Where = Arguments.drop_front(Values.size());
      if (Where.empty())
        set(First, join(Values, ";"));
      else if (Where.front() != "CACHE")
        Scopes.end()[-2][First] = join(Values, ";");
      else if (!variable(First) || Where.back() == "FORCE" ||
               is_contained(Where, "INTERNAL"))
        setCached(First, join(Values, ";"));
    } else if (Name == "option" || Name == "cmake_dependent_option") {
      if (!variable(First))
        setCached(First, Arguments.size() > 1 ? Arguments[1] : "OFF");
    } else if (Name == "unset") {
      Scopes.back().erase(First);
    } else if (First == "APPEND" && !Arguments.empty() && Name != "file") {
      const std::string &List = Arguments.consume_front();
      const StringRef Between = Name == "list" ? ";" : "";
      const std::string *Old = variable(List);
      if (Old && !Scopes.back().contains(List) && Budget.spend(Old->size()))
        set(List, *Old);
      std::string &Value = Scopes.back()[List];
      Value += (Value.empty() ? "" : Between.str()) + join(Arguments, Between);
    } else if (StringRef(First).starts_with("GLOB") && !Arguments.empty()) {
      const std::string &List = Arguments.consume_front();
      set(List, join(map_range(Arguments,
                               [&](StringRef Glob) { return pathOf(Glob); }),
                     ";"));
    } else if (Name == "math" && Arguments.size() > 1) {
      // The compiler can do the sum.
      std::string Sum = "(" + Arguments[1] + ")";
      llvm::erase(Sum, ' ');
      set(Arguments[0], Sum);
    } else if (Name == "execute_process") {
      // The old value of a result must not pass for the new one.
      for (const std::string &Word : All)
        if (variable(Word))
          set(Word, Unknown);
    } else if (Name == "string" && !Arguments.empty()) {
      const bool Replaces = First == "REPLACE" || First == "REGEX";
      const size_t Result = Replaces ? 2 + (First == "REGEX") : 1;
      if (Result < Arguments.size() &&
          !StringRef(Arguments[Result]).contains("FLAGS"))
        set(Arguments[Result], Unknown);
    }
  }

  void setCached(StringRef Name, const std::string &Value) {
    Scopes.front()[Name] = Value;
    Out.Variables[Name] = Value;
  }

  static StringRef after(StringRef Keyword, Words Arguments) {
    const auto *Found = find(Arguments, Keyword);
    return Arguments.end() - Found > 1 ? StringRef(Found[1]) : "";
  }

  void setProject(Words Arguments) {
    set("PROJECT_NAME", Arguments.front());
    for (const std::string &Prefix : {{"PROJECT"}, Arguments.front()}) {
      set(Prefix + "_SOURCE_DIR", Folder);
      set(Prefix + "_BINARY_DIR", (Root + "/build").str());
      StringRef Version = after("VERSION", Arguments);
      if (!Version.empty())
        set(Prefix + "_VERSION", Version.str());
      for (const char *Part : {"MAJOR", "MINOR", "PATCH"})
        if (!Version.empty()) {
          set(Prefix + "_VERSION_" + Part, Version.split('.').first.str());
          Version = Version.split('.').second;
        }
    }
  }

  void configure(const std::string &Template, const std::string &Output) {
    if (!isHeaderName(Output))
      return;
    const std::string Text = textOf(Template);
    if (Text.empty())
      return;
    const auto Variable = [&](StringRef Name) { return variable(Name); };
    ConfiguredHeader Header{Template, Output, configureHeader(Text, Variable)};
    if (Budget.spend(Header.Text.size()))
      Out.Headers.push_back(std::move(Header));
  }

  void addExportHeader(Words Arguments) {
    const auto Option = [&](StringRef Keyword, const std::string &Default) {
      const StringRef Given = after(Keyword, Arguments);
      return Given.empty() ? Default : Given.str();
    };
    const std::string Base = Option("BASE_NAME", Arguments.front());
    std::string Prefix = StringRef(Base).upper(), Text;
    llvm::replace(Prefix, '-', '_');
    for (const char *Kind : {"EXPORT", "NO_EXPORT", "DEPRECATED"})
      Text += "#define " +
              Option(std::string(Kind) + "_MACRO_NAME", Prefix + "_" + Kind) +
              "\n";
    Out.Headers.push_back(
        {pathOf("CMakeLists.txt"),
         pathOf(
             Option("EXPORT_FILE_NAME", StringRef(Base).lower() + "_export.h")),
         Text});
  }

  BuildTarget &target(StringRef Name) {
    const auto [Known, IsNew] =
        Out.TargetNamed.try_emplace(Name, Out.Targets.size());
    if (IsNew)
      Out.Targets.push_back({.Folder = pathOf("."), .IsLocal = IsLocal});
    return Out.Targets[Known->second];
  }

  void describeTarget(StringRef Kind, StringRef Name, Words Arguments) {
    // Targets whose names are unknown must not be taken for one and the same.
    BuildTarget Nameless;
    BuildTarget &Target = Name.contains(UnknownValue) ? Nameless : target(Name);
    if (Kind == "target_link_libraries" || is_contained(Arguments, "ALIAS")) {
      if (Active)
        append_range(Target.Links, Arguments);
    } else if (Kind.starts_with("add_") || Kind == "target_sources") {
      for (const std::string &Word : Arguments)
        for (const std::string List = cmake::generate(Word, true);
             const StringRef File : split(List, ';'))
          if (languageOfName(File))
            Target.Sources.push_back(pathOf(File));
    } else if (Kind.starts_with("target_compile_") ||
               Kind == "target_include_directories") {
      const auto IsScope = [](StringRef Word) {
        return is_contained({"PRIVATE", "PUBLIC", "INTERFACE"}, Word);
      };
      while (!(Arguments = Arguments.drop_until(IsScope)).empty()) {
        const std::string &Scope = Arguments.consume_front();
        if (Scope != "INTERFACE")
          addFlags(Kind, Arguments.take_until(IsScope), Target.Flags);
        if (Scope != "PRIVATE")
          addFlags(Kind, Arguments.take_until(IsScope), Target.Interface);
      }
    }
  }

  void addProperties(StringRef Command, Words Arguments) {
    const bool OfOne = Command == "set_property";
    const bool OfFiles =
        Command.contains("source") || (OfOne && Arguments.front() == "SOURCE");
    const Words Owners =
        Arguments.drop_front(OfOne).take_until([](StringRef Word) {
          return Word.starts_with("PROPERT") || Word.starts_with("APPEND");
        });
    Words Values = Arguments.drop_until([](StringRef Word) {
      return Word == "COMPILE_DEFINITIONS" || Word == "COMPILE_FLAGS";
    });
    if (Values.empty())
      return;
    const StringRef Kind =
        Values.consume_front() == "COMPILE_FLAGS" ? "options" : "definitions";
    // A file's own are tried when an error points to one.
    const SaveAndRestore OnlyOfTarget(
        Active, Active && !OfFiles && Owners.size() == 1 &&
                    Out.TargetNamed.contains(Owners.front()));
    addFlags(Kind, OfOne ? Values : Values.take_front(1),
             Active ? target(Owners.front()).Flags : Out.InFolder[Folder]);
  }

  /// Kind is the name of a command, and says by its end what the words are.
  void addFlags(StringRef Kind, Words Arguments, BuildFlags &Flags,
                bool OnlyForCuda = false) {
    const std::string Written = join(Arguments, ";");
    const size_t Before = Flags.size();
    for (const bool ByDefault : {true, false}) {
      if (ByDefault && !Active)
        continue;
      // What is merely mentioned may serve the folder's other targets too.
      BuildFlags &List = ByDefault ? Flags : Out.InFolder[Folder];
      std::string Text = cmake::generate(Written, !ByDefault);
      if (Kind.ends_with("options")) {
        // CMake takes MSVC's spelling on every platform.
        Text = join(split(Text.insert(0, ";"), ";/D"), ";-D");
        // No shell comes between, so a string's quotes stay.
        findFlags(join(split(Text, "=\""), "=\\\""), Folder, Root, ByDefault,
                  Budget, List);
        continue;
      }
      for (StringRef Item : split(Text, ';')) {
        if (Kind.ends_with("directories")) {
          addIncludeFolder(Item, Folder, Root, ByDefault, Budget, List);
        } else if (Kind.ends_with("definitions")) {
          Item.consume_front("-D");
          if (std::string Macro = cleanDefinition(Item);
              !Macro.empty() && Budget.spend(Macro.size()))
            List.push_back({false, std::move(Macro), ByDefault});
        }
      }
    }
    OnlyForCuda |= StringRef(Written).contains("COMPILE_LANG");
    for (BuildFlag &Flag : drop_begin(Flags, Before))
      Flag.OnlyForCuda = OnlyForCuda;
  }

  StringRef Root, Focus;
  BuildFileReader Read;
  Build &Out;
  BuildBudget Budget;
  std::string Folder;
  /// False in a branch that is not taken.
  bool Active = true;
  bool IsLocal = false;
  unsigned Depth = 0;
  /// The cache, and then one for each folder and call.
  std::deque<StringMap<std::string>> Scopes;
  std::deque<std::vector<Command>> Files;
  std::vector<std::string> Including;
  StringMap<Function> Functions;
};

} // namespace

void readCMakeProject(StringRef Folder, BuildFileReader Read, Build &Out,
                      StringRef Focus) {
  CMakeReader(Folder, Focus, Read, Out).enter(Folder.str());
}

} // namespace cudalint
