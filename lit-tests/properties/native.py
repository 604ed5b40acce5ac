"""Runs generated programs against the checking stand-in for the runtime."""

import itertools
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from host_programs import INPUTS

STAND_IN = Path(__file__).resolve().parent / "Inputs"


class Fault(NamedTuple):
    file: Path
    line: int
    rule: str


def run(files: list[Path], folder: Path) -> tuple[set[Fault], set[Fault]]:
    """Returns all faults that the runs show, and those of them that count."""
    inputs = ", ".join(
        "{" + ", ".join(f'"{word}"' for word in ("program", *values)) + "}"
        for values in itertools.product(*INPUTS.values())
    )
    source = ["#include <cuda_runtime.h>"]
    calls = []
    for index, file in enumerate(files):
        lines = enumerate(file.read_text().splitlines(), 1)
        tested = [n for n, line in lines if re.search("(?i)check|cudaSuccess", line)]
        source += [f"namespace p{index} {{", f'#include "{file}"', "}"]
        calls.append(f"explore({index}, p{index}::main, {{{str(tested)[1:-1]}}}, All);")
    source += ["int main() {", f"const Inputs All = {{{{0}}, {inputs}}};", *calls, "}"]
    (folder / "all.cpp").write_text("\n".join(source))
    compiler = ["clang++", "-std=c++17", "-O0", "-w", f"-I{STAND_IN}"]
    subprocess.run([*compiler, folder / "all.cpp", "-o", folder / "all"], check=True)

    shown, counted = set(), set()
    for row in subprocess.check_output([folder / "all"], text=True).splitlines():
        program, line, rule, counts = row.split()
        fault = Fault(files[int(program)], int(line), f"cuda-{rule}")
        shown.add(fault)
        if counts == "1":
            counted.add(fault)
    return shown, counted
