# RUN: %python %s
import json
import os
import unittest

from scratch import BUILD, CLEAN, FAULTY, RULE, SOURCE, Scratch

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(user CXX)
find_package(CudaLint 0.1 REQUIRED)
add_library(host OBJECT plain.cpp)
cuda_lint_add_target(lint TARGETS host SOURCES a.cu "b c.cu")
"""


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

    def test_cmake_target_lints_what_changed(self):
        self.write("CMakeLists.txt", PROJECT)
        self.write("plain.cpp", "int plain;\n")
        self.write("a.cu", '#include "my header.cuh"\n')
        self.write("my header.cuh", CLEAN)
        self.write("b c.cu", CLEAN)
        self.call("cmake", "-B../out", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        build = ["cmake", "--build", "../out", "--target", "lint"]
        self.assertEqual(self.call(*build).stdout.count("Linting"), 3)
        self.call("cmake", "../out")
        self.assertNotIn("Linting", self.call(*build).stdout)
        self.write("my header.cuh", FAULTY)
        for _ in range(2):
            output = self.call(*build, status=1).stdout
            self.assertEqual(output.count("Linting"), 1)
            self.assertIn(RULE, output)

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

    def test_gitlab_job_script(self):
        job = (SOURCE / "packaging/gitlab/job.yml").read_text().splitlines()
        script = "\n".join(line[6:] for line in job if line.startswith("    - "))
        self.write("a.cu", FAULTY)
        self.lint(".", "--write-baseline=cuda-lint-baseline.json")
        self.call("bash", "-ec", script)
        self.write("b.cu", FAULTY)
        self.call("bash", "-ec", script, status=1)
        self.assertEqual(len(json.loads(self.read("code-quality.json"))), 1)


unittest.main()
