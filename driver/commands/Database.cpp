#include "driver/commands/Database.h"
#include "checks/config/Text.h"
#include "checks/dialect/Sides.h"
#include "driver/commands/Paths.h"
#include "driver/dialect/Headers.h"
#include "driver/support/Files.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cudalint {

static constexpr StringLiteral DatabaseName = "/compile_commands.json";

static bool fromJSON(const json::Value &Json, DatabaseEntry &Entry,
                     json::Path Where) {
  json::ObjectMapper Fields(Json, Where);
  if (!Fields || !Fields.map("directory", Entry.Directory) ||
      !Fields.map("file", Entry.File) ||
      !Fields.mapOptional("arguments", Entry.Command))
    return false;
  if (!Entry.Command.empty())
    return true;
  std::string Line;
  if (!Fields.map("command", Line))
    return false;
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Line, Saver, Words);
  Entry.Command.assign(Words.begin(), Words.end());
  return true;
}

static Expected<std::vector<DatabaseEntry>> parseEntries(StringRef Text) {
  Expected<json::Value> Json = parseJson(Text);
  if (!Json)
    return Json.takeError();
  std::vector<DatabaseEntry> Entries;
  json::Path::Root Where("database");
  if (!json::fromJSON(*Json, Entries, Where))
    return Where.getError();
  return Entries;
}

std::string databaseFile(StringRef Path) {
  return sys::fs::is_directory(Path) ? (Path + DatabaseName).str() : Path.str();
}

Expected<std::vector<DatabaseEntry>> readDatabase(StringRef Path) {
  const std::string File = databaseFile(Path);
  const StringRef Remedy =
      "; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and Bear "
      "with 'bear -- make'";
  if (!exists(File))
    return createStringError("no compilation database at '" + File + "'" +
                             Remedy);
  Expected<std::string> Text = readText(File);
  if (!Text)
    return Text.takeError();
  Expected<std::vector<DatabaseEntry>> Entries = parseEntries(*Text);
  if (!Entries)
    return createStringError("'" + File + "' is not a compilation database: " +
                             toString(Entries.takeError()) + Remedy);
  const std::string Home = realPath(sys::path::parent_path(realPath(File)));
  for (DatabaseEntry &Entry : *Entries) {
    Entry.Directory = absolutePath(Home, Entry.Directory);
    Entry.File = sourcePath(absolutePath(Entry.Directory, Entry.File));
  }
  // In a database that was exported, these repeat a file for the plugin.
  erase_if(*Entries, [](const DatabaseEntry &Entry) {
    return is_contained(Entry.Command, "-D" + DeviceSideMacro.str()) ||
           is_contained(Entry.Command, "-D" + FragmentMacro.str());
  });
  return Entries;
}

bool isExported(StringRef Path) {
  return exists(sys::path::parent_path(
                    absolutePath(currentDirectory(), databaseFile(Path))) +
                "/" + ExportedDialectFolder) &&
         // A build may since have written its own database there.
         StringRef(
             expectedToOptional(readFile(databaseFile(Path))).value_or(""))
             .contains(ExportedDialectFolder);
}

std::string findDatabase(StringRef Folder, StringRef Root) {
  for (; isWithin(Root, Folder) && !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    for (const StringRef Below : {"", "/build"})
      // The guesses in an export would pass for the build's own choices.
      if (std::string File = (Folder + Below + DatabaseName).str();
          exists(File) && !isExported(File))
        return File;
  return "";
}

} // namespace cudalint
