# RUN: %python %s
# Each case is faulty, and has a fix only if one repair is right.
import re
import unittest

from scratch import Scratch

PRELUDE = """#include <cstdio>
#include <cstdlib>
#include <vector>
#define CHECK(call) do { if ((call) != cudaSuccess) puts(#call); } while (0)
__constant__ float W[3];
__device__ int Y;
__global__ void k(float *p) { p[threadIdx.x] = 1; }
"""
UP, DOWN = "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost"
BUFFERS = "float h[4]; float *d; cudaMalloc(&d, 16);"

# The code, and what it holds after --fix.
FIXED = [
    ("void f() { float *p; CHECK(cudaMalloc(&p, 4)); std::free(p); }", " cudaFree(p)"),
    ("template <class T> void g() { T *p; cudaMalloc(&p, 8); free(p); } void f() { g<int>(); g<char>(); }", "cudaFree(p)"),
    ("struct B { float *p = nullptr; B() { cudaMallocHost(&p, 4); } ~B() { free(p); } }; void f() { B b; }", "cudaFreeHost(p)"),
    ("void get(float **p) { CHECK(cudaMalloc(p, 4)); } void f() { float *p; get(&p); free(p); }", "cudaFree(p)"),
    ("void f(bool b) { float *p; cudaMalloc(&p, 4); if (b) { cudaFree(p); return; } free(p); }", "} cudaFree(p)"),
    (f"void f() {{ float *h = new float[4], *d; cudaMalloc(&d, 16); *h = 1; cudaMemcpy(d, h, 16, {DOWN}); delete[] h; }}", UP),
    ("void f(int n) { k<<<(n, 2), 1>>>(nullptr); }", "<<<dim3(n, 2)"),
    ("static float *p; void f() { cudaMalloc(&p, 4); free(p); }", "cudaFree(p)"),
    ("void f() { float *p[2]; cudaMalloc(&p[0], 4); free(p[0]); }", "cudaFree(p[0])"),
    ("void f() {\n#ifndef OLD\nfloat *p; cudaMalloc(&p, 4); free(p);\n#endif\n}", "cudaFree(p)"),
    (f"void f() {{ {BUFFERS} k<<<1, 4>>>(d); cudaMemcpy(h, d, 16, {UP}); printf(\"%f\", h[0]); }}", DOWN),
    (f"void f() {{ {BUFFERS} h[0] = 1; cudaMemcpy(d, h, 16, {DOWN}); k<<<1, 4>>>(d); }}", UP),
    (f"void f(std::vector<float> &v) {{ {BUFFERS} k<<<1, 4>>>(d); std::vector<float> r(4); cudaMemcpy(r.data(), d, 16, {UP}); v = r; }}", DOWN),
    (f"void f() {{ {BUFFERS} cudaMemcpy(d, h, 16, cudaMemcpyDeviceToDevice); }}", UP),
    (f"void f(float *v) {{ CHECK(cudaMemcpy(W, v, 12, /* up */ {UP})); }}", f"ToSymbol(W, v, 12, /* up */ 0, {UP})"),
    (f"template <class T> void g(T *v) {{ cudaMemcpy(W, v, 12, {UP}); }} void f(int *v) {{ g(v); }}", "ToSymbol(W, v, 12)"),
    ('void f(int y) { cudaMemcpyToSymbol("Y", &y, 4); }', "Symbol(Y, "),
    ("dim3 f(int n) { return(n, 2); }", "return dim3(n, 2)"),
    ("template <class T> __global__ void g(T *p, int r, int w) { size_t i = r * w + 1; p[i] = 0; } template __global__ void g(int *, int, int);", "static_cast<long long>(r) * w"),
    ("int f(float *ms) { cudaEvent_t a, b; cudaEventCreate(&a); cudaEventCreate(&b); cudaEventRecord(a); cudaEventRecord(b); cudaEventElapsedTime(ms, a, b); return (cudaGetLastError()); }", " cudaEventSynchronize(b);"),
]  # fmt: skip

