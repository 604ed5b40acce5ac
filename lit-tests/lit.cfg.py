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

# scripts/test --sanitize names the folder of another build of the program.
programs = os.environ.get("CUDA_LINT_TESTED_BIN", str(build / "bin"))
config.environment["PATH"] = os.pathsep.join(
    [programs, str(build / "bin"), config.llvm_tools, os.environ["PATH"]]
)
# The address sanitizer reserves too much for a limit on memory to work.
config.environment["UNSANITIZED"] = str(build / "bin" / "cuda-lint")
# LLVM's libraries are not instrumented: they share allocators with code that is.
# Workers exit without freeing, and tell a full stack from a crash themselves.
config.environment["ASAN_OPTIONS"] = (
    "allow_user_poisoning=0:detect_leaks=0:handle_segv=0:exitcode=99"
    ":detect_stack_use_after_return=0:malloc_context_size=0"
)
config.environment["UBSAN_OPTIONS"] = "exitcode=99:print_stacktrace=1"
config.environment["XDG_CACHE_HOME"] = str(build / "lit-tests" / "cache")
for name in ("CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

# scripts/test installs PyTorch's headers. Tests that read them share the cache above.
torch = Path(os.environ.get("CUDA_LINT_TORCH_PREFIX", build / "deps" / "torch"))
if torch.is_dir():
    config.available_features.add("torch")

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
    ("%unsanitized", shlex.quote(config.environment["UNSANITIZED"])),
    ("%torch", shlex.quote(f"--python={torch.resolve()}")),
]
