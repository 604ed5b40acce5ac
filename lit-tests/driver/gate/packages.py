# RUN: %python %s
"""What the wheel and the conda package rest on. Building them takes too long for here."""

import importlib.util
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest
import zipfile

from recipes import gitlab_script
from scratch import BUILD, FAULTY, RULE, SOURCE, Scratch

TOOLKIT_VARIABLES = [
    "CUDA_PATH",
    "CUDA_HOME",
    "CUDA_ROOT",
    "CUDAToolkit_ROOT",
    "CUDACXX",
]
SITE = "lib/python3.12/site-packages"
# Covers each folder before "--" with an empty one, for this process alone.
HIDE = 'while [ "$1" != -- ]; do mount -t tmpfs none "$1" || exit 9; shift; done; shift; exec "$@"'
UNSHARE = ["unshare", "--map-root-user", "--mount", "sh", "-c", HIDE, "sh"]
CAN_HIDE = (
    shutil.which("unshare")
    and subprocess.run([*UNSHARE, "/mnt", "--", "true"], check=False).returncode == 0
)


class Bundled(Scratch):
    def test_moved_tree_uses_its_own_clang(self):
        for component in ["Unspecified", "Bundle"]:
            prefix = ["--prefix", self.outside / "first", "--component", component]
            self.call("cmake", "--install", BUILD, *prefix)
        prefix = (self.outside / "first").rename(self.outside / "moved here")
        program = prefix / "bin/cuda-lint"

        loaded = re.findall(r"(\S+) => (.*)", self.call("ldd", program).stdout)
        outside = {name for name, path in loaded if not path.startswith(str(prefix))}
        self.assertTrue(any(name.startswith("libLLVM") for name, _ in loaded))
        for name in outside:
            self.assertRegex(name, r"ld-linux|^lib(c|m|dl|rt|pthread)\.so")

        self.write("a.cu", FAULTY)
        self.write("b.cpp", "#include <cuda_runtime.h>\n#include <stdarg.h>\nmarked A;")
        header = next(prefix.glob("lib/cuda-lint/lib/clang/*/include/stdarg.h"))
        header.write_text(header.read_text() + "typedef int marked;\n")
        self.assertIn(RULE, self.call(program, ".", status=1).stdout)


@unittest.skipUnless(CAN_HIDE, "needs a mount namespace")
class BareMachine(Scratch):
    """The machine's toolkits are out of sight, and the program stands alone in a folder."""

    def setUp(self):
        super().setUp()
        self.write("a.cu", "__global__ void kernel() {}\n")
        for name in [*TOOLKIT_VARIABLES, "CONDA_PREFIX", "VIRTUAL_ENV"]:
            self.environment.pop(name, None)
        if os.path.exists("/usr/include/cuda_runtime_api.h"):
            self.skipTest("the toolkit is in /usr")
        self.environment["PATH"] = "/usr/bin:/bin"
        self.hidden = [path for path in ["/usr/local", "/opt"] if os.path.isdir(path)]

    def place(self, prefix):
        self.program = self.root / prefix / "bin/cuda-lint"
        self.program.parent.mkdir(parents=True)
        shutil.copy(BUILD / "bin/cuda-lint", self.program)

    def headers(self, folder):
        self.write(f"{folder}/crt/host_defines.h", "")
        self.write(f"{folder}/cuda_runtime_api.h", "#define CUDART_VERSION 13000\n")
        return folder

    def export(self, *words, status=0):
        command = [self.program, "a.cu", "-v", "--export-compile-commands=out", *words]
        return self.call(*UNSHARE, *self.hidden, "--", *command, status=status).stderr

    def assertUses(self, folder):
        self.assertIn(f"CUDA 13.0 in {self.root / folder}\n", self.export())

    def test_wheel_finds_the_wheels_beside_it_and_prefers_the_active_environment(self):
        self.place(f"own/{SITE}/cuda_lint")
        self.assertIn("pip install nvidia-cuda-runtime", self.export(status=2))
        self.assertUses(self.headers(f"own/{SITE}/nvidia/cu13/include"))
        for variable in ["CONDA_PREFIX", "VIRTUAL_ENV"]:
            self.environment[variable] = str(self.root / variable)
            self.assertUses(self.headers(f"{variable}/{SITE}/nvidia/cu13/include"))

    def test_conda_package_finds_its_environment_and_prefers_a_toolkit(self):
        self.place("own")
        own = self.headers("own/targets/x86_64-linux/include")
        self.assertUses(own)
        self.environment["CONDA_PREFIX"] = str(self.root / "own")
        self.assertUses(own)
        if os.path.exists("/usr/local/cuda/include/cuda_runtime_api.h"):
            self.hidden = []
            self.assertIn(" in /usr/local/cuda", self.export())

    def test_missing_cxx_library_is_named(self):
        self.place("own")
        self.headers("own/include")
        search = self.call(shutil.which("clang"), "-xc++", "-E", "-v", os.devnull)
        folders = re.findall(r"^ (/\S*c\+\+/\S+)$", search.stderr, re.MULTILINE)
        self.hidden.append(folders[0])
        self.assertIn("C++ standard headers; install g++", self.export(status=2))
        self.write("library/cmath", "")
        self.assertNotIn("install g++", self.export("--", "-isystem", "library"))


