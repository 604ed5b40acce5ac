# ruff: noqa: F821
# lit defines `config`. Run lit on build/lit-tests, or on any path below it.
import os
import shlex
import sys
from pathlib import Path

import lit.formats

here = Path(__file__).resolve().parent
build = Path(config.build_root)

config.name = "cuda-lint"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".cu", ".cpp", ".c", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(build / "lit-tests")

config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), config.llvm_tools, os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = str(build / "lit-tests" / "cache")
for name in ("CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

python = shlex.quote(sys.executable)
plugin = shlex.quote(str(build / "lib" / "libCudaLintPlugin.so"))


def script(name):
    return f"{python} {shlex.quote(str(here / name))}"


config.substitutions += [
    ("%check-rule", f"{script('check_rule.py')} {plugin}"),
    ("%cuda-lint", "cuda-lint"),
    ("%exits", script("exits.py")),
    ("%plugin", plugin),
    ("%python", python),
]
