# RUN: %python %s
import json
import os
import unittest

from recipes import gitlab_script
from scratch import BUILD, FAULTY, RULE, SOURCE, Scratch

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(user CXX)
find_package(CudaLint 0.1 REQUIRED)
add_library(shared INTERFACE)
target_sources(shared INTERFACE interface.cpp)
add_library(host OBJECT "$<$<BOOL:1>:chosen one.cpp>" $<$<BOOL:0>:unused.cpp> odd.code)
set_source_files_properties(odd.code PROPERTIES LANGUAGE CXX)
target_link_libraries(host shared)
add_subdirectory(below)
cuda_lint_add_target(lint TARGETS host below SOURCES "b c.cu" OPTIONS -j1 -- -DGIVEN)
add_custom_command(OUTPUT made.cpp DEPENDS made.in
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/made.in made.cpp)
target_sources(host PRIVATE later.cpp made.cpp)
"""
BELOW = """
add_custom_command(OUTPUT deep.cpp DEPENDS deep.in
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/deep.in deep.cpp)
add_library(below OBJECT deep.cpp)
"""
# Enough of the runtime for a host compiler that has no toolkit.
RUNTIME = """#if __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#else
int cudaMalloc(void **, int), cudaFree(void *);
#endif
"""


def frees(first, second=""):
    body = f"void *P; cudaMalloc(&P, 4); {first} {second}"
    return RUNTIME + f"void drop(void *); static void use() {{ {body} }}\n"


class Installed(Scratch):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", BUILD, "--prefix", self.outside / "first")
        self.prefix = (self.outside / "first").rename(self.outside / "moved here")
        self.environment["PATH"] = f"{self.prefix}/bin:{os.environ['PATH']}"

    def test_program_manual_and_completion(self):
        self.write("a.cu", FAULTY)
        self.assertEqual(self.places("."), ["a.cu:3"])
        self.assertIn("## Proof", self.lint("--explain", RULE).stdout)
        self.assertIn("baseline", self.read(self.prefix / "share/man/man1/cuda-lint.1"))
        plugin = f"--load={self.prefix}/lib/libCudaLintPlugin.so"
        checks = self.call("clang-tidy", plugin, "--checks=cuda-*", "--list-checks")
        self.assertIn(RULE, checks.stdout)
        script = 'source "$0"; _cuda_lint cuda-lint "$1" "$2"; echo "${COMPREPLY[@]}"'
        complete = ["bash", "-c", script]
        complete.append(self.prefix / "share/bash-completion/completions/cuda-lint")
        self.assertEqual(self.call(*complete, "--base", "").stdout, "--baseline\n")
        self.assertIn(RULE, self.call(*complete, "cuda-m", "--explain").stdout)

    def test_cmake_target_lints_all_that_is_compiled(self):
        self.root = self.root.rename(self.outside / "my project")
        self.write("CMakeLists.txt", PROJECT)
        self.write("below/CMakeLists.txt", BELOW)
        self.write("unused.cpp", frees("cudaFree(P);", "cudaFree(P);"))
        self.write(
            "b c.cu", "#ifdef GIVEN\nvoid drop(void *P) { cudaFree(P); }\n#endif\n"
        )
        sources = ["interface.cpp", "chosen one.cpp", "odd.code", "later.cpp"]
        sources += ["made.in", "below/deep.in"]
        for generator in ["Ninja", "Unix Makefiles"]:
            out = self.outside / generator
            prefix = f"-DCMAKE_PREFIX_PATH={self.prefix}"
            for name in sources:
                self.write(name, frees("drop(P);"))
            self.call("cmake", "-B", out, "-G", generator, prefix)
            build = ["cmake", "--build", out, "--target", "lint"]
            self.assertNotIn("host.dir", self.call(*build).stdout)
            for name in sources:
                self.write(name, frees("drop(P);", "cudaFree(P);"))
            for _ in range(2):
                done = self.call(*build, status=1 if generator == "Ninja" else 2)
                self.assertEqual(done.stdout.count("[cuda-double-free]"), len(sources))

    def test_hook_lints_the_whole_project(self):
        lines = (SOURCE / ".pre-commit-hooks.yaml").read_text().splitlines()
        hook = dict(line.strip(" -").split(": ", 1) for line in lines if ": " in line)
        self.assertEqual(
            (hook["always_run"], hook["pass_filenames"]), ("true", "false")
        )
        self.call(*hook["entry"].split())
        self.write("deep/a.cu", FAULTY)
        self.call(*hook["entry"].split(), status=1)

    def test_github_action_script(self):
        self.write("my $(dir)/a.cu", FAULTY)
        self.environment.update(
            INPUT_PATHS="my $(dir)",
            INPUT_OPTIONS="-j1\n--\n-DX",
            INPUT_BASELINE="",
            INPUT_DIFF="",
            INPUT_SARIF="out.sarif",
        )
        done = self.call(SOURCE / "packaging/github/run.sh", status=1)
        self.assertIn(" file=my $(dir)/a.cu,line=3,", done.stdout)
        self.assertEqual(
            len(json.loads(self.read("out.sarif"))["runs"][0]["results"]), 1
        )
        self.environment.update(INPUT_OPTIONS="--fix")
        self.call(SOURCE / "packaging/github/run.sh", status=1)
        self.environment.update(INPUT_OPTIONS="", INPUT_SARIF="absent/out.sarif")
        self.call(SOURCE / "packaging/github/run.sh", status=2)

    def test_gitlab_job_script(self):
        script = gitlab_script()
        self.write("a.cu", FAULTY)
        self.lint(".", "--write-baseline=cuda-lint-baseline.json")
        self.call("bash", "-ec", script)
        self.write("b.cu", FAULTY)
        self.call("bash", "-ec", script, status=1)
        self.assertEqual(len(json.loads(self.read("code-quality.json"))), 1)


unittest.main()
