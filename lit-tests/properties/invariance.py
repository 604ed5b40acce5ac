"""Checks that rewriting a random program changes none of its findings.

Each program is analysed as written, split over files, with statements wrapped in
helpers, with its branches respelled, and with all three. A finding is its rule and
the tag of its statement.
"""

import random
import re
import sys
from collections import defaultdict

from findings import Finding, analyse, command_line, write
from kernel_programs import KernelWriter
from rewrite import Respeller, Tagger, Wrapper, split
from syntax import one_file

REWRITES = ["split", "wrapped", "respelled", "all"]


def forms(seed: int) -> dict[str, dict[str, str]]:
    rng = random.Random(seed)
    plain = Tagger(KernelWriter(seed).write(), rng).program
    wrapped = Wrapper(plain, rng).program
    return {
        "plain": {"main.cu": one_file(plain)},
        "split": split(plain, rng),
        "wrapped": {"main.cu": one_file(wrapped)},
        "respelled": {"main.cu": one_file(Respeller(plain, rng).program)},
        "all": split(Respeller(wrapped, rng).program, rng),
    }


def tag(finding: Finding) -> str:
    # A leak is reported where its owner calls for the resource, as in a helper.
    if finding.rule == "cuda-resource-leak":
        return finding.message
    line = finding.file.read_text().splitlines()[finding.line - 1]
    match = re.search(r"/\*(t\d+)\*/", line)
    return match[1] if match else "no tag"


def main() -> None:
    folder, seeds = command_line(__doc__, count=20)
    for seed in seeds:
        for form, files in forms(seed).items():
            write(folder / f"{seed}-{form}", files)
    found: dict[str, dict[tuple[str, str], Finding]] = defaultdict(dict)
    for finding in analyse(folder):
        found[finding.file.parent.name][finding.rule, tag(finding)] = finding

    errors = []
    for seed in seeds:
        plain = found[f"{seed}-plain"]
        for form in REWRITES:
            other = found[f"{seed}-{form}"]
            for key in sorted(plain.keys() ^ other.keys()):
                change = "loses" if key in plain else "gains"
                errors.append(
                    f"{seed}-{form} {change} {key[1]}: {(plain | other)[key]}"
                )
    plains = [found[f"{seed}-plain"] for seed in seeds]
    faulty = sum(map(bool, plains))
    rules = {rule for plain in plains for rule, _ in plain}
    print(
        f"{len(seeds)} programs, {faulty} with findings; {sum(map(len, plains))} "
        f"findings of {len(rules)} rules; {len(errors)} differences"
    )
    if min(faulty, len(seeds) - faulty) < len(seeds) / 5:
        errors.append("a fifth of the programs must have findings, and a fifth none")
    if (
        not {"cuda-divergent-barrier", "cuda-index-past-buffer", "cuda-double-free"}
        <= rules
    ):
        errors.append("the sample must have faults of barriers, indices and lifetimes")
    sys.exit("\n".join(errors) or None)


if __name__ == "__main__":
    main()
