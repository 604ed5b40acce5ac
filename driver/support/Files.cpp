#include "driver/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;

namespace cudalint {

Expected<std::string> readFile(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read '" + Path +
                             "': " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

static std::error_code writeAll(int Descriptor, StringRef Text, bool Close) {
  raw_fd_ostream Out(Descriptor, Close);
  Out << Text;
  Out.flush();
  const std::error_code Problem = Out.error();
  Out.clear_error();
  return Problem;
}

static Error replaceFile(StringRef Path, StringRef Text) {
  sys::fs::file_status Old;
  const bool Exists = !sys::fs::status(Path, Old);
  if (Exists && !sys::fs::is_regular_file(Old)) {
    // A pipe or /dev/stdout must be written to, not replaced.
    int Descriptor = -1;
    const std::error_code Problem = sys::fs::openFileForWrite(Path, Descriptor);
    return errorCodeToError(Problem ? Problem
                                    : writeAll(Descriptor, Text, true));
  }
  const std::string Target = realPath(Path);
  Expected<sys::fs::TempFile> Draft =
      sys::fs::TempFile::create(Target + ".tmp%%%%%%");
  if (!Draft)
    return Draft.takeError();
  std::error_code Problem = writeAll(Draft->FD, Text, false);
  if (Exists && !Problem) {
    // Only root may give a file away; for others it stays theirs.
    std::ignore = fchown(Draft->FD, Old.getUser(), Old.getGroup());
    Problem = sys::fs::setPermissions(Draft->FD, Old.permissions());
  }
  return Problem ? joinErrors(errorCodeToError(Problem), Draft->discard())
                 : Draft->keep(Target);
}

Error writeFile(StringRef Path, StringRef Text) {
  if (Error Problem = replaceFile(Path, Text))
    return createStringError("cannot write '" + Path +
                             "': " + toString(std::move(Problem)));
  return Error::success();
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  if (sys::fs::real_path(Path, Real)) {
    Real = Path;
    std::ignore = sys::fs::make_absolute(Real);
    sys::path::remove_dots(Real, /*remove_dot_dot=*/true);
  }
  return std::string(Real);
}

std::string inFolder(StringRef Folder, StringRef Path) {
  SmallString<256> Whole(Path);
  sys::path::make_absolute(Folder, Whole);
  return std::string(Whole);
}

StringRef relativeTo(StringRef Folder, StringRef Path) {
  StringRef Rest = Path;
  return Rest.consume_front(Folder.rtrim('/')) && Rest.consume_front("/")
             ? Rest
             : Path;
}

} // namespace cudalint
