#include "driver/run/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

Workspace::Workspace(const Options &Given, size_t Files)
    : Limits(Given.Limits), TakesShortcuts(!Given.NoShortcuts) {
  if (!TakesShortcuts)
    return;
  if (!Given.NoCache) {
    Cache = Store::open(Given.CacheDir);
    if (!Cache && !Given.CacheDir.empty())
      errs() << "cuda-lint: cannot write to '" << Given.CacheDir
             << "'; going on without a cache\n";
  }
  KeepsResults = Cache.has_value();
  SmallString<128> Folder;
  if (!Cache && Files > 2 &&
      !sys::fs::createUniqueDirectory("cuda-lint", Folder)) {
    TemporaryFolder = Folder.str();
    Cache = Store::open(Folder);
    // These go over the project more than once.
    KeepsResults = Cache && (Given.Fix || Given.Lsp || !Given.DiffBase.empty());
  }
}

Workspace::~Workspace() {
  if (!TemporaryFolder.empty())
    std::ignore = sys::fs::remove_directories(TemporaryFolder);
  else if (Cache && CacheHasGrown)
    Cache->trim();
}

PrefixPlan Workspace::planFor(ArrayRef<Job> Jobs) const {
  std::vector<const Unit *> Units;
  if (Cache)
    for (const Job &Work : Jobs)
      Units.push_back(&Work.Source);
  return PrefixPlan(Units);
}

void Workspace::drawProgress(size_t Done, size_t Total) const {
  if (OnProgress)
    OnProgress(Done, Total);
  if (!ShowsProgress)
    return;
  constexpr size_t Width = 30;
  const size_t Filled = Done < Total ? Width * Done / Total : 0;
  std::string Line = "\r\033[K";
  if (Done < Total)
    Line += formatv("[{0}{1}] {2}/{3}", std::string(Filled, '='),
                    std::string(Width - Filled, ' '), Done, Total);
  errs() << Line;
}

} // namespace cudalint
