#ifndef CUDA_LINT_DRIVER_COMMANDS_FINDUNITS_H
#define CUDA_LINT_DRIVER_COMMANDS_FINDUNITS_H

#include "driver/commands/Unit.h"
#include "driver/commands/Walk.h"
#include <map>

namespace cudalint {

/// Accounts for every input. All of it is in a repeatable order.
struct Discovery {
  std::vector<Unit> Units;
  /// The source files that use no CUDA. One that was named is among Units too,
  /// with no flags.
  std::vector<Unit> Plain;
  /// The units that the build seems to leave out, each with the sign of that.
  /// They are analysed, but need not compile.
  std::map<std::string, std::string> Unbuilt;
  /// The files that the walks met and that are read only if a unit includes
  /// them, with no symbolic links.
  std::vector<std::string> Includable;
  std::vector<PassedOver> Others;
  /// The compilation databases that were read.
  std::vector<std::string> Databases;
};

/// An error's text gives the cause and the remedy.
llvm::Expected<Discovery> findUnits(const Inputs &Asked,
                                    const Exclusion &Excluded);

/// Whether the file's own text has device code or calls CUDA, or may have.
bool holdsCuda(llvm::StringRef File);

} // namespace cudalint

#endif