@unittest.skipUnless(importlib.util.find_spec("ensurepip"), "needs venv")
class Recipes(Scratch):
    def setUp(self):
        """Makes a wheel of the real launcher, around the program that is built already."""
        super().setUp()
        self.wheel = self.outside / "cuda_lint-0-py3-none-any.whl"
        launcher = SOURCE / "packaging/python/cuda_lint/__init__.py"
        self.built = shutil.which("cuda-lint")
        program = shlex.quote(self.built)
        files = {
            "cuda_lint/__init__.py": launcher.read_text(),
            "cuda_lint/bin/cuda-lint": f'#!/bin/sh\nexec {program} "$@"\n',
        }
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: cuda-lint\nVersion: 0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
            "entry_points.txt": "[console_scripts]\ncuda-lint = cuda_lint:main\n",
            "RECORD": "",
        }.items():
            files[f"cuda_lint-0.dist-info/{name}"] = text
        with zipfile.ZipFile(self.wheel, "w") as archive:
            for name, text in files.items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o100755 << 16
                archive.writestr(entry, text)

        # A package that is asked for wins over a program on PATH.
        self.write("../stale/cuda-lint", "#!/bin/sh\nexit 7\n").chmod(0o755)
        path = [str(self.outside / "stale"), os.path.dirname(sys.executable)]
        self.environment.update(
            PATH=os.pathsep.join([*path, os.environ["PATH"]]),
            TMPDIR=str(self.outside),
            PIP_NO_INDEX="1",
            PIP_DISABLE_PIP_VERSION_CHECK="1",
        )
        self.write("a.cu", FAULTY)

    def test_github_action_installs_a_wheel(self):
        for name in ["OPTIONS", "BASELINE", "DIFF", "SARIF"]:
            self.environment[f"INPUT_{name}"] = ""
        self.environment.update(
            GITHUB_ACTION_PATH=str(SOURCE),
            INPUT_PATHS=".",
            INPUT_PACKAGE=f"{self.wheel}\n",
        )
        done = self.call(SOURCE / "packaging/github/run.sh", status=1)
        self.assertIn(" file=a.cu,line=3,", done.stdout)
        # pip's own status would read as findings.
        self.wheel.unlink()
        done = self.call(SOURCE / "packaging/github/run.sh", status=2)
        self.assertIn("pip could not install", done.stderr)

    @unittest.skipUnless(shutil.which("g++"), "the job would install g++")
    def test_gitlab_job_installs_a_wheel(self):
        self.call(self.built, ".", "--write-baseline=cuda-lint-baseline.json")
        self.write("b.cu", FAULTY)
        self.environment["CUDA_LINT_PACKAGE"] = str(self.wheel)
        self.call("bash", "-ec", gitlab_script(), status=1)
        self.assertEqual(len(json.loads(self.read("code-quality.json"))), 1)


class Versions(Scratch):
    def test_conda_recipe_has_the_version_of_the_program(self):
        recipe = (SOURCE / "packaging/conda/recipe.yaml").read_text()
        version = re.search(r"^  version: ([\d.]+)$", recipe, re.MULTILINE)[1]
        self.assertEqual(self.lint("--version").stdout.split()[1], version)


unittest.main()
