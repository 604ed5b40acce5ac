# RUN: %python %s
# The fixes that add or change barriers, waits, sizes, guards and pitches.
import json
import unittest

from scratch import Scratch

PRELUDE = """#define CHECK(call) do { if ((call) != cudaSuccess) __builtin_trap(); } while (0)
#define t threadIdx.x
#define D2H cudaMemcpyDeviceToHost
#define H2D cudaMemcpyHostToDevice
"""
HEADERS = {
    "cub::": "cub/block/block_reduce.cuh",
    "__pipeline": "cuda_pipeline.h",
    "cublas": "cublas_v2.h",
    "std::vector": "vector",
}
INDEX = "int i = blockIdx.x * blockDim.x + threadIdx.x;"
GUARDED = f"__global__ void k(float *p, int n) {{ {INDEX} if (i < n) p[i] = 1; }}"
PINNED = "float *h, *d; cudaMallocHost(&h, 16); cudaMalloc(&d, 16); cudaStream_t s; cudaStreamCreate(&s);"
EVENTS = "cudaEvent_t a, b; cudaEventCreate(&a); cudaEventCreate(&b); float ms;"
TYPED = "float *d; cudaMalloc(&d, n * sizeof(float));"
PITCHED = "float *d; size_t pitch; cudaMallocPitch(&d, &pitch, 50 * sizeof(float), 4);"
STAGED = "__global__ void k(int *p) { extern __shared__ int s[]; s[t] = t; __syncthreads(); p[t] = s[0]; }"
TWO = "__global__ void a(int *p) { *p = 1; } __global__ void b(int *p) { *p *= 2; }"
UNBLOCKED = "int *d; cudaMalloc(&d, 4); cudaStream_t s; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);"


def source(code):
    used = [header for word, header in HEADERS.items() if word in code.lower()]
    return "".join(f"#include <{each}>\n" for each in used) + PRELUDE + code + "\n"


def kernel(body, threads=256, before=""):
    return (
        f"{before}\n__global__ void k(int *p, int n) {{ __shared__ int s[256], u[256]; {body} }}\n"
        f"void f(int *p) {{ k<<<1, {threads}>>>(p, 4); }}"
    )


def launch(code, shape, count=1000):
    return f"{code}\nvoid f() {{ int n = {count}; {TYPED} k<<<{shape}>>>(d, n); }}"


def rows(body):
    return f"__global__ void k(float *p, size_t pitch) {{ int x = t, y = blockIdx.x; {body} }}\nvoid f() {{ {PITCHED} k<<<4, 50>>>(d, pitch); }}"


