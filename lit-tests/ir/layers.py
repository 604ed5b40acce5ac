"""Usage: layers.py SOURCE-FOLDER; fails on an include that leads to a later layer."""

import re
import sys
from pathlib import Path

# A file may include its own layer and those before it. A file that is in no
# folder is a layer under its stem.
LAYERS = {
    "checks": "Limits ir lower link models symbolic host device execute Rules RuleTable rules"
    " Analysis config dialect syntax tidy",
    "driver": "support dialect commands cache parse result run gate report fix lsp cli Main",
}
ORDER = [(top, name) for top, names in LAYERS.items() for name in names.split()]
# The layers of checks/ that see Clang, and that the others must do without.
CLANG = {("checks", name) for name in ("lower", "dialect", "syntax", "tidy")}


def layer_of(path):
    top, name = Path(path).parts[:2]
    return top, name.split(".")[0]


def faults_in(path, text):
    own = layer_of(path)
    if own not in ORDER:
        yield f"{path} is in no layer"
        return
    for name in re.findall(r'#\s*include\s*["<](.*/.*)[">]', text):
        other = layer_of(name)
        sees_clang = other[0] == "clang" or other in CLANG
        if other[0] in LAYERS and other not in ORDER[: ORDER.index(own) + 1]:
            yield f"{path} includes {name}, of a later layer"
        elif sees_clang and own[0] == "checks" and own not in CLANG:
            yield f"{path} includes {name}, which needs Clang"


assert list(faults_in("checks/link/A.h", '#include "checks/rules/B.h"'))
assert list(faults_in("checks/rules/A.h", '#include "clang/AST/Decl.h"'))
assert list(faults_in("driver/cache/A.h", '#include "driver/run/B.h"'))

root = Path(sys.argv[1])
files = [
    file
    for top in LAYERS
    for file in sorted((root / top).rglob("*"))
    if file.suffix in (".h", ".cpp") and "include" not in file.relative_to(root).parts
]
assert files
faults = [
    fault
    for file in files
    for fault in faults_in(file.relative_to(root), file.read_text("utf-8"))
]
sys.exit("\n".join(faults) or 0)
