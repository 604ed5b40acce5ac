#!/usr/bin/env python3
"""Measures cuda-lint beside clang-tidy and nvcc, on the same files in one run.

The project is copied first, since one file is edited. Arguments after -- go to
cuda-lint.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from findings import DEFAULT_PROGRAM

Command = Sequence[str | Path]
BUGPRONE = "--checks=-*,bugprone-*"
# clang-tidy refuses to run with no check, and this one does next to nothing.
BARE = "--checks=-*,bugprone-suspicious-include"


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    peak: float
    status: int = 0


def measure(command: Command) -> Cost:
    """CPU time includes all child processes; the peak is the largest one's."""
    start = time.monotonic()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(
        usage.ru_utime + usage.ru_stime,
        time.monotonic() - start,
        usage.ru_maxrss / 1024,
        process.returncode,
    )


def total(costs: Iterable[Cost]) -> Cost:
    each = list(costs)
    return Cost(
        sum(cost.cpu for cost in each),
        sum(cost.wall for cost in each),
        max(cost.peak for cost in each),
    )


def row(name: str, cost: Cost, peer: Cost) -> None:
    print(
        f"| {name} | {cost.cpu:.2f} | {cost.wall:.2f} | {cost.peak:.0f} "
        f"| {peer.cpu / cost.cpu:.1f} |",
        flush=True,
    )


class Bench:
    def __init__(self, args: argparse.Namespace, extra: list[str], scratch: Path):
        self.args, self.extra, self.scratch = args, extra, scratch
        self.export = scratch / "export"
        self.commands: dict[str, list[str]] = {}

    def export_files(self, files: Sequence[str]) -> None:
        cache = f"--cache-dir={self.scratch / 'export-cache'}"
        export = f"--export-compile-commands={self.export}"
        subprocess.run(
            [self.args.program, cache, export, *files, *self.extra], check=True
        )
        entries = json.loads((self.export / "compile_commands.json").read_text())
        # The first entry of each file is for the host side.
        self.commands = {}
        for entry in entries:
            self.commands.setdefault(entry["file"], entry["arguments"])
        host_sides = [
            entry
            for entry in entries
            if entry["arguments"] is self.commands[entry["file"]]
        ]
        (self.export / "compile_commands.json").write_text(json.dumps(host_sides))

    def tidy(self, file: str, *options: str) -> Cost:
        return measure([self.args.clang_tidy, "-p", self.export, *options, file])

    def lint(self, files: Sequence[str], cache: str) -> Cost:
        folder = f"--cache-dir={self.scratch / cache}"
        cost = measure([self.args.program, folder, *files, *self.extra])
        if cost.status not in (0, 1):
            print(f"not fully analysed, among: {files[0]}...", file=sys.stderr)
        return cost

    def nvcc(self, file: str) -> Cost:
        words, flags = self.commands[file], []
        for flag, value in pairwise(words):
            if flag in ("-I", "-iquote"):
                flags.append(f"-I{value}")
            elif flag.startswith("-D") and not flag.startswith("-D__"):
                flags.append(flag)
        options = ["-std=c++17", "--extended-lambda", "-arch=sm_90", "-c"]
        return measure(["nvcc", *options, *flags, file, "-o", self.scratch / "out.o"])

    def choose_files(self) -> dict[str, Cost]:
        """A seeded sample of the .cu files that clang-tidy parses."""
        files = sorted(map(str, Path(self.args.folder).resolve().rglob("*.cu")))
        random.Random(self.args.seed).shuffle(files)
        chosen: dict[str, Cost] = {}
        for file in files:
            if len(chosen) == self.args.files:
                break
            # The export parses its files, so it is given only those that are drawn.
            self.export_files([file])
            cost = self.tidy(file, BUGPRONE)
            if cost.status == 0:
                chosen[file] = cost
        if not chosen:
            sys.exit("clang-tidy parses no .cu file of this project")
        return chosen

    def project(self, peers: dict[str, Cost]) -> None:
        files, peer = list(peers), total(peers.values())
        row(f"{len(files)} files: clang-tidy", peer, peer)
        row("cuda-lint, empty cache", self.lint(files, "project"), peer)
        row("cuda-lint, unchanged", self.lint(files, "project"), peer)

    def single_files(self, peers: dict[str, Cost]) -> None:
        files = list(peers)[: self.args.single]
        plugin = self.args.program.parents[1] / "lib/libCudaLintPlugin.so"
        costs: dict[str, list[Cost]] = {}
        for number, file in enumerate(files):
            self.export_files([file])
            # Measured again, so that both sides see the machine in the same state.
            runs = {
                "clang-tidy": self.tidy(file, BUGPRONE),
                "cuda-lint, empty cache": self.lint([file], f"single{number}"),
            }
            with open(file, "a") as source:
                source.write("\nstatic void edited() { cudaDeviceSynchronize(); }\n")
            runs["cuda-lint, after an edit"] = self.lint([file], f"single{number}")
            runs["clang-tidy, bare parse"] = self.tidy(file, BARE)
            runs["clang-tidy, plugin"] = self.tidy(
                file, f"--load={plugin}", "--checks=-*,cuda-*"
            )
            if shutil.which("nvcc"):
                runs["nvcc -c"] = self.nvcc(file)
            for name, cost in runs.items():
                costs.setdefault(name, []).append(cost)
        peer = total(costs["clang-tidy"])
        for name, each in costs.items():
            failed = sum(cost.status != 0 for cost in each if name == "nvcc -c")
            note = f" ({failed} failed)" if failed else ""
            row(f"{len(files)} files one by one: {name}{note}", total(each), peer)
        ratios = [
            ours.peak / theirs.peak
            for ours, theirs in zip(
                costs["cuda-lint, empty cache"], costs["clang-tidy"], strict=True
            )
        ]
        print(
            f"\nPeak memory on one file, as a share of clang-tidy's: median "
            f"{statistics.median(ratios):.2f}, largest {max(ratios):.2f}"
        )


def main() -> None:
    own, extra = sys.argv[1:], []
    if "--" in own:
        own, extra = own[: own.index("--")], own[own.index("--") + 1 :]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--folder", default=".", help="take files from here only")
    parser.add_argument("--files", type=int, default=30, help="for the project runs")
    parser.add_argument("--single", type=int, default=5, help="of those, one by one")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    args = parser.parse_args(own)
    args.program = args.program.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "project")
        skipped = shutil.ignore_patterns(".git", "compile_commands.json")
        shutil.copytree(args.project, copy, symlinks=True, ignore=skipped)
        os.chdir(copy)
        bench = Bench(args, extra, Path(scratch, "work"))
        peers = bench.choose_files()
        print("| Run | CPU s | Wall s | Peak MiB | clang-tidy's CPU / this |")
        print("| --- | ---: | ---: | ---: | ---: |")
        bench.project(peers)
        bench.single_files(peers)


if __name__ == "__main__":
    main()
