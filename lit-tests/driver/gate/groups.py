# RUN: %python %s
"""Findings that one repair removes are shown as one."""

import json
import re
import unittest
from xml.etree import ElementTree

from scratch import Scratch

# In these programs, "// A" marks the places of one group and "// B" another's.
MARK = re.compile(r"// ([A-Z])$")

HOST = """#include <cstdlib>
#include <cublas_v2.h>
__global__ void fill(float *p) { p[threadIdx.x] = 1; }
__global__ void add(float *p, float *q) { p[threadIdx.x] += q[threadIdx.x]; }
static float *pinned() { float *p; cudaMallocHost(&p, 256); return p; }
static float *device(size_t n) { float *p; cudaMalloc(&p, n); return p; }
static void fetch(float *h, float *d, cudaStream_t s) {
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s);
}
#define THREADS 2048
struct Pair { float *a, *b; };

float waits(float *d) {
  float *a = pinned(), *b = pinned(), *c = pinned(), *e = pinned(), sum = 0;
  cudaStream_t s, t;
  cudaStreamCreate(&s), cudaStreamCreate(&t);
  fetch(a, d, s), fetch(b, d, s), fetch(c, d, s), fetch(e, d, t);
  sum += a[0]; // A
  sum += b[0]; // A
  sum += c[0]; // A
  sum += e[0]; // B
  cudaDeviceSynchronize();
  fetch(a, d, s);
  return sum + a[1]; // C
}

void streams() {
  float *a = device(256), *b = device(256), *c = device(256);
  cudaStream_t s, t;
  cudaStreamCreate(&s), cudaStreamCreate(&t);
  fill<<<1, 64, 0, s>>>(a);
  fill<<<1, 64, 0, s>>>(b);
  add<<<1, 64, 0, t>>>(c, a); // D
  add<<<1, 64, 0, t>>>(c, b); // D
}

void released() {
  float *a = device(256), *b = device(256);
  cudaFree(a);
  cudaFree(b);
  cudaMemset(a, 0, 256); // E
  fill<<<1, 64>>>(a); // E
  fill<<<1, 64>>>(b); // F
}

void neverAllocated() {
  float *a = nullptr;
  cudaMemset(a, 0, 256); // G
  fill<<<1, 64>>>(a); // G
}

void noAmpersand() {
  float *a = nullptr;
  cudaMalloc((void **)a, 256); // X
  cudaMemset(a, 0, 256); // X
}

void hostArguments() {
  float a[64], b[64];
  add<<<1, 64>>>(a, // Y
                 b); // Y
}

void twoFields() {
  Pair p = {};
  cudaMemset(p.a, 0, 256); // H
  cudaMemset(p.b, 0, 256); // I
  fill<<<1, 64>>>(p.a); // H
}

void tooSmall(float *h) {
  float *a = device(16), *b = device(16);
  cudaMemcpy(a, h, 256, cudaMemcpyHostToDevice); // J
  cudaMemcpy(b, h, 256, cudaMemcpyHostToDevice); // K
  cudaMemcpy(h, a, 256, cudaMemcpyDeviceToHost); // J
}

void onHost() {
  float *a = (float *)malloc(256), *b = (float *)malloc(256);
  fill<<<1, 64>>>(a); // L
  fill<<<1, 32>>>(a); // L
  fill<<<1, 64>>>(b); // M
}

void shapes(float *d) {
  dim3 block(64, 64);
  fill<<<1, block>>>(d); // N
  add<<<1, block>>>(d, d + 64); // N
  fill<<<1, 4096>>>(d); // O
  fill<<<2, 4096>>>(d); // P
  fill<<<1, THREADS>>>(d); // Q
}
void shapeElsewhere(float *d) {
  fill<<<1, THREADS>>>(d); // Q
}

int main() {
  float *a = device(256), *b = device(256);
  cudaSetDevice(1);
  fill<<<1, 64>>>(a); // R
  fill<<<1, 64>>>(b); // R
}
"""

