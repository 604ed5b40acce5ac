#include "checks/link/Program.h"

using namespace llvm;

namespace cudalint::link {

static bool isOnlyDefinition(const ObjectFile &File, StringRef Key) {
  return File.Exports.at(Key)->Links == ir::Linkage::External;
}

/// A header declares the template, and this source file implements it. Another
/// that does so too is for another build.
static bool implementsTemplate(const ObjectFile &File, StringRef Key) {
  const Ref<ir::Symbol> Named = File.Exports.at(Key);
  const ir::Module &M = *Named.In;
  return Named->Span && Named->FirstDeclaration &&
         M[M[Named->Span].File].Path == M.Path &&
         M[Named->FirstDeclaration].File != M[Named->Span].File;
}

bool Program::conflictsWith(const ObjectFile &File) const {
  return any_of(File.Exports.keys(), [&](StringRef Key) {
    const ObjectFile *Other = Providers.lookup(Key);
    return Other ? (isOnlyDefinition(File, Key) &&
                    isOnlyDefinition(*Other, Key)) ||
                       (implementsTemplate(File, Key) &&
                        implementsTemplate(*Other, Key))
                 : Ambiguous.contains(Key);
  });
}

void Program::add(const ObjectFile &File) {
  Files.push_back(&File);
  for (const ir::Module *Each : File.Modules)
    Homes[Each] = &File;
  for (const StringRef Key : File.Exports.keys())
    if (const ObjectFile *&Known = Providers[Key];
        !Known || isOnlyDefinition(File, Key))
      Known = &File;
}

const ObjectFile *Program::provider(const ir::Module &From,
                                    const ir::Symbol &Named) const {
  return Named.Links == ir::Linkage::Internal ? Homes.lookup(&From)
                                              : Providers.lookup(Named.Key);
}

static bool isFor(const ir::Module &M, Processor On) {
  return M.Compiled != (On.IsDevice ? ir::Side::Host : ir::Side::Device);
}

SmallVector<FunctionRef, 2> Program::bodies(FunctionRef Named,
                                            Processor On) const {
  const StringRef Key = Named->Is.Key;
  if (Key.empty())
    return SmallVector<FunctionRef, 2>(Named->isDefined(), Named);
  const ObjectFile *File = provider(*Named.In, Named->Is);
  const ObjectFile *Own = Homes.lookup(Named.In);
  // An inline function may use its own file's internal names.
  if (File && File != Own && Own->Functions.contains(Key) &&
      !isOnlyDefinition(*File, Key))
    File = Own;
  if (File == Own && Named->isDefined() && isFor(*Named.In, On) &&
      (Named.In->Compiled != ir::Side::Device ||
       Named.In->Architecture == On.Architecture))
    return {Named};
  SmallVector<FunctionRef, 2> Found;
  if (File)
    Found = File->Functions.lookup(Key);
  erase_if(Found, [&](FunctionRef Each) { return !isFor(*Each.In, On); });
  for (const FunctionRef Each : Found)
    if (On.Architecture && Each.In->Architecture == On.Architecture)
      return {Each};
  return Found;
}

GlobalRef Program::definition(GlobalRef Named) const {
  // The size of a shared array may depend on the architecture.
  if (Named->IsDefined && Named->Space == ir::MemorySpace::Shared)
    return Named;
  const ObjectFile *File = provider(*Named.In, Named->Is);
  const GlobalRef Found =
      File ? File->Globals.lookup(Named->Is.Key) : GlobalRef();
  return Found ? Found : Named;
}

} // namespace cudalint::link
