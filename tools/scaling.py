#!/usr/bin/env python3
"""Shows what ten times the input costs, on generated programs.

Exits 1 if it costs more than twelve times the CPU time or the memory.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmark import Cost, measure
from findings import DEFAULT_PROGRAM

LIMIT = 12
COPY = "cudaMemcpy(d, h, 64, cudaMemcpyHostToDevice);"


def function(body: str) -> str:
    return (
        "void run(int *h, int n) {\n  int *d;\n  cudaMalloc(&d, 256);\n"
        f"{body}  cudaFree(d);\n}}\n"
    )


def statements(count: int) -> list[str]:
    return [function(f"  {COPY}\n" * count)]


def branches(count: int) -> list[str]:
    return [function("".join(f"  if (h[{i}] > n) {COPY}\n" for i in range(count)))]


def kernels(count: int) -> list[str]:
    defined = "".join(
        f"__global__ void k{i}(int *p) {{ p[threadIdx.x] = {i}; }}\n"
        for i in range(count)
    )
    return [
        defined + function("".join(f"  k{i}<<<1, 64>>>(d);\n" for i in range(count)))
    ]


def calls(count: int) -> list[str]:
    chain = "".join(
        f"void f{i + 1}(int *d, int *h) {{ f{i}(d, h); if (*h) f{i + 1}(d, h + 1); }}\n"
        for i in range(count)
    )
    first = f"void f0(int *d, int *h) {{ {COPY} }}\n"
    return [first + chain + function(f"  f{count}(d, h);\n")]


def files(count: int) -> list[str]:
    return kernels(2) * count


SHAPES: dict[str, tuple[Callable[[int], list[str]], int]] = {
    "files": (files, 10),
    "statements in a function": (statements, 500),
    "branches in a row": (branches, 100),
    "kernels and launches": (kernels, 100),
    "recursive calls in a chain": (calls, 100),
}


def cost(program: Path, cache: Path, texts: list[str]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.cu").write_text(text)
        result = measure([program, f"--cache-dir={cache}", folder])
    if result.status not in (0, 1):
        sys.exit(f"cuda-lint exited with status {result.status}")
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    program = parser.parse_args().program
    print("| Ten times the | CPU s | Time | Memory |")
    print("| --- | ---: | ---: | ---: |")
    worst = 0.0
    with tempfile.TemporaryDirectory() as cache:
        # Precompiles the runtime, whose fixed cost would flatter the ratios.
        cost(program, Path(cache), statements(1))
        for name, (shape, count) in SHAPES.items():
            small, large = (
                cost(program, Path(cache), shape(size)) for size in (count, 10 * count)
            )
            time, memory = large.cpu / small.cpu, large.peak / small.peak
            print(
                f"| {name}, from {count} | {small.cpu:.2f} to {large.cpu:.2f} "
                f"| {time:.1f} | {memory:.1f} |",
                flush=True,
            )
            worst = max(worst, time, memory)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
