#include "driver/support/Overlay.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudalint {
namespace {

std::map<sys::fs::UniqueID, std::string> Texts;

struct OverlaidFile : vfs::File {
  OverlaidFile(vfs::Status Metadata, StringRef Text)
      : Metadata(std::move(Metadata)), Text(Text) {}
  ErrorOr<vfs::Status> status() override { return Metadata; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Text, Name);
  }
  std::error_code close() override { return {}; }

  vfs::Status Metadata;
  StringRef Text;
};

struct OverlaidDisk : vfs::ProxyFileSystem {
  OverlaidDisk() : ProxyFileSystem(vfs::createPhysicalFileSystem()) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Real = ProxyFileSystem::status(Path);
    const std::string *Text =
        Real ? overlaidText(Real->getUniqueID()) : nullptr;
    return Text ? vfs::Status::copyWithNewSize(*Real, Text->size()) : Real;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (!Texts.empty())
      if (const ErrorOr<vfs::Status> Found = status(Path))
        if (const std::string *Text = overlaidText(Found->getUniqueID()))
          return std::make_unique<OverlaidFile>(*Found, *Text);
    return ProxyFileSystem::openFileForRead(Path);
  }
};

} // namespace

void overlayFiles(const std::map<std::string, std::string> &TextByPath) {
  Texts.clear();
  for (const auto &[Path, Text] : TextByPath)
    if (sys::fs::UniqueID File; !sys::fs::getUniqueID(Path, File))
      Texts[File] = Text;
}

const std::string *overlaidText(sys::fs::UniqueID File) {
  const auto Found = Texts.find(File);
  return Found == Texts.end() ? nullptr : &Found->second;
}

const std::string *overlaidText(StringRef Path) {
  sys::fs::UniqueID File;
  return Texts.empty() || sys::fs::getUniqueID(Path, File) ? nullptr
                                                           : overlaidText(File);
}

IntrusiveRefCntPtr<vfs::FileSystem> overlaidDisk() {
  return makeIntrusiveRefCnt<OverlaidDisk>();
}

} // namespace cudalint
