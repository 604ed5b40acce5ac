#!/usr/bin/env python3
"""Counts the CUDA files of a checkout that cuda-lint analyses in full."""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from findings import DEFAULT_PROGRAM


def run(program: Path, root: Path, arguments: list[str]) -> Any:
    done = subprocess.run(
        [program, "--format=json", *arguments],
        cwd=root,
        capture_output=True,
        check=False,
    )
    if not done.stdout:
        sys.exit(done.stderr.decode(errors="replace"))
    return json.loads(done.stdout)


def cu_files(root: Path, database: str | None) -> list[str]:
    if not database:
        return sorted(str(file.resolve()) for file in root.rglob("*.cu"))
    entries = json.loads((root / database / "compile_commands.json").read_text())
    files = {Path(entry["directory"], entry["file"]) for entry in entries}
    return sorted(str(file) for file in files if file.suffix == ".cu")


def verdict(file: dict[str, str]) -> str:
    if file["status"] != "analysed" and "file not found" in file["cause"]:
        return "lacks a header"
    return file["status"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("-p", dest="database", help="default: no flags at all")
    parser.add_argument("--sample", type=int, help="take this many .cu files at random")
    parser.add_argument("-j", dest="jobs", help="passed on to the program")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--compare",
        action="store_true",
        help="run again with --no-shortcuts, and fail if the report differs",
    )
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    args = parser.parse_args()
    program = args.program.resolve()

    database = ["-p", args.database] if args.database else []
    inputs = database or ["."]
    if args.sample:
        files = cu_files(args.checkout, args.database)
        if args.sample < len(files):
            inputs = database + random.Random(args.seed).sample(files, args.sample)
    if args.jobs:
        inputs = [f"-j{args.jobs}", *inputs]
    report = run(program, args.checkout, inputs)

    everything = report["files"] + report.get("skipped", [])
    counts = Counter(verdict(file) for file in everything)
    print(f"{args.checkout.name}: {len(everything)} files; {dict(counts)}")
    for file in everything:
        if file["status"] != "analysed":
            print(
                f"  {file['path']}: {file['status']}: {file['place']}: {file['cause']}"
            )
    if not args.compare:
        return 0
    plain = run(program, args.checkout, ["--no-shortcuts", *inputs])
    same = all(plain[key] == report[key] for key in ("files", "findings"))
    print(f"{len(report['findings'])} findings; the same with no shortcuts: {same}")
    return int(not same)


if __name__ == "__main__":
    sys.exit(main())
