#include "driver/cache/Store.h"
#include "driver/commands/Flags.h"
#include "driver/support/Files.h"
#include "driver/support/Hash.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <map>
#include <utime.h>

using namespace llvm;

namespace cudalint {

static constexpr uint64_t DefaultLimitInMegabytes = 2048;
static constexpr StringLiteral FolderName = "cuda-lint-entries";

static std::string identifyProgram() {
  const auto Program =
      MemoryBuffer::getFile(sys::fs::getMainExecutable(nullptr, nullptr),
                            /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Program)
    return "";
  return stableHash((*Program)->getBuffer()) + clang::getClangFullVersion() +
         join(compilerIncludeFolders(), ":");
}

std::optional<Store> Store::open(StringRef Folder) {
  SmallString<128> Path(Folder);
  if (Folder.empty()) {
    if (!sys::path::cache_directory(Path))
      return std::nullopt;
    sys::path::append(Path, "cuda-lint");
  }
  // trim() deletes files, so it gets a folder that holds nothing of the user's.
  const std::string Entries = inFolder(realPath(Path), FolderName);
  std::string Program = identifyProgram();
  if (Program.empty() || sys::fs::create_directories(Entries) ||
      !sys::fs::can_write(Entries))
    return std::nullopt;
  return Store(Entries, std::move(Program));
}

std::string Store::key(StringRef Description) const {
  return stableHash(Program + Description.str());
}

std::string Store::pathOf(StringRef Key, StringRef Suffix) const {
  return (Folder + "/" + Key + "." + Suffix).str();
}

bool Store::holds(StringRef Path) {
  return sys::path::filename(sys::path::parent_path(Path)) == FolderName;
}

std::optional<std::string> Store::load(StringRef Key) const {
  const std::string Path = pathOf(Key, "entry");
  const std::optional<std::string> Whole = expectedToOptional(readFile(Path));
  if (!Whole)
    return std::nullopt;
  const auto [Checksum, Text] = StringRef(*Whole).split('\n');
  if (Checksum != stableHash(Text))
    return std::nullopt;
  utime(Path.c_str(), nullptr);
  return Text.str();
}

void Store::touch(StringRef Key) const {
  utime(pathOf(Key, "entry").c_str(), nullptr);
}

void Store::save(StringRef Key, StringRef Text) const {
  consumeError(
      writeFile(pathOf(Key, "entry"), stableHash(Text) + "\n" + Text.str()));
}

void Store::exclusively(StringRef Key, function_ref<void()> Work) const {
  int Lock = -1;
  if (!sys::fs::openFileForWrite(pathOf(Key, "lock"), Lock))
    std::ignore = sys::fs::lockFile(Lock);
  Work();
  if (Lock >= 0)
    std::ignore = sys::fs::closeFile(Lock);
}

void Store::trim() const {
  uint64_t Limit = DefaultLimitInMegabytes;
  to_integer(sys::Process::GetEnv("CUDA_LINT_CACHE_MB").value_or(""), Limit);
  Limit <<= 20;

  struct Entry {
    sys::TimePoint<> LastUse;
    uint64_t Size = 0;
    std::vector<std::string> Files;
  };
  std::map<std::string, Entry> ByKey;
  uint64_t Total = 0;
  std::error_code Problem;
  for (sys::fs::directory_iterator File(Folder, Problem), End;
       File != End && !Problem; File.increment(Problem))
    if (const auto Status = File->status()) {
      Entry &Owner =
          ByKey[sys::path::filename(File->path()).split('.').first.str()];
      Owner.LastUse =
          std::max(Owner.LastUse, Status->getLastModificationTime());
      Owner.Size += Status->getSize();
      Owner.Files.push_back(File->path());
      Total += Status->getSize();
    }

  std::multimap<sys::TimePoint<>, const Entry *> ByAge;
  for (const auto &[Key, Each] : ByKey)
    ByAge.emplace(Each.LastUse, &Each);
  for (const auto &[LastUse, Oldest] : ByAge) {
    if (Total <= Limit)
      break;
    for (const std::string &File : Oldest->Files)
      std::ignore = sys::fs::remove(File);
    Total -= Oldest->Size;
  }
}

} // namespace cudalint