# For each rule, faulty code and what it holds once it is fixed, or None.
CASES = {
    "missing-barrier": [
        (kernel("s[t] = t; p[t] = s[255 - t];"), "s[t] = t; __syncthreads(); p[t]"),
        (kernel("s[t] = t; u[t] = t; int a = s[255 - t]; int b = u[255 - t]; p[t] = a + b;"), "u[t] = t; __syncthreads(); int a = s[255 - t]; int b"),
        (kernel("s[t] = t; int a = 0; for (int j = 0; j < 256; ++j) { a += s[j]; } p[t] = a;"), "__syncthreads(); int a = 0; for (int j = 0; j < 256; ++j) { a"),
        (kernel("s[t] = t; if (t == 0) { *p = s[100]; }"), "__syncthreads(); if (t == 0)"),
        (kernel("int a = 0; for (int j = 0; j < n; ++j) { s[t] = j; u[t] = j; __syncthreads(); a += s[255 - t] * u[255 - t]; } p[t] = a;"), "{ s[t] = j; u[t] = j; __syncthreads(); a += s[255 - t] * u[255 - t]; __syncthreads(); }"),
        (kernel("s[t] = t; __syncthreads(); for (int j = blockDim.x / 2; j > 0; j >>= 1) { if (t < j) s[t] += s[t + j]; } if (t == 0) *p = s[0];"), "s[t + j]; __syncthreads(); }"),
        (kernel("if (blockIdx.x >= n) return; s[t] = t; p[t] = s[255 - t];"), "__syncthreads(); p[t]"),
        (kernel("put(s); p[t] = get(s);", before="__device__ void put(int *s) { s[t] = t; } __device__ int get(int *s) { return s[255 - t]; }"), "put(s); __syncthreads(); p[t]"),
        ("template <class T> __global__ void k(T *p) { __shared__ T s[256]; s[t] = t; p[t] = s[255 - t]; } void f(int *p, float *q) { k<<<1, 256>>>(p); k<<<1, 256>>>(q); }", "= t; __syncthreads(); p[t]"),
        (kernel("if (t < 128) { s[t] = t; p[t] = s[127 - t]; }"), None),
        (kernel("if (t >= 200) return; s[t] = t; p[t] = s[199 - t];"), None),
        (kernel("int m = 1; if (t < 128) m = 2; if (m == 2) { s[t] = t; p[t] = s[127 - t]; }"), None),
        (kernel("int m = 0; set(m); if (m < 128) { s[t] = t; p[t] = s[127 - t]; }", before="__device__ void set(int &m) { m = t; }"), None),
        (kernel("for (int j = t; j < 300; j += 256) { s[t] = j; p[t] = s[255 - t]; }"), None),
        (kernel("for (int j = 0; j < n; ++j) { s[t] = j; p[t] = s[255 - t]; if (t == j) break; }"), None),
        (kernel("s[t] = t;\n#ifdef EARLY\nif (t > 9) return;\n#endif\np[t] = s[255 - t];"), None),
        (kernel("BOTH", before="#define BOTH s[t] = t; p[t] = s[255 - t];"), None),
        (kernel("s[t] = t; __syncthreads(); s[t] += s[255 - t]; p[t] = s[t];"), None),
        # Another caller may be divergent.
        (kernel("g(s, p);", before="__device__ void g(int *s, int *p) { s[t] = t; p[t] = s[255 - t]; }"), None),
    ],
    "missing-syncwarp": [
        (kernel("s[t] = t; p[t] = s[31 - t];", 32), "s[t] = t; __syncwarp(); p[t]"),
        (kernel("if (t < 16) { s[t] = t; p[t] = s[15 - t]; }", 32), None),
    ],
    "temp-storage-reused": [
        (kernel("using R = cub::BlockReduce<int, 256>; __shared__ R::TempStorage m; int a = R(m).Sum(1); int b = R(m).Sum(2); if (t == 0) *p = a + b;"), "Sum(1); __syncthreads(); int b"),
        (kernel("using R = cub::BlockReduce<int, 256>; __shared__ R::TempStorage m; int a = R(m).Sum(1) + R(m).Sum(2); if (t == 0) *p = a;"), None),
    ],
    "stage-overwritten": [
        (kernel("int a = 0; for (int j = 0; j < 4; ++j) { __pipeline_memcpy_async(&s[t], &p[t], 4); __pipeline_commit(); __pipeline_wait_prior(0); __syncthreads(); a += s[255 - t]; } p[t] = a;"), "s[255 - t]; __syncthreads(); }"),
        (kernel("int a = 0; for (int j = 0; j < 4; ++j) { __pipeline_memcpy_async(&s[t], &p[t], 4); __pipeline_commit(); __pipeline_wait_prior(0); __syncthreads(); a += s[255 - t];\n#ifdef EARLY\nif (t) return;\n#endif\n} p[t] = a;"), None),
    ],
    "event-not-ready": [
        (f"void f() {{ {EVENTS} cudaEventRecord(a); cudaEventRecord(b); cudaEventElapsedTime(&ms, a, b); }}", "Record(b); cudaEventSynchronize(b); cudaEventElapsed"),
        (f"void f() {{ {EVENTS} cudaEventRecord(a); cudaEventRecord(b); CHECK(cudaEventElapsedTime(&ms, a, b)); }}", "CHECK(cudaEventSynchronize(b)); CHECK"),
        (f"void f() {{ {EVENTS} cudaEventRecord(a); cudaEventSynchronize(a); cudaEventElapsedTime(&ms, a, b); }}", None),
        (f"void f(bool c) {{ {EVENTS} cudaEventRecord(a); cudaEventRecord(b); if (c) cudaEventElapsedTime(&ms, a, b); }}", None),
    ],
    "read-before-sync": [
        (f"float f() {{ {PINNED} cudaMemcpyAsync(h, d, 16, D2H, s); return *h; }}", "s); cudaStreamSynchronize(s); return"),
        (f"float f() {{ {PINNED} CHECK(cudaMemcpyAsync(h, d, 8, D2H, s)); CHECK(cudaMemcpyAsync(h + 2, d, 8, D2H, s)); float a = h[0]; float b = h[2]; return a + b; }}", "s)); CHECK(cudaStreamSynchronize(s)); float a = h[0]; float b"),
        ("__global__ void k(int *p) { *p = 1; } int f() { int *m; cudaMallocManaged(&m, 4); k<<<1, 1>>>(m); return *m; }", "(m); cudaDeviceSynchronize(); return"),
        (f"float f() {{ {PINNED} cudaStream_t q[2] = {{s, s}}; int i; for (i = 0; i < 2; ++i) cudaMemcpyAsync(h + i, d, 4, D2H, q[i]); return *h; }}", "cudaDeviceSynchronize(); return"),
        (f"float f() {{ {PINNED} cudaMemcpyAsync(h, d, 16, D2H, s); cudaStreamDestroy(s); return *h; }}", "cudaDeviceSynchronize(); return"),
        # Its other callers may not want to wait.
        (f"void get(float *h, float *d, cudaStream_t s) {{ cudaMemcpyAsync(h, d, 16, D2H, s); }} float f() {{ {PINNED} get(h, d, s); return *h; }}", None),
    ],
    "source-changed-in-flight": [
        (f"void f() {{ {PINNED} for (int i = 0; i < 2; ++i) {{ *h = i; cudaMemcpyAsync(d + i, h, 4, H2D, s); }} }}", "s); cudaStreamSynchronize(s); }"),
        (f"void f() {{ {PINNED} for (int i = 0; i < 2; ++i) *h = i, cudaMemcpyAsync(d + i, h, 4, H2D, s); }}", None),
    ],
    "unordered-streams": [
        (f"{TWO} void f() {{ {UNBLOCKED} a<<<1, 1, 0, s>>>(d); b<<<1, 1>>>(d); }}", "b<<<1, 1, 0, s>>>"),
        (f"{TWO} void f(int *h) {{ {UNBLOCKED} a<<<1, 1, 0, s>>>(d); b<<<1, 1>>>(d); cudaMemcpy(h, d, 4, D2H); }}", None),
        (f"{TWO} void f() {{ {UNBLOCKED} a<<<1, 1, 0, s>>>(d); cudaStreamDestroy(s); b<<<1, 1>>>(d); }}", None),
    ],
    "guard-off-by-one": [
        (launch(GUARDED.replace("<", "<="), "4, 256"), "(i < n)"),
        (launch(GUARDED.replace("i < n)", "i > n) return;"), "4, 256"), "(i >= n)"),
        (launch(GUARDED.replace("i < n", "i > 0 && n >= i"), "4, 256"), "n > i)"),
        (launch("#define IN(a, b) a <= b\n" + GUARDED.replace("i < n", "IN(i, n)"), "4, 256"), None),
    ],
    "wrong-block-axis": [
        ("__global__ void k(int *p) { int y = blockIdx.y * blockDim.x + threadIdx.y; p[y * 32 + t] = 1; } void f(int *p) { k<<<dim3(1, 2), dim3(32, 8)>>>(p); }", "blockIdx.y * blockDim.y +"),
        ("__global__ void k(int *p) { int y = blockIdx.x * blockDim.x + threadIdx.y; p[y * 32 + t] = 1; } void f(int *p) { k<<<2, dim3(32, 8)>>>(p); }", None),
    ],
    "grid-block-swapped": [
        (launch(GUARDED, "256, (n + 255) / 256", 1 << 20), "<<<(n + 255) / 256, 256>>>"),
        (f"{GUARDED} void g(float *d, int a, int b) {{ k<<<a, b>>>(d, 9); }} void f(float *d) {{ int n = 1 << 20; g(d, 256, (n + 255) / 256); }}", None),
    ],
    "grid-rounded-down": [
        (launch(GUARDED, "n / 256, 256"), "<<<(n + 256 - 1) / 256,"),
        (launch("#define B 256\n" + GUARDED, "n / B, B"), "<<<(n + B - 1) / B,"),
        # One more block would write past the end.
        (launch(GUARDED.replace("if (i < n)", "").replace(", int n", ""), "n / 256, 256").replace("(d, n)", "(d)"), None),
    ],
    "shared-size-too-small": [
        (f"{STAGED} void f(int *p) {{ const int n = 256; k<<<1, n, n>>>(p); }}", "n, n * sizeof(int)>>>"),
        (f"{STAGED} void f(int *p) {{ k<<<1, 256, 1000>>>(p); }}", None),
        (f"{STAGED} void f(int *p) {{ k<<<1, 256>>>(p); }}", None),
    ],
    "count-as-byte-size": [
        (f"void f(float *h, int n) {{ {TYPED} cudaMemcpy(d, h, n, H2D); }}", "h, n * sizeof(*d),"),
        ("void f(float *h, int n) { float *d; cudaMalloc(&d, (n + 1) * sizeof(float)); cudaMemcpy(d, h, n + 1, H2D); }", "(n + 1) * sizeof(*d),"),
        ("void f(float *h, int n) { float *d; cudaMalloc((void **)&d, n); cudaMemcpy(d, h, n * sizeof(float), H2D); }", "&d, n * sizeof(*d))"),
        ("void f(std::vector<double> &v, double *d) { cudaMemcpy(d, v.data(), v.size(), H2D); }", "v.size() * sizeof(*d),"),
        ("__constant__ float W[8]; void f(std::vector<float> &v) { cudaMemcpyToSymbol(W, v.data(), v.size()); }", "v.size() * sizeof(*W))"),
        (f"void g(float *d, float *h, int m) {{ cudaMemcpy(d, h, m, H2D); }} void f(float *h, int n) {{ {TYPED} g(d, h, n); }}", None),
        (f"void f(char *h, int n) {{ {TYPED} cudaMemcpy(d, h, n, H2D); }}", None),
    ],
    "copy-width-in-elements": [
        (f"void f(float *h) {{ {PITCHED} cudaMemcpy2D(d, pitch, h, 50 * sizeof(float), 50, 4, H2D); }}", "50 * sizeof(*d), 4"),
        (f"void g(float *d, size_t p, float *h, int w) {{ cudaMemcpy2D(d, p, h, 200, w, 4, H2D); }} void f(float *h) {{ {PITCHED} g(d, pitch, h, 50); }}", None),
    ],
    "wrong-sizeof": [
        ("void f(double *d, double *h, int n) { cudaMemcpy(d, h, n * sizeof(float), H2D); }", "n * sizeof(*d),"),
        ("void f(float *h) { float *d; cudaMalloc(&d, 64); cudaMemcpy(d, h, sizeof(d), H2D); }", None),
    ],
    "size-scaled-twice": [
        ("void f(int *d, int n) { size_t b = n * sizeof(int); cudaMemset(d, 0, b * sizeof(int)); }", "(d, 0, b)"),
        ("void g(int *d, size_t m) { cudaMemset(d, 0, m * sizeof(int)); } void f(int *d, int n) { g(d, n * sizeof(int)); }", None),
    ],
    "byte-size-overflow": [
        ("void f() { int w = 50000, h = 50000; float *d; CHECK(cudaMalloc(&d, w * h * sizeof(float))); }", "static_cast<size_t>(w) * h * sizeof"),
        ("void f() { int w = 30000, h = 30000; size_t b = w * h * 4; float *d; cudaMalloc(&d, b); }", "static_cast<size_t>(w) * h * 4"),
        ("#define AREA(a, b) a * b\nvoid f() { int w = 50000, h = 50000; char *d; cudaMalloc(&d, AREA(w, h)); }", None),
        ("void f() { int w = 50000, h = 50000, b = w * h; char *d; cudaMalloc(&d, b); }", None),
    ],
    "pitch-stored-in-int": [
        ("void f() { float *d; unsigned int p; cudaMallocPitch(&d, (size_t *)&p, 200, 4); }", "size_t p; cudaMallocPitch(&d, &p,"),
        ("void f() { float *d; int p, other; cudaMallocPitch(&d, (size_t *)&p, 200, 4); }", None),
    ],
    "pitch-on-typed-pointer": [
        (rows("float *r = p + y * pitch; r[x] = 1;"), "r = (float *)((char *)p + y * pitch);"),
        (rows("p[y * pitch + x] = 1;"), "((float *)((char *)p + y * pitch))[x] = 1"),
        (rows("p[y * pitch + x * 1] = 1;"), None),
    ],
    "wrong-status-constant": [
        ("bool f(void **p) { return cudaMalloc(p, 4) == CUBLAS_STATUS_ALLOC_FAILED; }", "== cudaErrorMemoryAllocation"),
        ("bool f(cublasHandle_t *h) { return cudaErrorInvalidValue != cublasCreate(h); }", "CUBLAS_STATUS_INVALID_VALUE !="),
        ("bool f(void **p) { return cudaMalloc(p, 4) == CUBLAS_STATUS_MAPPING_ERROR; }", None),
    ],
    "allocation-result-lost": [
        ("void f() { float *d = nullptr; cudaMalloc((void **)d, 4); cudaFree(d); }", "(void **)&d,"),
        ("void f(float *d) { cudaMalloc((void **)d, 4); }", None),
    ],
}  # fmt: skip

