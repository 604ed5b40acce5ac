# RUN: %python %s
"""Why a line drew no finding, and how much of the code was reached."""

import unittest

from scratch import Scratch

CODE = """__global__ void k(float *p) { p[threadIdx.x] = 1; }
float *elsewhere();
// No code.
static void never(float *p) { cudaMemset(p, 0, 4); }
int main() {
  float *p;
  cudaMalloc(&p, 128);
  k<<<1, 32>>>(p);
  k<<<1, 32>>>(elsewhere());
  int off = 0;
  if (off)
    cudaMemset(p, 0, 4);
  cudaFree(p);
  cudaFree(p); // NOLINT
}
"""


class Why(Scratch):
    def setUp(self):
        super().setUp()
        self.write("a.cu", CODE)

    def why(self, place, *words, status=0):
        return self.lint(f"--why={place}", *words, status=status).stdout

    def test_line_that_was_reached(self):
        self.lint(".")
        self.assertRegex(self.why("a.cu:8"), r"(?s)a.cu:\d+:\d+: note: .*main")
        self.assertIn("elsewhere", self.why("a.cu:9"))
        self.assertIn("cuda-double-free would report this line", self.why("a.cu:14"))

    def test_line_that_was_not(self):
        self.assertIn("a.cu:12: note: this line was not reached", self.why("a.cu:12"))
        for line in (3, 99):
            self.assertIn("holds no code", self.why(f"a.cu:{line}"))

    def test_file_that_was_not_analysed(self):
        self.write("plain.cpp", "int i = 1;\n")
        self.assertIn("was not analysed", self.why("plain.cpp:1", status=2))
        self.assertIn("is excluded", self.why("a.cu:8", "--exclude=a.cu", status=2))
        self.write("b.cu", "void f() { Absent x; cudaFree(0); }\n")
        self.assertIn("'b.cu' was not fully analysed", self.why("b.cu:1", status=2))

    def test_a_few_roots_at_most(self):
        roots = [f"void r{n}() {{ clear(nullptr, {n}); }}\n" for n in range(5)]
        helper = "static void clear(void *p, int n) { cudaMemset(p, 0, n); }\n"
        self.write("b.cu", helper + "".join(roots))
        self.assertIn("also reached from 2 other roots", self.why("b.cu:1"))

    def test_refusals(self):
        for place in ("a.cu", "a.cu:0", ":1", "a.cu:x"):
            self.refused("is not FILE:LINE", f"--why={place}")
        self.refused("no such file", "--why=absent.cu:1")
        self.refused("in place of the report", "--why=a.cu:1", "--format=json")

    def test_counts(self):
        report = self.report(".", status=0)
        self.assertEqual(
            report["launches"], {"all": 2, "reached": 2, "buffersKnown": 1}
        )
        self.assertEqual(report["calls"]["all"], 5)
        self.assertLess(report["calls"]["reached"], 5)
        self.assertIn("reached 2 of 2 launches and", self.lint(".").stderr)


unittest.main()
