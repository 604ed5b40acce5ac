// Text that stands in for files: what an editor has not saved, or a fix on
// trial. It holds for the whole process, so only a forked one should set it.

#ifndef CUDA_LINT_DRIVER_SUPPORT_OVERLAY_H
#define CUDA_LINT_DRIVER_SUPPORT_OVERLAY_H

#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <string>

namespace cudalint {

/// From now on these files, and no others, have another text, under whatever
/// name or link they are read. A file that does not exist gets none.
void overlayFiles(const std::map<std::string, std::string> &TextByPath);

/// Null if the disk has the file's text.
const std::string *overlaidText(llvm::sys::fs::UniqueID File);
const std::string *overlaidText(llvm::StringRef Path);

/// The disk with those texts, and with a working directory of its own.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> overlaidDisk();

} // namespace cudalint

#endif
