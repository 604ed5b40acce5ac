# RUN: %python %s
"""Results follow the build and the checkout that the run is in."""

import json
import shutil
import unittest

from scratch import CLEAN, FAULTY, Scratch

RELEASES_TWICE = "void twice() { void *p = GET(); PUT(p); PUT(p); }\n"
WRAPPERS = """#include <cuda_runtime.h>
inline void *get() { void *p; cudaMalloc(&p, 4); return p; }
#define GET get
#define PUT cudaFree
"""


class Builds(Scratch):
    def database(self, folder, *commands):
        entries = [
            {"directory": str(self.root), "file": each.split()[-1], "command": each}
            for each in commands
        ]
        self.write(f"{folder}/compile_commands.json", json.dumps(entries))

    def test_own_flags_bring_cuda_in(self):
        self.write("a.cu", CLEAN)
        self.write("../ext/gpu.h", WRAPPERS)
        self.write("sub/.cuda-lint.yaml", "Version: 1\nFlags: [-I ../../ext]\n")
        self.write("sub/b.cpp", '#include "gpu.h"\n' + RELEASES_TWICE)
        self.assertEqual(self.places("."), ["sub/b.cpp:2"])

    def test_each_target_links_its_own_variants(self):
        self.write(
            "main.cu",
            "void clear(float *);\n"
            "int main() { float *p; cudaMalloc(&p, N * sizeof(float)); clear(p); }\n",
        )
        self.write(
            "lib.cu", "void clear(float *p) { cudaMemset(p, 0, N * sizeof(float)); }\n"
        )

        def build(*sizes):
            self.database(
                ".",
                *(
                    f"nvcc -DN={size} -o CMakeFiles/{target}.dir/{name}.o -c {name}"
                    for target, name, size in zip(
                        "aabb", ["main.cu", "lib.cu"] * 2, sizes
                    )
                ),
            )

        build(8, 8, 64, 64)
        self.lint("-p", ".")
        build(8, 8, 32, 64)
        self.assertIn("64 floats where 32", self.lint("-p", ".", status=1).stdout)

    def test_files_that_disagree_on_a_layout(self):
        self.write(
            "a.h",
            "struct Buffer { long pad[PAD]; float *data; };\nvoid drop(Buffer &);\n",
        )
        self.write(
            "a.cu", '#include "a.h"\nvoid drop(Buffer &b) { cudaFree(b.data); }\n'
        )
        self.write(
            "b.cu",
            '#include "a.h"\nint main() { Buffer b; cudaMalloc(&b.data, 4); drop(b); }\n',
        )
        self.database(".", "nvcc -DPAD=1 -c a.cu", "nvcc -DPAD=2 -c b.cu")
        self.lint("-p", ".")

    def test_two_implementations_of_a_template(self):
        self.write(
            "a.h",
            "template <class T> struct Row { T *d; Row(); virtual T first(); T get(); };\n",
        )
        shared = '#include "../a.h"\ntemplate <class T> T Row<T>::get() { return first(); }\n'
        for file, allocates, reads in (
            ("cpu/a.cu", "d = new T[4];", "return *d;"),
            (
                "gpu/a.cu",
                "cudaMalloc(&d, 16);",
                "T t; cudaMemcpy(&t, d, 4, cudaMemcpyDefault); return t;",
            ),
        ):
            self.write(
                file,
                f"{shared}template <class T> Row<T>::Row() {{ {allocates} }}\n"
                f"template <class T> T Row<T>::first() {{ {reads} }}\n"
                "template struct Row<float>;\n",
            )
        self.lint(".")
        self.assertEqual(self.lint(".", "--dump-ir").stdout.count("library\n"), 2)

    def test_database_that_replaces_an_export(self):
        self.write("a.cu", f"__global__ void k() {{}}\n#if MODE == 2\n{FAULTY}#endif\n")
        self.lint(".", "--export-compile-commands=build")
        self.assertIn("0 findings in 1 file\n", self.lint(".").stderr)
        self.database("build", "nvcc -DMODE=2 -c a.cu")
        self.assertEqual(self.places("."), ["a.cu:5"])
        self.refused("not written by cuda-lint", ".", "--export-compile-commands=build")

    def test_cache_tells_two_checkouts_apart(self):
        self.write("A/common.cuh", FAULTY)
        self.write("A/src/a.cu", '#include "../common.cuh"\n')
        shutil.copytree(self.root / "A", self.root / "B")
        for name in "AB":
            done = self.lint(".", status=1, cwd=self.root / name / "src")
            self.assertIn(f"{name}/common.cuh:3", done.stdout)

    def test_exclusion_above_the_working_folder(self):
        self.write("a.cu", CLEAN)
        self.write("vendor/v.cu", FAULTY)
        here = self.write("out/keep", "").parent
        self.lint("..", status=1, cwd=here)
        self.lint("..", "--exclude=../vendor", cwd=here)

    def test_depfile_names_only_real_files(self):
        self.write("config.h.in", "#cmakedefine FAST\n")
        self.write("a.cu", '#include "config.h"\n' + CLEAN)
        self.lint(".", "--depfile=lint.d")
        names = [line.strip(" \\") for line in self.read("lint.d").splitlines()[1:]]
        self.assertTrue(names and all((self.root / name).exists() for name in names))

    def test_baseline_keeps_what_only_edges_show(self):
        launch = "__global__ void k() {}\nvoid run(int n) {\n%s\n  k<<<n, 32>>>();\n}\n"
        self.write("a.cu", launch % "")
        self.lint(".", "--edge-inputs", "--write-baseline=b.json")
        gate = [".", "--baseline=b.json"]
        self.lint(*gate, "--prune-baseline")
        self.lint(".", "--write-baseline=b.json")
        self.lint(*gate, "--edge-inputs")
        self.write("a.cu", launch % "  if (n < 1) return;")
        self.lint(*gate, "--edge-inputs", "--prune-baseline")
        self.assertEqual(json.loads(self.read("b.json"))["entries"], [])

    def test_comments_that_another_run_needs(self):
        silenced = FAULTY.replace(");\n", "); // NOLINT(cuda-memcpy-on-symbol)\n")
        self.write(
            "a.cu", f"__global__ void k() {{}}\n#if MODE == 2\n{silenced}#endif\n"
        )
        self.lint(".", "--report-unused-nolint")
        self.write("a.cu", silenced.replace("\n", "\r"))
        self.lint(".", "--report-unused-nolint")

    def test_options_that_would_be_ignored(self):
        self.write("a.cu", CLEAN)
        self.refused("report no findings", ".", "--dump-ir", "--write-baseline=b.json")
        self.refused("takes no --depfile", "--merge", "1.json", "--depfile=x.d")

    def test_errors_quote_control_characters(self):
        self.write("a.cu", CLEAN)
        self.write(".cuda-lint.yaml", 'Version: 1\n"\\e[2J\\n::error::x": 1\n')
        self.refused("<U+001B>[2J<U+000A>::error::x", ".")


unittest.main()
