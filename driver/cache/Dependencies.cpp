#include "driver/cache/Dependencies.h"
#include "driver/cache/Store.h"
#include "driver/support/Hash.h"
#include "driver/support/Overlay.h"
#include "llvm/Support/MemoryBuffer.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;

namespace cudalint {
namespace {

constexpr StringLiteral Absent = "absent", Folder = "folder", Stream = "stream";

struct Metadata {
  std::string Stamp;
  /// Old enough that another write would change the stamp, on any file system.
  bool Settled = false;
};

Metadata metadataOf(const std::string &Path) {
  struct stat Info;
  if (::stat(Path.c_str(), &Info) != 0)
    return {Absent.str()};
  if (S_ISDIR(Info.st_mode))
    return {Folder.str()};
  if (!S_ISREG(Info.st_mode) && Path != "/dev/null")
    return {Stream.str()};
  if (const std::string *Text =
          overlaidText(sys::fs::UniqueID(Info.st_dev, Info.st_ino)))
    return {stableHash(*Text)};
  // Unlike the time of modification, that of the last change cannot be set.
  const int64_t Parts[] = {Info.st_size, static_cast<int64_t>(Info.st_ino),
                           Info.st_ctim.tv_sec, Info.st_ctim.tv_nsec};
  return {stableHash({reinterpret_cast<const char *>(Parts), sizeof Parts}),
          std::time(nullptr) - Info.st_ctim.tv_sec > 2};
}

std::string hashOfFile(StringRef Path) {
  if (const std::string *Text = overlaidText(Path))
    return stableHash(*Text);
  const auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return Buffer ? stableHash((*Buffer)->getBuffer()) : "unreadable";
}

} // namespace

Dependency dependencyOn(StringRef Path, StringRef Content) {
  return {Path.str(), stableHash(Content), metadataOf(Path.str()).Stamp};
}

bool isUnchanged(const Dependency &Known) {
  const std::string Stamp = metadataOf(Known.Path).Stamp;
  // A search for a header passes over a folder of that name.
  const bool IsMissing =
      Stamp == Absent || (Stamp == Folder && Known.Stamp == Folder);
  if (Known.Hash.empty() || IsMissing)
    return Known.Hash.empty() && IsMissing;
  return Stamp == Known.Stamp ||
         (Stamp != Stream && hashOfFile(Known.Path) == Known.Hash);
}

WatchedDisk::WatchedDisk() : ProxyFileSystem(overlaidDisk()) {}

void WatchedDisk::note(const Twine &Path, bool AsFile) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  // Our precompiled headers are a means to a result, and no input.
  if (Store::holds(Absolute) || Inherited.contains(Absolute))
    return;
  const auto [Known, IsNew] = Stamps.try_emplace(Absolute);
  if (IsNew)
    Known->second = metadataOf(std::string(Absolute)).Stamp;
  // Whether a folder is there shows in the files that were sought in it.
  if (IsNew && Known->second == Folder && !AsFile)
    Stamps.erase(Known);
}

ErrorOr<vfs::Status> WatchedDisk::status(const Twine &Path) {
  note(Path, /*AsFile=*/false);
  return ProxyFileSystem::status(Path);
}

bool WatchedDisk::exists(const Twine &Path) { return !!status(Path); }

ErrorOr<std::unique_ptr<vfs::File>>
WatchedDisk::openFileForRead(const Twine &Path) {
  note(Path, /*AsFile=*/true);
  return ProxyFileSystem::openFileForRead(Path);
}

void WatchedDisk::inherit(ArrayRef<Dependency> Others) {
  for (const Dependency &Other : Others)
    Inherited.try_emplace(Other.Path, Other);
}

std::optional<std::vector<Dependency>> WatchedDisk::dependencies() const {
  std::vector<Dependency> All;
  for (const auto &Entry : Inherited)
    All.push_back(Entry.second);
  for (const auto &[Path, Stamp] : Stamps) {
    if (Stamp == Stream)
      return std::nullopt;
    if (Stamp == Absent || Stamp == Folder) {
      All.push_back({Path.str(), "", Stamp});
      continue;
    }
    Dependency &Added = All.emplace_back(Dependency{Path.str()});
    Added.Hash = hashOfFile(Path);
    const Metadata Now = metadataOf(Added.Path);
    if (Now.Stamp != Stamp)
      return std::nullopt;
    if (Now.Settled)
      Added.Stamp = Stamp;
  }
  return All;
}

} // namespace cudalint