UNFIXED = [
    # A branch that a macro writes.
    "#define WHEN_TIMING if (ms)\nvoid f(float *ms) { cudaEvent_t a, b; cudaEventCreate(&a); cudaEventCreate(&b); cudaEventRecord(a); cudaEventRecord(b); WHEN_TIMING cudaEventElapsedTime(ms, a, b); }",
    # Other callers, instantiations and expansions.
    "static void g(void *p) { free(p); } void f() { void *d; cudaMalloc(&d, 4); g(d); }",
    "void get(void **p, bool b) { if (b) cudaMalloc(p, 4); else *p = malloc(4); } void f() { void *p; get(&p, true); free(p); }",
    "void *p; void f() { cudaMalloc(&p, 4); free(p); }",
    "void f(bool b) { void *p = malloc(4); free(p); cudaMalloc(&p, 4); if (b) p = malloc(4); else free(p); }",
    "template <bool B> void g() { void *p; if constexpr (B) cudaMalloc(&p, 4); else p = malloc(4); free(p); } void f() { g<true>(); }",
    "struct A { static void *get() { void *p; cudaMalloc(&p, 4); return p; } }; template <class T> void g() { free(T::get()); } void f() { g<A>(); }",
    "struct B { void *p; ~B() { free(p); } }; void g() { B b{malloc(4)}; } void f() { B b{}; cudaMalloc(&b.p, 4); }",
    "#define BOTH(r) r(h); r(d)\nvoid f() { void *h = malloc(4), *d; cudaMalloc(&d, 4); BOTH(free); }",
    "#define EACH(s) { void *p = h; s; } { void *p = d; s; }\nvoid f() { void *h = malloc(4), *d; cudaMalloc(&d, 4); EACH(free(p)) }",
    f"void g(float *a, float *b) {{ cudaMemcpy(a, b, 16, {UP}); }} void f() {{ {BUFFERS} g(h, d); }}",
    f"void g(float *v, cudaMemcpyKind c) {{ cudaMemcpy(W, v, 12, c); }} void f(float *v) {{ g(v, {UP}); }}",
    f"template <float (&S)[3]> void g(float *v) {{ cudaMemcpy(S, v, 12, {UP}); }} void f(float *v) {{ g<W>(v); }}",
    "template <class T> T g() { T t = (1, 2); return t; } void f() { g<dim3>(); g<int>(); }",
    "template <class T> __global__ void g(char *p, T r, T w) { size_t i = r * w; p[i] = 0; } template __global__ void g(char *, int, int);",
    # Other builds.
    "void f() { void *p;\n#ifndef CPU\ncudaMalloc(&p, 4);\n#else\np = malloc(4);\n#endif\nfree(p); }",
    "#ifndef CPU\n#define GET(p) cudaMalloc(&p, 4)\n#else\n#define GET(p) p = malloc(4)\n#endif\nvoid f() { void *p; GET(p); free(p); }",
    "#ifndef CPU\nvoid *g() { void *p; cudaMalloc(&p, 4); return p; }\n#else\n#define g() malloc(4)\n#endif\nvoid f() { free(g()); }",
    f"#ifndef CPU\n__device__\n#endif\nint Z[3];\nvoid f(int *v) {{ cudaMemcpy(Z, v, 12, {UP}); }}",
    f"void f(float *v) {{ cudaMemcpy(W, v,\n#ifdef BIG\n12,\n#else\n8,\n#endif\n{UP}); }}",
    "#ifndef FLAT\ntypedef dim3 Size;\n#else\ntypedef int Size;\n#endif\nvoid f() { Size s = (1, 2); }",
    # Another cause.
    f'void f() {{ {BUFFERS} k<<<1, 4>>>(d); cudaMemcpy(d, h, 16, {DOWN}); printf("%f", h[0]); }}',
    f"void f() {{ {BUFFERS} h[0] = 1; cudaMemcpy(h, d, 16, {UP}); }}",
    f"void f() {{ {BUFFERS} k<<<1, 4>>>(d); h[0] = 0; cudaMemcpy(d, h, 16, {DOWN}); }}",
    f"void f() {{ {BUFFERS} k<<<1, 4>>>(d); cudaMemcpy(h, d, 64, {UP}); }}",
    "void f() { float *h = (float *)malloc(4), *d; cudaMalloc(&d, 4); free(d); cudaFree(d); }",
    "void f() { float *h = (float *)malloc(4), *d; cudaMalloc(&d, 4); cudaFree(d); free(d); }",
    "void f() { float *d; cudaMalloc(&d, 16); free(d + 1); }",
    f"void f() {{ {BUFFERS} k<<<1, 4>>>(d); cudaMemcpy(d, h, 16, cudaMemcpyDeviceToDevice); }}",
    # An edit that would not compile, or would mean something else.
    "void f() { float *p; cudaMalloc(&p, 4); return free(p); }",
    "void f() { dim3 g = (1, 2, 3, 4); }",
    'void f(int Y) { cudaMemcpyToSymbol("Y", &Y, 4); }',
    'struct B { int Y; }; struct D : B { void f(int y) { cudaMemcpyToSymbol("Y", &y, 4); } };',
    "__global__ void f(char *p, unsigned w) { size_t i = blockIdx.x * w + (threadIdx.x - 1); p[i] = 0; }",
]  # fmt: skip

CHECKS = "--checks=cuda-late-widening"
FIXABLE = re.compile("symbol|release|direction|dim3|widening|event")


class FixSafety(Scratch):
    def write_cases(self, cases):
        for number, code in enumerate(cases):
            self.write(f"{number}.cu", PRELUDE + code + "\n")

    def test_plain_cases_keep_their_fix(self):
        self.write_cases(code for code, _ in FIXED)
        self.lint(".", CHECKS, "--fix", "--unsafe-fixes", status=1)
        for number, (code, expected) in enumerate(FIXED):
            with self.subTest(code):
                self.assertIn(expected, self.read(f"{number}.cu")[len(PRELUDE) :])

    def test_doubtful_cases_get_none(self):
        self.write_cases(UNFIXED)
        findings = self.report(".", CHECKS)["findings"]
        for number, code in enumerate(UNFIXED):
            own = [each for each in findings if each["file"] == f"{number}.cu"]
            with self.subTest(code):
                self.assertTrue(any(FIXABLE.search(each["rule"]) for each in own))
                self.assertEqual([each for each in own if each["fixes"]], [])

    def test_header_that_depends_on_its_includer(self):
        self.write("up.h", f"inline void up(int *v) {{ cudaMemcpy(T, v, 4, {UP}); }}\n")
        self.write(
            "table.h", "#ifndef T_H\n#define T_H\n__device__ int T[1];\n#endif\n"
        )
        self.write("a.cu", '#include "table.h"\n#include "up.h"\n')
        self.write("b.cu", 'static int *T;\n#include "up.h"\n')
        (finding,) = self.report(".")["findings"]
        self.assertEqual(finding["fixes"], [])

        (self.root / "b.cu").unlink()
        self.write("up.h", '#include "table.h"\n' + self.read("up.h"))
        (finding,) = self.report(".")["findings"]
        self.assertTrue(finding["fixes"])


unittest.main()
