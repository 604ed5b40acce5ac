# RUN: %python %s
import json
import re
import unittest

from scratch import BUILD, FAULTY, FINDING, RULE, TABLE, Scratch, fault, function

SIDES = """#include <cooperative_groups.h>
#include <mma.h>
__global__ void k(float *Out, int OnlyNew) {
#if __CUDA_ARCH__ >= 800
  if (threadIdx.x < OnlyNew % 2 + 16) __syncthreads();
#elif defined(__CUDA_ARCH__)
  if (threadIdx.x < 8) __syncthreads();
#endif
  __shared__ float Tile[64];
  Tile[threadIdx.x] = 1;
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
  Out[threadIdx.x] = Tile[63 - threadIdx.x];
}
void f() {
  float *P;
  cudaMalloc(&P, 256);
  k<<<1, 64>>>(P, 0);
  cudaFree(P);
#ifdef __CUDA_ARCH__
  cudaFree(P);
#endif
  k<<<1, 2048>>>(nullptr, 0);
}
"""


class Plugin(Scratch):
    def export(self, *words):
        self.lint(".", f"--export-compile-commands={self.outside}/database", *words)

    def run_tidy(self, *words, status=0):
        plugin = f"--load={BUILD}/lib/libCudaLintPlugin.so"
        options = ["--config={}", "-p", self.outside / "database"]
        return self.call("clang-tidy", plugin, *options, *words, status=status)

    def test_both_sides_as_in_the_program(self):
        self.write(".cuda-lint.yaml", "Version: 1\n")
        self.write("a.cu", SIDES)
        flags = ["--", "-gencode=arch=compute_75,code=sm_75"]
        flags.append("-gencode=arch=compute_90,code=sm_90")
        self.export(*flags)
        program = [
            each[1:]
            for each in FINDING.findall(self.lint(".", *flags, status=1).stdout)
        ]
        self.assertLessEqual({"5", "7", "24"}, {line for line, _ in program})
        self.assertEqual(
            [each[1:] for each in FINDING.findall(self.tidy("a.cu"))], program
        )

    def test_program_can_read_its_own_export(self):
        self.write("a.cu", SIDES)
        before = self.places(".")
        self.lint(".", "--export-compile-commands=build")
        self.assertEqual(self.places("."), before)

    def test_code_that_a_macro_switches_on(self):
        self.write("a.cu", f"#ifdef FANCY\n{FAULTY}#endif\n")
        self.write("b.cu", f"#if LEVEL > 2\n{SIDES}#endif\n")
        self.write("c.cu", f"#define ON (FANCY)\n#if ON\n{FAULTY}#endif\n")
        self.assertIn(RULE, self.tidy("a.cu"))
        self.assertIn(RULE, self.tidy("c.cu"))
        self.assertIn("b.cu:6:", self.tidy("b.cu"))

    def test_code_that_cannot_be_switched_on(self):
        self.write("a.cu", f"#ifdef FANCY\n{FAULTY}Unknown Thing;\n#endif\n")
        self.lint(".", status=2)
        self.assertRegex(self.tidy("a.cu", status=1), "not fully analysed: .*FANCY")
        self.write("borrower.cu", "__global__ void k() {}\n")
        self.tidy("borrower.cu")
        self.export("--allow-partial")
        self.assertIn("FANCY", self.run_tidy("--checks=-*,cuda-*", "a.cu").stderr)

    def test_export_does_not_excuse_unread_code(self):
        self.write("a.cu", f"#ifdef FANCY\n{FAULTY}Unknown Thing;\n#endif\n")
        self.lint(".", "--export-compile-commands=build")
        self.lint(".", status=2)

    def test_code_that_the_user_switches_off(self):
        self.write("a.cu", f"#ifndef PLAIN\n{FAULTY}#endif\n")
        self.export("--", "-DPLAIN")
        done = self.run_tidy("--checks=-*,cuda-*", "a.cu")
        self.assertRegex(done.stderr, "a.cu: remark: not fully analysed: .*PLAIN")

    def test_fragments(self):
        self.write("whole.cu", TABLE + '#ifdef MORE\n#include "part.cu"\n#endif\n')
        self.write("part.cu", function("upload", fault()))
        self.assertEqual(self.places("."), ["part.cu:2"])
        self.assertIn("part.cu:2:", self.tidy("part.cu"))

    def test_headers_that_nothing_includes(self):
        self.write("a.cu", "__global__ void k() {}\n")
        self.write("alone.cuh", FAULTY)
        self.write("broken.cuh", "__global__ void b(Unknown U) {}\n")
        self.assertIn(RULE, self.tidy("alone.cuh"))
        database = self.outside / "database/compile_commands.json"
        self.assertNotIn("broken.cuh", database.read_text())

    def test_flags_that_only_a_trial_finds(self):
        self.write("a.cu", "template <class T> concept Any = true;\n" + FAULTY)
        self.write("b.cu", "#ifndef MODE\n#error no mode\n#endif\n" + FAULTY)
        self.write("c.cu", "std::vector<int> Unincluded;\n" + FAULTY)
        for file in ("a.cu", "b.cu", "c.cu"):
            self.assertIn(RULE, self.tidy(file))

    def test_second_export_sees_an_edit(self):
        self.write("a.cu", '#include "mode.h"\n' + FAULTY)
        self.write("mode.h", "")
        self.export()
        self.write("mode.h", "template <class T> concept Any = true;\n")
        self.export()
        self.assertIn(RULE, self.tidy("a.cu"))

    def test_database_that_lacks_the_device_side(self):
        self.write("a.cu", "__global__ void k() {}\n")
        self.export()
        self.write("a.cu", SIDES)
        self.assertIn("lacks the device side", self.tidy("a.cu", status=1))

    def test_file_that_borrows_an_entry(self):
        self.write("a.cu", SIDES)
        self.export()
        self.write(
            "b.cu", "__global__ void k() { if (threadIdx.x < 9) __syncthreads(); }\n"
        )
        self.assertIn("cuda-divergent-barrier", self.tidy("b.cu"))

    def test_generated_headers(self):
        self.write(
            "CMakeLists.txt",
            "configure_file(near.h.in near.h)\nconfigure_file(far.h.in far.h)\n",
        )
        self.write("near.h.in", "#define NEAR 1024\n")
        self.write("far.h.in", "#define FAR 2\n")
        launch = "__global__ void k() {}\nvoid f() { k<<<1, NEAR * FAR>>>(); }\n"
        self.write("src/a.cu", '#include "near.h"\n#include "../far.h"\n' + launch)
        self.assertEqual(self.places("."), ["src/a.cu:4"])
        self.assertIn("cuda-block-too-large", self.tidy("src/a.cu"))

    def test_team_keeps_its_warnings_and_files(self):
        spare = "void spare() { int Spare; }\n"
        commands = {
            "a.cpp": "c++ -Wall -c",
            "b.cpp": "c++ -Wall -c",
            "c.cu": "nvcc -Werror all-warnings -Xcompiler=-O2,-Wall,-Wextra -c",
            "d.cpp": "nvcc -arch=sm_90 --compiler-options -Wall -c",
        }
        narrowing = "char narrow(int N) { return char{N}; }\n"
        self.write(
            "a.cpp", "#include <cuda_runtime.h>\nauto E = cudaFree(0);\n" + spare
        )
        self.write("b.cpp", spare)
        self.write("c.cu", SIDES + spare + narrowing)
        self.write("d.cpp", spare)
        entries = [
            {"directory": str(self.root), "file": name, "command": f"{command} {name}"}
            for name, command in commands.items()
        ]
        self.write("compile_commands.json", json.dumps(entries))
        self.export()
        output = self.run_tidy("--checks=cuda-double-free", *commands).stdout
        unused = re.findall(r"(\w\.\w+):\d+:\d+: warning: unused", output)
        self.assertEqual(sorted(unused), list(commands))

    def test_header_has_its_own_configuration(self):
        self.write("a.cu", '#include "old/h.cuh"\n')
        self.write("old/h.cuh", FAULTY)
        self.write(".cuda-lint.yaml", f"Version: 1\nChecks: -{RULE}\n")
        self.assertNotIn(RULE, self.tidy("a.cu"))
        self.write("old/.cuda-lint.yaml", "Version: 1\n")
        self.assertIn(RULE, self.tidy("a.cu"))

    def test_names_a_function_over_budget(self):
        levels = "".join(
            f"void f{n}(int *P) {{ {f'f{n - 1}(P); ' * 12} }}\n" for n in range(1, 8)
        )
        self.write("a.cu", "void f0(int *P) { cudaMemset(P, 0, 4); }\n" + levels)
        self.write(".cuda-lint.yaml", "Version: 1\n")
        self.export()
        done = self.run_tidy("--checks=-*,cuda-*", "--warnings-as-errors=*", "a.cu")
        self.assertRegex(done.stderr, r"a\.cu:8:6: remark: .*'f7' ran out of budget")


unittest.main()