KERNELS = """__global__ void oneBarrier(float *p) {
  __shared__ float a[64], b[64];
  int t = threadIdx.x;
  a[t] = p[t];
  b[t] = p[t + 64];
  p[t] = a[63 - t]; // A
  p[t + 64] = b[63 - t]; // A
}
__global__ void twoBarriers(float *p) {
  __shared__ float a[64], b[64];
  int t = threadIdx.x;
  a[t] = p[t];
  b[t] = a[63 - t]; // B
  p[t] = b[63 - t]; // C
}
__global__ void lockstep(float *p) {
  __shared__ float a[64], b[64];
  int t = threadIdx.x;
  a[t] = b[t] = p[t];
  __syncthreads();
  if (t < 32) {
    a[t] += a[t + 32], b[t] += b[t + 32];
    __syncwarp();
    a[t] += a[t + 16], b[t] += b[t + 16];
    a[t] += a[t + 8], b[t] += b[t + 8];
    a[t] += a[t + 4]; // D
    b[t] += b[t + 4]; // D
  }
  if (t == 0) *p = a[0] + b[0];
}
__global__ void divergent(float *p) {
  if (threadIdx.x < 32) {
    __syncthreads(); // E
    p[threadIdx.x] = 0;
    __syncthreads(); // E
  }
  if (threadIdx.x < 16)
    __syncthreads(); // F
  p[64 + threadIdx.x] = 1;
}
__global__ void unguarded(float *p, float *q) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i] = 1; // G
  q[i] = 2; // G
}
__global__ void alsoUnguarded(float *p) {
  p[blockIdx.x * blockDim.x + threadIdx.x] = 1; // H
}
__global__ void clear(float *p, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0; // I
}
__global__ void scale(float *p, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = i; // I
}
__global__ void narrow(char *p, char *q, char *r, char *s, int w) {
  int i = blockIdx.x * w + threadIdx.x, j = blockIdx.x * (w + 64);
  p[i] = 0; // J
  q[i] = 0; // J
  r[j + threadIdx.x] = 0; // K
  s[blockIdx.x * w + threadIdx.x] = 0; // L
}
void run(float *d, char *c, char *e, char *f, char *g) {
  oneBarrier<<<1, 64>>>(d);
  twoBarriers<<<1, 64>>>(d);
  lockstep<<<1, 64>>>(d);
  divergent<<<1, 64>>>(d);
  float *p, *q, *small;
  cudaMalloc(&p, 100 * sizeof(float));
  cudaMalloc(&q, 100 * sizeof(float));
  cudaMalloc(&small, 50 * sizeof(float));
  unguarded<<<2, 64>>>(p, q);
  alsoUnguarded<<<2, 64>>>(p);
  clear<<<2, 64>>>(small, 100);
  scale<<<2, 64>>>(small, 100);
  narrow<<<100000, 64>>>(c, e, f, g, 100000);
}
"""

THREE = """float sum(float *d, cudaStream_t s) {
  float *a, *b, *c, total = 0;
  cudaMallocHost(&a, 4), cudaMallocHost(&b, 4), cudaMallocHost(&c, 4);
  cudaMemcpyAsync(a, d, 4, cudaMemcpyDeviceToHost);
  cudaMemcpyAsync(b, d, 4, cudaMemcpyDeviceToHost);
  cudaMemcpyAsync(c, d, 4, cudaMemcpyDeviceToHost);
  total += a[0];
  total += b[0];
  total += c[0];
  cudaFreeHost(a), cudaFreeHost(b), cudaFreeHost(c);
  return total;
}
"""


