#include "driver/lsp/Watcher.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint::editor {

Watcher::Stamp Watcher::stampOf(const std::string &File) {
  sys::fs::file_status Status;
  if (sys::fs::status(File, Status))
    return {};
  return {Status.getLastModificationTime(), Status.getSize(),
          Status.getUniqueID().getFile()};
}

void Watcher::watch(const std::set<std::string> &Files,
                    sys::TimePoint<> Since) {
  // Files take their times from a clock that lags by up to a tick.
  constexpr std::chrono::milliseconds Tick(10);
  std::erase_if(Stamps,
                [&](const auto &Each) { return !Files.contains(Each.first); });
  for (const std::string &File : Files)
    if (const auto [Known, IsNew] = Stamps.try_emplace(File); IsNew)
      if (const Stamp Now = stampOf(File); std::get<0>(Now) < Since - Tick)
        Known->second = Now;
}

std::vector<std::string> Watcher::changes() {
  std::vector<std::string> Changed;
  for (auto &[File, Known] : Stamps)
    if (const Stamp Now = stampOf(File); std::exchange(Known, Now) != Now)
      Changed.push_back(File);
  return Changed;
}

} // namespace cudalint::editor
