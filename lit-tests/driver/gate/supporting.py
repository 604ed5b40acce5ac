# RUN: %python %s
"""Files that use no CUDA are read where they bear on those that do."""

import unittest

from scratch import Scratch

LAUNCH = "__global__ void k() {}\nvoid launch(int n) { k<<<1, n>>>(); }\n"
ASKS = "__global__ void k() {}\nint width();\nvoid run() { k<<<1, width()>>>(); }\n"


class Supporting(Scratch):
    def supporting(self, *words, status=1):
        report = self.report(*words, status=status)
        self.assertEqual([file["path"] for file in report["files"]], ["a.cu"])
        return [file["path"] for file in report["supporting"]]

    def test_size_from_a_plain_file(self):
        self.write("a.cu", ASKS)
        self.write("width.cpp", "int base();\nint width() { return 2 * base(); }\n")
        self.write("base.cpp", "namespace {}\nint base() { return 1024; }\n")
        self.write("idle.cpp", "static int width() { return 1; }\nint idle() {}\n")
        self.assertEqual(self.supporting("."), ["base.cpp", "width.cpp"])
        self.lint(".", "--depfile=../out.d", status=1)
        self.assertIn("base.cpp", self.read("../out.d"))

    def test_common_headers_are_no_sign_of_cuda(self):
        self.write("a.cu", LAUNCH)
        for name in ("assert", "mpi", "omp"):
            self.write(f"{name}.c", f"#include <{name}.h>\n#include <absent.h>\n")
        self.assertEqual(self.supporting(".", status=0), [])

    def test_caller_in_c(self):
        self.write("a.cu", LAUNCH.replace("void launch", 'extern "C" void launch'))
        self.write("main.c", "void launch(int);\nint main(void) { launch(2048); }\n")
        self.assertEqual(self.supporting("."), ["main.c"])

    def test_only_what_is_named_is_read(self):
        self.write("a.cu", ASKS)
        self.write("width.cpp", "int width() { return 2048; }\n")
        self.assertEqual(self.supporting("a.cu", status=0), [])
        self.assertEqual(self.supporting(".", "--exclude=width.cpp", status=0), [])
        self.assertEqual(self.places("a.cu", "width.cpp"), ["a.cu:3"])

    def test_error_leaves_a_function_unknown(self):
        self.write("a.cu", ASKS)
        self.write("width.cpp", "int width() { Absent x; return 2048; }\n")
        (file,) = self.report(".", status=0)["supporting"]
        self.assertEqual(file["status"], "partial")

    def test_cost_is_bounded(self):
        self.write("a.cu", LAUNCH)
        for name in "xyz":
            text = f"void launch(int);\nvoid {name}() {{ launch(32); }}\n"
            self.write(f"{name}.cpp", text + "\n" * 1_500_000)
        self.assertEqual(self.supporting(".", status=0), ["x.cpp", "y.cpp"])
        self.assertIn("left out 1 file without CUDA", self.lint(".").stderr)


unittest.main()