UNWAITED = """__global__ void k(int *p) {
\t__shared__ int s[256];
\ts[threadIdx.x] = 1; // mine
#pragma unroll
\tfor (int j = 0; j < 2; ++j)
\t\tp[threadIdx.x] += s[255 - threadIdx.x];
}
void f(int *p) { k<<<1, 256>>>(p); }
"""
WAITED = UNWAITED.replace("// mine", "// mine\n\t__syncthreads();")


class FixRules(Scratch):
    def test_each_fix_cures_its_fault_or_is_withheld(self):
        cases = {
            f"{rule}-{number}.cu": (f"cuda-{rule}", code, expected)
            for rule, own in CASES.items()
            for number, (code, expected) in enumerate(own)
        }
        for name, (_, code, _) in cases.items():
            self.write(name, source(code))
        checks = "--checks=cuda-*"
        before = self.report(".", checks, "--fix", "--unsafe-fixes")["findings"]
        after = self.report(".", checks)["findings"]
        for name, (rule, code, expected) in cases.items():
            old, new = (
                [each for each in found if (each["file"], each["rule"]) == (name, rule)]
                for found in (before, after)
            )
            with self.subTest(name, code=code):
                self.assertTrue(old, "no finding")
                if expected is None:
                    self.assertEqual(
                        [each["fixes"] for each in old if each["fixes"]], []
                    )
                    continue
                self.assertIn(expected, self.read(name))
                self.assertEqual([each["message"] for each in new], [])

    def test_new_line_is_like_its_neighbours(self):
        for ending in ("\n", "\r\n"):
            file = self.write("a.cu", UNWAITED.replace("\n", ending))
            (finding,) = self.report("a.cu", "--fix")["findings"]
            self.assertEqual(finding["fixApplicability"], "safe")
            self.assertTrue(finding["fixes"][0]["replacement"].startswith(ending))
            self.assertEqual(file.read_bytes().decode(), WAITED.replace("\n", ending))

    def test_patch_only_adds_the_line(self):
        self.write("a.cu", UNWAITED)
        self.commit()
        self.lint(".", "--fix-diff", "-o", "../patch", status=1)
        self.assertEqual(self.git("apply", "--numstat", "../patch"), "1\t0\ta.cu\n")
        self.git("apply", "../patch")
        self.assertEqual(self.read("a.cu"), WAITED)

    def test_unsafe_fix_needs_its_flag(self):
        faulty = launch(GUARDED, "n / 256, 256") + "\n"
        self.write("a.cu", faulty)
        checks = "--checks=-*,cuda-grid-rounded-down"
        self.refused("needs --fix", "a.cu", "--unsafe-fixes")
        self.assertEqual(self.lint("a.cu", checks, "--fix-diff", status=1).stdout, "")
        done = self.lint("a.cu", checks, "--fix", "--format=json", status=1)
        self.assertIn("1 with an unsafe fix", done.stderr)
        self.assertIn("needs --unsafe-fixes", done.stderr)
        self.assertEqual(self.read("a.cu"), faulty)
        (finding,) = json.loads(done.stdout)["findings"]
        self.assertEqual(finding["fixApplicability"], "unsafe")
        sarif = self.lint("a.cu", checks, "--format=sarif", status=1).stdout
        (fix,) = json.loads(sarif)["runs"][0]["results"][0]["fixes"]
        self.assertEqual(fix["properties"], {"applicability": "unsafe"})
        patch = self.lint("a.cu", checks, "--fix-diff", "--unsafe-fixes", status=1)
        self.assertIn("(n + 256 - 1) / 256", patch.stdout)

    def test_merge_offers_the_same_fixes(self):
        self.write("a.cu", UNWAITED)
        self.write("b.cu", source(CASES["read-before-sync"][1][0]))
        self.write("c.cu", launch(GUARDED.replace("<", "<="), "4, 256"))
        whole = self.report(".")["findings"]
        self.assertEqual(len({each["file"] for each in whole if each["fixes"]}), 3)
        self.lint(".", "--shard=1/1", "--format=json", "-o", "../shard.json")
        self.assertEqual(self.report("--merge", "../shard.json")["findings"], whole)


unittest.main()
