"""Compares cuda-lint's findings on random host programs with what their runs show.

Each program runs on every input that it admits: once with no failure, and once for
each call whose status it tests, with that call failing. A faulty call has no
effect, and the run goes on.

A fault is a program, a line and a rule, however many runs show it. Every finding,
of any default rule, must be such a fault. Of the faults that count, 80% must be
findings. A fault counts if some run shows it as the first on its resource, since
the later ones mostly follow from that. These never count:

- a leak, since those in `main` and on error paths are not reported by design;
- a misuse of `malloc`'s memory in which CUDA has no part;
- device memory labelled as the host's in a copy, which works in practice.
"""

import sys
from collections import Counter

import native
from findings import analyse, command_line, write
from host_programs import HostWriter
from syntax import one_file


def main() -> None:
    folder, seeds = command_line(__doc__, count=100)
    tree = folder / "programs"
    for seed in seeds:
        write(tree / str(seed), {"main.cu": one_file(HostWriter(seed).write())})
    shown, counted = native.run([tree / str(s) / "main.cu" for s in seeds], folder)
    findings = {native.Fault(f.file, f.line, f.rule): f for f in analyse(tree)}

    errors = [f"no run shows {findings[f]}" for f in sorted(findings.keys() - shown)]
    found = counted & findings.keys()
    for fault in sorted(counted - found):
        print(f"missed {fault.file}:{fault.line} [{fault.rule}]")
    for rule, count in sorted(Counter(fault.rule for fault in counted).items()):
        print(f"{rule}: {sum(fault.rule == rule for fault in found)} of {count}")
    faulty = len({fault.file for fault in counted})
    clean = len(seeds) - len({f.file for f in shown if f.rule != "cuda-resource-leak"})
    print(
        f"{len(seeds)} programs, {faulty} faulty, {clean} clean but for leaks; "
        f"{len(findings)} findings, {len(errors)} false; "
        f"{len(found)} of {len(counted)} faults found"
    )
    if min(faulty, clean) < len(seeds) / 4:
        errors.append("a quarter of the programs must be faulty, and a quarter clean")
    if len(found) < 0.8 * len(counted):
        errors.append("under 80% of the faults are found")
    sys.exit("\n".join(errors) or None)


if __name__ == "__main__":
    main()
