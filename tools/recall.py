#!/usr/bin/env python3
"""Plants one defect at a time in copies of real code, and counts those found.

Arguments after -- go to cuda-lint.
"""

import argparse
import json
import random
import re
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import zip_longest
from pathlib import Path

from findings import DEFAULT_PROGRAM, Finding, LintError, Run, lint
from mutations import Mutation, find_mutations
from syntax import Source

UNITS = (".cu", ".cpp", ".c")
HEADERS = (".cuh", ".h", ".hpp")
LARGEST_FILE = 1 << 20
# Maps bytes to characters one to one, so an edit changes nothing else.
ENCODING = "latin-1"
COUNTED = ("found", "missed")


@dataclass(frozen=True)
class Site:
    checkout: Path
    file: Path
    # The file to lint: the same one, or one that includes it.
    unit: Path
    source: Source
    mutation: Mutation


@dataclass
class Trial:
    family: str
    kind: str
    place: str
    original: str
    planted: str
    outcome: str
    findings: list[str]


def nearest_units(texts: dict[Path, str]) -> dict[Path, Path]:
    """Gives each source file itself, and each header a file that reaches it."""
    headers = defaultdict(list)
    for file in texts:
        headers[file.name].append(file)
    units = {file: file for file in texts if file.suffix in UNITS}
    queue = sorted(units, key=lambda file: UNITS.index(file.suffix))
    for file in queue:
        for name in re.findall(r'#\s*include\s*["<](.+?)[">]', texts[file]):
            named = headers[Path(name).name]
            for header in [h for h in named if h.parent == file.parent] or named[:1]:
                if header not in units:
                    units[header] = units[file]
                    queue.append(header)
    return units


def find_sites(checkout: Path) -> Iterator[Site]:
    texts = {
        path.relative_to(checkout): path.read_bytes().decode(ENCODING)
        for path in sorted(checkout.rglob("*"))
        if path.suffix in UNITS + HEADERS
        and path.is_file()
        and path.stat().st_size <= LARGEST_FILE
    }
    for file, unit in nearest_units(texts).items():
        source = Source(texts[file])
        for mutation in find_mutations(source):
            yield Site(checkout, file, unit, source, mutation)


def in_turns(sites: list[Site], group: Callable[[Site], object]) -> list[Site]:
    groups = defaultdict(list)
    for site in sites:
        groups[group(site)].append(site)
    return [site for turn in zip_longest(*groups.values()) for site in turn if site]


def shuffled(sites: list[Site], seed: str) -> list[Site]:
    """Takes each kind in turn, and within it each file, so that none dominates."""
    sites = random.Random(seed).sample(sites, len(sites))
    sites = in_turns(sites, lambda s: (s.mutation.kind, s.checkout, s.file))
    return in_turns(sites, lambda s: s.mutation.kind)


class Bench:
    """Lints edited copies, and leaves the checkouts as they are."""

    def __init__(self, program: Path, scratch: Path, options: Sequence[str]) -> None:
        self.program = program
        self.scratch = scratch
        self.options = options
        self.copies: dict[Path, Path] = {}
        self.baselines: dict[Path, Run] = {}

    def copy(self, checkout: Path) -> Path:
        def large(folder: str, names: list[str]) -> list[str]:
            return [n for n in names if Path(folder, n).lstat().st_size > LARGEST_FILE]

        if checkout not in self.copies:
            target = self.scratch / str(len(self.copies))
            shutil.copytree(checkout, target, symlinks=True, ignore=large)
            self.copies[checkout] = target
        return self.copies[checkout]

    def lint(self, site: Site, text: str) -> Run:
        root = self.copy(site.checkout)
        file = root / site.file
        # A link may lead back into the checkout.
        file.unlink()
        file.write_bytes(text.encode(ENCODING))
        try:
            return lint(self.program, root, [str(site.unit), *self.options])
        finally:
            file.write_bytes(site.source.text.encode(ENCODING))

    def judge(self, site: Site) -> tuple[str, list[Finding]]:
        text, mutation = site.source.text, site.mutation
        unit = site.checkout / site.unit
        if unit not in self.baselines:
            self.baselines[unit] = self.lint(site, text)
        if not self.baselines[unit].complete:
            return "original not analysed", []
        run = self.lint(site, mutation.apply(text))
        if not run.complete:
            return "does not compile", []
        known = {(f.file, f.line, f.rule) for f in self.baselines[unit].findings}
        new = [f for f in run.findings if (f.file, f.line, f.rule) not in known]
        if any(points_into_function(found, site) for found in new):
            return "found", new
        probe = text[: mutation.start] + "\n#error\n" + text[mutation.start :]
        return "inactive code" if self.lint(site, probe).complete else "missed", new

    def trial(self, site: Site) -> Trial:
        source, mutation = site.source, site.mutation
        outcome, new = self.judge(site)
        line = source.line(mutation.start)
        return Trial(
            mutation.family,
            mutation.kind,
            f"{site.checkout.name}/{site.file}:{line}",
            source.text.split("\n")[line - 1].strip(),
            mutation.apply(source.text).split("\n")[line - 1].strip(),
            outcome,
            [f"{f.file}:{f.line}: {f.message} [{f.rule}]" for f in new],
        )


def points_into_function(found: Finding, site: Site) -> bool:
    first = site.source.line(site.mutation.function.head.start)
    last = site.source.line(site.mutation.function.body.end)
    places = [(found.file, found.line), *found.notes]
    return any(f == str(site.file) and first <= line <= last for f, line in places)


def table(trials: list[Trial]) -> Iterator[str]:
    def row(title: str, group: list[Trial]) -> str:
        found = sum(t.outcome == "found" for t in group)
        return f"{title:28} {found:4} of {len(group):4} {found / len(group):5.0%}"

    counted = [t for t in trials if t.outcome in COUNTED]
    for family in sorted({t.family for t in counted}):
        members = [t for t in counted if t.family == family]
        yield row(family, members)
        for kind in sorted({t.kind for t in members}):
            yield row(f"  {kind}", [t for t in members if t.kind == kind])
    if counted:
        yield row("all", counted)
    for outcome, count in Counter(t.outcome for t in trials).items():
        if outcome not in COUNTED:
            yield f"left out, {outcome}: {count}"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--per-family", type=int, default=20, metavar="N")
    parser.add_argument("--families", nargs="+", metavar="NAME")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", type=Path, help="write every trial here, as JSON")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    end = argv.index("--") if "--" in argv else len(argv)
    args = parser.parse_args(argv[:end])

    families: dict[str, list[Site]] = defaultdict(list)
    for checkout in args.checkouts:
        for site in find_sites(checkout.resolve(strict=True)):
            families[site.mutation.family].append(site)

    trials: list[Trial] = []
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.program, Path(scratch), argv[end + 1 :])
        for family in args.families or sorted(families):
            counted = 0
            for site in shuffled(families[family], f"{args.seed} {family}"):
                if counted >= args.per_family:
                    break
                trials.append(trial := bench.trial(site))
                counted += trial.outcome in COUNTED
                print(f"{trial.place}: {trial.kind}: {trial.outcome}", file=sys.stderr)
                # A long run may be cut short.
                if args.save:
                    args.save.write_text(json.dumps([*map(asdict, trials)], indent=1))
    for line in table(trials):
        print(line)
    if not any(t.outcome in COUNTED for t in trials):
        raise ValueError("no defect could be planted in this code")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (OSError, ValueError, LintError) as error:
        print(f"recall: {error}", file=sys.stderr)
        sys.exit(2)