class Kinds(Scratch):
    def check(self, source):
        self.write("a.cu", source)
        wanted, groups = {}, {}
        for number, line in enumerate(source.splitlines(), 1):
            if mark := MARK.search(line):
                wanted.setdefault(mark[1], []).append(number)
        for each in self.report(".", "--checks=-cuda-resource-leak")["findings"]:
            groups.setdefault(each["group"], []).append(each["line"])
        self.assertEqual(sorted(groups.values()), sorted(wanted.values()))

    def test_host(self):
        self.check(HOST)

    def test_kernels(self):
        self.check(KERNELS)

    def test_handler_that_leaves_a_pointer_set(self):
        self.check(
            "void open(float *&p, float *h) {\n  cudaMalloc(&p, 4);\n"
            "  if (cudaMemcpy(p, h, 4, cudaMemcpyDefault)) cudaFree(p);\n}\n"
            "void a(float *h) { float *p; open(p, h); cudaFree(p); } // A\n"
            "void b(float *h) { float *p; open(p, h); cudaFree(p); } // A\n"
        )

    def test_the_first_to_run_leads_across_files(self):
        self.write("a.cu", "void clear(float *d) { cudaMemset(d, 0, 4); }\n")
        self.write(
            "b.cu",
            "void clear(float *d);\n"
            "int main() {\n  float *d; cudaMalloc(&d, 4); cudaFree(d);\n"
            "  cudaMemset(d, 0, 2);\n  clear(d);\n}\n",
        )
        self.assertEqual(self.places("."), ["b.cu:4"])
        whole = self.lint(".", status=1).stdout
        self.assertRegex(whole, r"a.cu:1:\d+: note: same cause: 'd' ")
        for part in "12":
            self.lint(".", f"--shard={part}/2", "--format=json", "-o", f"../{part}")
        merged = self.lint("--merge", "../1", "../2", status=1)
        self.assertEqual(merged.stdout, whole)


class Gate(Scratch):
    def setUp(self):
        super().setUp()
        self.write("a.cu", THREE)

    def output(self, name):
        return self.lint(".", f"--format={name}", status=1).stdout

    def test_people_see_one_finding(self):
        done = self.lint(".", status=1)
        others = re.findall(
            r"^a.cu:(\d+):\d+: note: same cause: ", done.stdout, re.MULTILINE
        )
        self.assertEqual((self.places("."), others), (["a.cu:7"], ["8", "9"]))
        self.assertIn("1 finding at 3 places in 1 file", done.stderr)
        self.assertEqual(self.output("html").count("<article"), 1)
        self.assertEqual(self.output("html").count("same cause: "), 2)
        self.assertEqual(len(self.output("github").splitlines()), 1)
        self.assertEqual(ElementTree.fromstring(self.output("junit")).get("tests"), "1")

    def test_trackers_get_every_place(self):
        found = self.report(".")["findings"]
        first = found[0]["fingerprint"]
        self.assertEqual([each["group"] for each in found], [first] * 3)
        results = json.loads(self.output("sarif"))["runs"][0]["results"]
        self.assertEqual([r["properties"]["group"] for r in results], [first] * 3)
        issues = json.loads(self.output("gitlab"))
        self.assertEqual(len({each["fingerprint"] for each in issues}), 3)

    def test_a_comment_silences_only_its_place(self):
        self.write("a.cu", THREE.replace("a[0];", "a[0]; // NOLINT"))
        self.assertEqual(self.places("."), ["a.cu:8"])
        self.write("a.cu", THREE.replace("b[0];", "b[0]; // NOLINT"))
        self.assertNotIn("a.cu:8", self.lint(".", status=1).stdout)

    def test_a_baseline_holds_every_place(self):
        done = self.lint(".", "--write-baseline=../known.json")
        self.assertIn("recorded 1 finding at 3 places", done.stderr)
        self.assertEqual(len(json.loads(self.read("../known.json"))["entries"]), 3)
        gate = [".", "--baseline=../known.json"]
        self.assertIn("0 findings in 1 file; 1 more in", self.lint(*gate).stderr)
        self.write("a.cu", THREE.replace("c[0];\n", "c[0];\n  total *= *a;\n"))
        self.assertEqual(self.places(*gate), ["a.cu:10"])

    def test_a_change_shows_only_its_own_place(self):
        self.commit()
        self.write("a.cu", THREE.replace("c[0];\n", "c[0];\n  total *= *a;\n"))
        self.assertEqual(self.places(".", "--diff=main"), ["a.cu:10"])


unittest.main()
