# RUN: %python %s
"""The path to a fault, in SARIF and on the HTML page."""

import html
import json
import re
import unittest

from scratch import Scratch

MAIN = """#include <cuda_runtime.h>
void blur(float *image, int n);
static float *allocate(int n) {
  float *d;
  cudaMalloc((void **)&d, n * sizeof(float));
  return d;
}
int main() {
  float *image = allocate(100); // <b>{0}</b>
  blur(image, 128);
  cudaFree(image);
}
"""
BLUR = """__device__ void put(float *out, int i) { out[i] = 0; }
__global__ void kernel(float *out) {
  if (threadIdx.x % 2 == 0)
    put(out, threadIdx.x);
}
void blur(float *image, int n) { kernel<<<1, n>>>(image); }
"""


class Flows(Scratch):
    def steps(self):
        done = self.lint(".", "--format=sarif", status=1)
        (result,) = json.loads(done.stdout)["runs"][0]["results"]
        (thread,) = result["codeFlows"][0]["threadFlows"]
        steps = thread["locations"]
        order = [step["executionOrder"] for step in steps]
        self.assertEqual(order, list(range(1, len(steps) + 1)))
        (fault,) = [step for step in steps if step.get("kinds") == ["danger"]]
        self.assertEqual(
            fault["location"], {**result["locations"][0], "message": result["message"]}
        )
        return [
            "{}{}:{} {}".format(
                " " * step["nestingLevel"],
                step["location"]["physicalLocation"]["artifactLocation"]["uri"],
                step["location"]["physicalLocation"]["region"]["startLine"],
                *step.get("kinds", ["event"]),
            )
            for step in steps
        ]

    def test_from_the_allocation_into_a_kernel(self):
        self.write("main.cpp", MAIN)
        self.write("blur.cu", BLUR)
        self.assertEqual(
            self.steps(),
            [
                "main.cpp:9 call",
                " main.cpp:5 event",
                "main.cpp:10 call",
                " blur.cu:6 call",
                "  blur.cu:3 branch",
                "  blur.cu:4 call",
                "   blur.cu:1 danger",
            ],
        )

    def test_on_the_host(self):
        self.write(
            "a.cu",
            "static void drop(float *d) { cudaFree(d); }\n"
            "void run(int n) {\n  float *d; cudaMalloc(&d, 4);\n  drop(d);\n"
            "  if (n > 1)\n    cudaMemset(d, 0, 4);\n}\n",
        )
        self.assertEqual(
            self.steps(),
            [
                "a.cu:3 event",
                "a.cu:4 call",
                " a.cu:1 event",
                "a.cu:5 branch",
                "a.cu:6 danger",
            ],
        )

    def test_what_follows_the_fault_comes_after_it(self):
        self.write(
            "a.cu",
            "__global__ void k(float *p) {\n  __shared__ float s[64];\n"
            "  float v = s[threadIdx.x];\n  p[threadIdx.x] = v;\n}\n"
            "void run(float *p) { k<<<1, 64>>>(p); }\n",
        )
        self.assertEqual(
            self.steps(),
            ["a.cu:6 call", " a.cu:2 event", " a.cu:3 danger", " a.cu:4 event"],
        )

    def test_a_leak_follows_the_call_that_allocates(self):
        self.write(
            "a.cu",
            "static float *make() { float *d; cudaMalloc(&d, 4); return d; }\n"
            "void run() { cudaMemset(make(), 0, 4); }\n",
        )
        self.assertEqual(
            self.steps(), ["a.cu:2 call", " a.cu:1 event", "a.cu:2 danger"]
        )

    def test_the_page_shows_each_step_beside_its_line(self):
        sources = [self.write("main.cpp", MAIN), self.write("blur.cu", BLUR)]
        page = self.lint(".", "--format=html", status=1).stdout
        row = r'<div class="step[^>]*><pre><span>(\d+)<.*\n<p><b>(\d+)</b> (.*)</p>'
        lines, numbers, texts = zip(*re.findall(row, page))
        self.assertEqual(lines, ("9", "5", "10", "6", "3", "4", "1"))
        self.assertEqual(numbers, tuple("1234567"))
        self.assertEqual(html.unescape(texts[0]), "'allocate' is called here")
        self.assertIn("<span>11</span><code>  cudaFree(image);</code>", page)
        self.assertIn("// &lt;b&gt;{0}&lt;/b&gt;", page)

        self.lint(".", "--shard=1/1", "--format=json", "-o", "../1.json")
        for source in sources:
            source.unlink()
        merged = self.lint("--merge", "../1.json", "--format=html", status=1)
        self.assertEqual(merged.stdout, page)


unittest.main()
