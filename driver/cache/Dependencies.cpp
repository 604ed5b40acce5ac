#include "driver/cache/Dependencies.h"
#include "driver/support/Hash.h"
#include "llvm/Support/MemoryBuffer.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;

namespace cudalint {
namespace {

constexpr StringLiteral Absent = "absent", NotAFile = "other";

struct Metadata {
  std::string Stamp;
  /// Old enough that another write would change the stamp, on any file system.
  bool Settled = false;
};

Metadata metadataOf(const std::string &Path) {
  struct stat Info;
  if (::stat(Path.c_str(), &Info) != 0)
    return {Absent.str()};
  if (!S_ISREG(Info.st_mode))
    return {NotAFile.str()};
  // Unlike the time of modification, that of the last change cannot be set.
  const int64_t Parts[] = {Info.st_size, static_cast<int64_t>(Info.st_ino),
                           Info.st_ctim.tv_sec, Info.st_ctim.tv_nsec};
  return {stableHash({reinterpret_cast<const char *>(Parts), sizeof Parts}),
          std::time(nullptr) - Info.st_ctim.tv_sec > 2};
}

std::string hashOfFile(StringRef Path) {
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
  if (Known.Hash.empty() || Stamp == Absent)
    return Known.Hash.empty() && Stamp == Absent;
  return Stamp == Known.Stamp ||
         (Stamp != NotAFile && hashOfFile(Known.Path) == Known.Hash);
}

WatchedDisk::WatchedDisk() : ProxyFileSystem(vfs::createPhysicalFileSystem()) {}

void WatchedDisk::note(const Twine &Path) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  // A precompiled header is a means to a result, and no input.
  if (Absolute.ends_with(".pch") || Inherited.contains(Absolute))
    return;
  if (const auto [Known, IsNew] = Stamps.try_emplace(Absolute); IsNew)
    Known->second = metadataOf(std::string(Absolute)).Stamp;
}

ErrorOr<vfs::Status> WatchedDisk::status(const Twine &Path) {
  note(Path);
  return ProxyFileSystem::status(Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
WatchedDisk::openFileForRead(const Twine &Path) {
  note(Path);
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
    if (Stamp == NotAFile)
      continue;
    Dependency &Added = All.emplace_back(Dependency{Path.str()});
    if (Stamp == Absent)
      continue;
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
