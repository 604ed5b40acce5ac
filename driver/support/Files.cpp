#include "driver/support/Files.h"
#include "driver/support/Overlay.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <climits>
#include <csignal>
#include <sys/xattr.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cudalint {

/// Whether a path whose folder is real has the form /proc/PID/fd/N.
static bool namesDescriptor(StringRef Path) {
  return Path.starts_with("/proc/") &&
         sys::path::parent_path(Path).ends_with("/fd");
}

/// Unlike realPath, this follows a link to a file that does not exist yet, and
/// stops at a descriptor.
static std::string followLinks(StringRef Path) {
  constexpr unsigned MostLinks = 40;
  std::string Current = Path.str();
  for (unsigned Links = 0; Links < MostLinks; ++Links) {
    const auto [Parent, Name] = std::pair(sys::path::parent_path(Current),
                                          sys::path::filename(Current));
    SmallString<256> Folder;
    if (fs::real_path(Parent.empty() ? "." : Parent, Folder))
      break;
    Current = inFolder(Folder, Name);
    char Target[PATH_MAX];
    const ssize_t Size = readlink(Current.c_str(), Target, sizeof Target);
    if (Size < 0 || namesDescriptor(Current))
      break;
    Current = inFolder(Folder, StringRef(Target, Size));
  }
  return Current;
}

static Error failure(StringRef Verb, StringRef Path, StringRef Cause) {
  return createStringError("cannot " + Verb + " '" + Path + "': " + Cause);
}

Expected<std::string> readFile(StringRef Path) {
  if (const std::string *Text = overlaidText(Path))
    return *Text;
  // A named pipe may never get a writer, and a device may never end.
  if (fs::file_status Status;
      !fs::status(Path, Status) && fs::is_other(Status)) {
    const std::string Target = followLinks(Path);
    if (!namesDescriptor(Target) && Target != "/dev/null")
      return failure("read", Path, "it is not a regular file");
  }
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("read", Path, Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

bool isReadOnly(StringRef Path) {
  fs::file_status Status;
  // The system would let root write to any file.
  return !fs::status(Path, Status) && fs::is_regular_file(Status) &&
         (!(Status.permissions() & fs::all_write) || !fs::can_write(Path));
}

static std::error_code writeAll(int Descriptor, StringRef Text) {
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Text;
  const std::error_code Problem = Out.error();
  Out.clear_error();
  return Problem;
}

/// Some file systems report a failed write only when the file is closed.
static std::error_code closeAfter(std::error_code Problem, int Descriptor) {
  const std::error_code Closing = fs::closeFile(Descriptor);
  return Problem ? Problem : Closing;
}

/// For pipes, devices and open descriptors, which must not be replaced.
static std::error_code writeThrough(StringRef Path, StringRef Text) {
  int Descriptor = -1;
  StringRef Number = Path;
  if (Number.consume_front(realPath("/proc/self/fd") + "/") &&
      to_integer(Number, Descriptor, 10)) {
    outs().flush();
    return writeAll(Descriptor, Text);
  }
  if (const std::error_code Problem = fs::openFileForWrite(
          Path, Descriptor, fs::CD_OpenAlways, fs::OF_Append))
    return Problem;
  return closeAfter(writeAll(Descriptor, Text), Descriptor);
}

/// Keeps the file's identity. The old bytes are put back if the write fails.
static std::error_code overwrite(StringRef Path, StringRef Text) {
  const auto Old = MemoryBuffer::getFileAsStream(Path);
  int Descriptor = -1;
  if (const std::error_code Problem =
          fs::openFileForWrite(Path, Descriptor, fs::CD_OpenExisting))
    return Problem;
  const auto Fill = [&](StringRef Bytes) {
    lseek(Descriptor, 0, SEEK_SET);
    const std::error_code Problem = writeAll(Descriptor, Bytes);
    return Problem ? Problem : fs::resize_file(Descriptor, Bytes.size());
  };
  const std::error_code Problem = Fill(Text);
  if (Problem && Old)
    std::ignore = Fill((*Old)->getBuffer());
  return closeAfter(Problem, Descriptor);
}

/// Renames a finished draft to Path. Old is null if there is no such file yet.
static std::error_code replace(StringRef Path, StringRef Text,
                               const fs::file_status *Old) {
  // createUniqueFile would also fill in each '%' in the folder's name.
  std::string Draft;
  int Descriptor = -1;
  std::error_code Problem;
  unsigned Attempt = 0;
  do {
    Draft = (sys::path::parent_path(Path) + "/.cuda-lint-" + Twine(getpid()) +
             "-" + Twine(Attempt++))
                .str();
    Problem = fs::openFileForWrite(Draft, Descriptor, fs::CD_CreateNew);
  } while (Problem == std::errc::file_exists);
  if (Problem)
    return Problem;
  if (Old)
    Problem = fchown(Descriptor, Old->getUser(), Old->getGroup())
                  ? errnoAsErrorCode()
                  : fs::setPermissions(Descriptor, Old->permissions());
  Problem =
      closeAfter(Problem ? Problem : writeAll(Descriptor, Text), Descriptor);
  if (!Problem)
    Problem = fs::rename(Draft, Path);
  if (Problem)
    std::ignore = fs::remove(Draft);
  return Problem;
}

static std::error_code writeAnyKind(const std::string &Path, StringRef Text) {
  fs::file_status Old;
  const std::error_code Missing = fs::status(Path, Old);
  if (Missing && Missing != std::errc::no_such_file_or_directory)
    return Missing;
  if (namesDescriptor(Path) || (!Missing && !fs::is_regular_file(Old)))
    return writeThrough(Path, Text);

  // No signal may leave half a file, and a limit on size is a plain error.
  sigset_t All, Before;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Before);
  const scope_exit Unblock([&] {
    // Ignoring a signal discards one that is pending.
    std::signal(SIGXFSZ, std::signal(SIGXFSZ, SIG_IGN));
    sigprocmask(SIG_SETMASK, &Before, nullptr);
  });
  if (Missing)
    return replace(Path, Text, nullptr);
  if (Old.getLinkCount() > 1 ||
      getxattr(Path.c_str(), "system.posix_acl_access", nullptr, 0) > 0)
    return overwrite(Path, Text);
  // The folder may be closed to us, the owner another, or the file a mount.
  const std::error_code Problem = replace(Path, Text, &Old);
  return Problem && Problem != std::errc::no_space_on_device
             ? overwrite(Path, Text)
             : Problem;
}

Error writeFile(StringRef Path, StringRef Text) {
  const std::string Target = followLinks(Path);
  if (!namesDescriptor(Target) && isReadOnly(Target))
    return failure("write", Path, "the file is read-only");
  if (const std::error_code Problem = writeAnyKind(Target, Text))
    return failure("write", Path, Problem.message());
  return Error::success();
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  if (fs::real_path(Path, Real)) {
    Real = Path;
    std::ignore = fs::make_absolute(Real);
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
