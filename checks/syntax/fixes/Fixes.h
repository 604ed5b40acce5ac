// Fix-its are derived from the syntax alone, after the rules have run. An
// analysis knows the callers and paths that it followed, but an edit changes
// the code for all of them.

#ifndef CUDA_LINT_CHECKS_SYNTAX_FIXES_FIXES_H
#define CUDA_LINT_CHECKS_SYNTAX_FIXES_FIXES_H

#include "checks/syntax/Functions.h"
#include "checks/syntax/fixes/Repair.h"
#include <map>
#include <set>

namespace cudalint::fixes {

/// For each fault whose expression is in Code, adds the repairs on which all
/// instantiations and expansions agree. That includes what Found has from the
/// trees of other sides.
void findRepairs(const syntax::Functions &Code, const std::set<Fault> &Wanted,
                 std::map<Fault, Alternatives> &Found);

/// The same for all that a finding of one of the rules could ask for.
void findAllRepairs(const syntax::Functions &Code,
                    llvm::ArrayRef<const RuleInfo *> Rules,
                    std::map<Fault, Alternatives> &Found);

} // namespace cudalint::fixes

#endif
