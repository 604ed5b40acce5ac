#include "driver/commands/BuildHints.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/Paths.h"
#include "driver/commands/Walk.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

std::string BuildIndex::read(StringRef Path) const {
  sys::fs::file_status Status;
  if (!isWithin(Root, Path) || sys::fs::status(Path, Status) ||
      !sys::fs::is_regular_file(Status) || Status.getSize() > MaxBuildFileBytes)
    return "";
  const std::string Text = expectedToOptional(readFile(Path)).value_or("");
  StringRef Rest = Text;
  Rest.consume_front(ByteOrderMark);
  return Rest.str();
}

SmallVector<StringRef> BuildIndex::foldersUpFrom(StringRef Folder) const {
  SmallVector<StringRef> Folders;
  for (; !Folder.empty() && isWithin(Root, Folder);
       Folder = path::parent_path(Folder))
    Folders.push_back(Folder);
  return Folders;
}

BuildIndex::Builds &BuildIndex::buildsIn(StringRef Folder, StringRef Focus) {
  if (const auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  const auto Read = [&](StringRef Path) { return read(Path); };
  Builds Here;
  bool Entered = false;
  const StringMap<std::string> *Environment = nullptr;
  for (const StringRef Above : foldersUpFrom(path::parent_path(Folder))) {
    Builds &Outer = buildsIn(Above, Focus);
    if (Outer.CMake.Deferred.contains(Folder))
      readCMakeProject(Above, Read, Outer.CMake = {});
    Entered |= Outer.CMake.InFolder.contains(Folder);
    if (Outer.HasMakefile && !Environment)
      Environment = &Outer.Make.Exported;
  }
  for (const StringRef Below : {"", "/cmake"})
    for (const auto &Entry : entriesOf((Folder + Below).str())) {
      const StringRef Name = path::filename(Entry.path());
      if (Below.empty() && Name == "CMakeLists.txt" && !Entered) {
        readCMakeProject(Folder, Read, Here.CMake, Focus);
      } else if (Below.empty() && !Here.HasMakefile &&
                 is_contained({"GNUmakefile", "Makefile", "makefile"}, Name)) {
        Here.HasMakefile = true;
        if (Environment)
          Here.Make.Exported = *Environment;
        readMakefile(Entry.path(), true, Root, Read, Here.Make);
      } else if (isMakefileOrScript(Name)) {
        if (Name == "setup.py")
          readSetupScript(Entry.path(), Root, Read, Here.Setup);
        Here.Scripts.Exported.clear();
        readMakefile(Entry.path(), false, Root, Read, Here.Scripts);
      }
    }
  return ByFolder[Folder] = std::move(Here);
}

std::vector<const Build *> BuildIndex::buildsFor(StringRef Folder) {
  std::vector<const Build *> All;
  for (const StringRef Each : foldersUpFrom(Folder)) {
    const Builds &Here = buildsIn(Each, Folder);
    append_values(All, &Here.CMake, &Here.Make, &Here.Scripts);
  }
  return All;
}

/// The first that names the file, or else the one whose pattern fits best.
static const BuildTarget *targetOf(const Build &Project, StringRef Source) {
  const StringRef Name = path::filename(Source);
  const BuildTarget *Best = nullptr;
  size_t Longest = 0;
  for (const BuildTarget &Target : Project.Targets)
    for (const StringRef Pattern : Target.Sources) {
      if (Target.IsLocal && !isWithin(Target.Folder, Source))
        break;
      if (Pattern == Source || Pattern == Name)
        return &Target;
      if (const size_t Star = Pattern.find('*');
          Star != StringRef::npos && Pattern.size() > Longest &&
          Source.starts_with(Pattern.take_front(Star)) &&
          Source.ends_with(Pattern.rsplit('*').second))
        std::tie(Best, Longest) = std::pair(&Target, Pattern.size());
    }
  return Best;
}

static std::vector<const BuildFlags *> flagsOf(const BuildTarget &Target,
                                               const Build &Project) {
  std::vector<const BuildFlags *> Lists = {&Target.Flags};
  SmallSetVector<const BuildTarget *, 8> Linked;
  Linked.insert(&Target);
  for (size_t Next = 0; Next < Linked.size(); ++Next)
    for (const std::string &Name : Linked[Next]->Links)
      if (const auto Found = Project.TargetNamed.find(Name);
          Found != Project.TargetNamed.end() &&
          Linked.insert(&Project.Targets[Found->second]))
        Lists.push_back(&Linked.back()->Interface);
  return Lists;
}

BuildHints BuildIndex::hintsFor(StringRef Source) {
  const StringRef Own = path::parent_path(Source);
  const auto InFolders = [&](const Build &Project, StringRef Folder) {
    std::vector<const BuildFlags *> Lists;
    for (const StringRef Each : foldersUpFrom(Folder))
      if (const auto Found = Project.InFolder.find(Each);
          Found != Project.InFolder.end())
        Lists.push_back(&Found->second);
    return Lists;
  };

  // The defaults come from one build alone: the nearest that builds the file.
  std::vector<const BuildFlags *> Chosen, Unnamed;
  const BuildTarget *Extension = nullptr;
  bool PastMakefile = false;
  for (const StringRef Folder : foldersUpFrom(Own)) {
    const Builds &Here = buildsIn(Folder, Own);
    const BuildTarget *Target = targetOf(Here.CMake, Source);
    // A setup.py whose sources are computed may not mean this one.
    if (const BuildTarget *Declared = targetOf(Here.Setup, Source);
        Declared && !(Declared->IsLocal && Target)) {
      Extension = Declared;
      Chosen = {&Extension->Flags};
      break;
    }
    if (Target) {
      append_range(Chosen, reverse(InFolders(Here.CMake, Target->Folder)));
      append_range(Chosen, flagsOf(*Target, Here.CMake));
      break;
    }
    if (const BuildTarget *Rule = targetOf(Here.Make, Source);
        Rule && !PastMakefile) {
      Chosen = {&Rule->Flags};
      break;
    }
    if (Unnamed.empty() && !PastMakefile)
      append_range(Unnamed, reverse(InFolders(Here.CMake, Own)));
    PastMakefile |= Here.HasMakefile;
  }
  if (Chosen.empty())
    Chosen = std::move(Unnamed);

  const bool IsCuda =
      languageOfName(Source).value_or(Language::Cuda) == Language::Cuda;
  BuildHints Hints;
  if (Extension) {
    Hints.Extension = Extension->Extension;
    Hints.Options = IsCuda ? Extension->CudaOptions : Extension->HostOptions;
  }
  StringMap<size_t> Position;
  StringSet<> Known;
  for (const BuildFlags *List : Chosen)
    for (const BuildFlag &Flag : *List) {
      if (Flag.ByDefault && Flag.IsFolder && Known.insert(Flag.Value).second)
        Hints.DefaultFolders.push_back(Flag.Value);
      if (!Flag.ByDefault || Flag.IsFolder ||
          (IsCuda ? Flag.OnlyForHost : Flag.OnlyForCuda))
        continue;
      // Of two values, the later one counts.
      const auto [At, IsNew] = Position.try_emplace(
          StringRef(Flag.Value).split('=').first, Position.size());
      Hints.DefaultMacros.resize(Position.size());
      Hints.DefaultMacros[At->second] = Flag.Value;
    }

  Hints.Folders = Hints.DefaultFolders;
  Hints.Macros = Hints.DefaultMacros;
  Known.insert_range(Hints.Macros);
  for (const Build *Project : buildsFor(Own))
    append_range(Chosen, InFolders(*Project, Own));
  for (const BuildFlags *List : Chosen)
    for (const BuildFlag &Flag : *List)
      if (Known.insert(Flag.Value).second)
        (Flag.IsFolder ? Hints.Folders : Hints.Macros).push_back(Flag.Value);
  return Hints;
}

} // namespace cudalint
