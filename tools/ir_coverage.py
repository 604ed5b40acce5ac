#!/usr/bin/env python3
"""Lowers and verifies a checkout's files, and tells what stays opaque and what it costs."""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from findings import DEFAULT_PROGRAM
from parse_rate import cu_files

COUNTS = re.compile(r"; (\d+) statements, (\d+) assembly, (\d+) other opaque")
OPAQUE = re.compile(r'  (?:%\d+: .*? = )?opaque "([^"]*)"')
COSTS = re.compile(
    r"(\d+) bytes; CPU seconds: parse (\S+), lower (\S+), store (\S+), read (\S+),"
    r" link (\S+)"
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--sample", type=int, help="take this many .cu files at random")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", default="1")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    args = parser.parse_args()
    program = args.program.resolve()

    files = ["."]
    if args.sample:
        files = cu_files(args.checkout, None)
        files = random.Random(args.seed).sample(files, min(args.sample, len(files)))
    totals = [0, 0, 0]
    kinds: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "dump")
        options = ["--dump-ir", "--stats", "-j", args.jobs, f"--cache-dir={folder}"]
        log = subprocess.run(
            [str(program), *options, "-o", str(dump), *files],
            cwd=args.checkout,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        ).stderr
        costs = COSTS.search(log)
        if not costs:
            sys.exit(log)
        with dump.open(errors="replace") as lines:
            for line in lines:
                if found := COUNTS.match(line):
                    totals = [
                        a + int(b) for a, b in zip(totals, found.groups(), strict=True)
                    ]
                elif "opaque" in line and (found := OPAQUE.match(line)):
                    kinds[found[1]] += 1

    problems = [line for line in log.splitlines() if "not fully lowered" in line]
    statements, assembly, other = totals
    size, parse, lower, store, read, link = map(float, costs.groups())
    taken = len(files) if args.sample else "all"
    print(f"{args.checkout.name}: {taken} files, {len(problems)} not fully lowered")
    print(
        f"  {statements} statements: {assembly / max(statements, 1):.2%} assembly,"
        f" {other / max(statements, 1):.3%} other opaque {dict(kinds.most_common(8))}"
    )
    print(
        f"  {size / 1e6:.1f} MB; parse {parse:.1f} s; as shares of that, lower"
        f" {lower / parse:.1%}, store {store / parse:.1%}, read and verify {read / parse:.1%},"
        f" link {link / parse:.1%}"
    )
    for line in problems:
        print(" ", line)
    return int(any("faulty IR" in line or "crash" in line for line in problems))


if __name__ == "__main__":
    sys.exit(main())
