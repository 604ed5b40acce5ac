#!/usr/bin/env python3
"""Measures the language server: the wait after an edit, and memory over many.

No file of the project is written. Each edit adds a faulty function to the text,
and is timed until that finding arrives.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

from benchmark import BUGPRONE, Bench
from findings import DEFAULT_PROGRAM
from lsp_client import Client


def edit(client: Client, file: Path, text: str) -> float:
    """Seconds from the change to its finding. No two edits give the same text."""
    name = f"edit{client.versions[file]}"
    fault = f"float *{name}; cudaMalloc(&{name}, 4); cudaMemset({name}, 0, 8);"
    start = time.monotonic()
    client.change(file, f"{text}\nvoid edited() {{ {fault} cudaFree({name}); }}\n")
    found = client.diagnostics(file)
    seconds = time.monotonic() - start
    if not any(f"'{name}'" in each["message"] for each in found):
        raise SystemExit(f"{file}: the edit's fault is not among {found}")
    client.log.clear()
    return seconds


def cpu_seconds(client: Client) -> float:
    """Of the server, and of the children that it has collected."""
    fields = Path(f"/proc/{client.process.pid}/stat").read_text().rpartition(")")[2]
    return sum(map(int, fields.split()[11:15])) / os.sysconf("SC_CLK_TCK")


def open_file(client: Client, file: Path) -> str:
    client.open(file)
    client.diagnostics(file)
    return file.read_bytes().decode()


def latency(client: Client, bench: Bench, files: list[str], edits: int) -> Path:
    """Prints seconds, and gives the file that was quickest."""
    print(
        "| File | First edit | Median | Worst | clang-tidy | Ratio "
        "| CPU: mean | clang-tidy | Ratio |"
    )
    print("| --- |" + " ---: |" * 8)
    medians = {}
    for name in files:
        bench.export_files([name])
        file = Path(name)
        text = open_file(client, file)
        first = edit(client, file, text)
        before = cpu_seconds(client)
        waits = [edit(client, file, text) for _ in range(edits)]
        cpu = (cpu_seconds(client) - before) / edits
        wait = medians[file] = statistics.median(waits)
        peer = bench.tidy(name, BUGPRONE)
        print(
            f"| {file.name} | {first:.2f} | {wait:.3f} | {max(waits):.3f} "
            f"| {peer.wall:.2f} | {peer.wall / wait:.1f} "
            f"| {cpu:.3f} | {peer.cpu:.2f} | {peer.cpu / cpu:.1f} |",
            flush=True,
        )
        client.notify("didClose", file)
    return min(medians, key=medians.__getitem__)


def memory(client: Client, file: Path, edits: int) -> None:
    print(f"\n| Edits of {file.name} | Server's resident MiB |\n| ---: | ---: |")
    text = open_file(client, file)
    for done in range(edits + 1):
        if done % max(1, edits // 5) == 0:
            print(f"| {done} | {client.resident_kibibytes() / 1024:.1f} |", flush=True)
        if done < edits:
            edit(client, file, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--folder", default=".", help="serve this folder only")
    parser.add_argument("--files", type=int, default=5)
    parser.add_argument("--edits", type=int, default=20, help="timed, in each file")
    parser.add_argument("--memory-edits", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache-dir", type=Path, help="default: an empty one")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    args = parser.parse_args()
    args.program = args.program.resolve()
    root = args.project.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        cache = (args.cache_dir or Path(scratch, "cache")).resolve()
        os.chdir(root)
        bench = Bench(args, [], Path(scratch))
        files = list(bench.choose_files())
        command = [args.program, "--lsp", f"--cache-dir={cache}", args.folder]
        client = Client(command, root, patience=3600)
        start = time.monotonic()
        client.initialize(root)
        print(f"The project was read in {time.monotonic() - start:.1f} s.\n")
        quickest = latency(client, bench, files, args.edits)
        if args.memory_edits:
            memory(client, quickest, args.memory_edits)
        client.close()


if __name__ == "__main__":
    main()
