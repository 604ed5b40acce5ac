#!/usr/bin/env python3
"""Lints every checkout in a folder and shows how the findings have changed.

Arguments after -- go to cuda-lint. Exits 1 if the findings differ from those
of the earlier run.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypedDict

from findings import DEFAULT_PROGRAM, Finding, LintError, lint

FORMAT = 1


class Entry(TypedDict):
    file: str
    line: int
    rule: str
    message: str
    code: str


class Checkout(TypedDict):
    complete: bool
    findings: list[Entry]


Survey = dict[str, Checkout]


def entry(root: Path, found: Finding) -> Entry:
    line = (root / found.file).read_bytes().splitlines()[found.line - 1]
    return Entry(
        file=found.file,
        line=found.line,
        rule=found.rule,
        message=found.message,
        code=" ".join(line.decode(errors="replace").split()),
    )


def lint_checkout(program: Path, root: Path, options: Sequence[str]) -> Checkout:
    inputs = ["."]
    for folder in (".", "build"):
        if (root / folder / "compile_commands.json").exists():
            inputs = ["-p", folder]
    run = lint(program, root, [*inputs, *options])
    entries = [entry(root, found) for found in run.findings]
    return Checkout(complete=run.complete, findings=entries)


def only_in(these: list[Entry], others: list[Entry]) -> Iterator[Entry]:
    """A finding stays the same when its line moves or its message is reworded."""
    spare = Counter((e["file"], e["rule"], e["code"]) for e in others)
    for each in these:
        key = (each["file"], each["rule"], each["code"])
        spare[key] -= 1
        if spare[key] < 0:
            yield each


def changes(before: Survey, after: Survey) -> Iterator[str]:
    for name, now in after.items():
        then = before.get(name, Checkout(complete=False, findings=[]))
        if then["complete"] and not now["complete"]:
            yield f"! {name}: no longer analysed in full"
        old, new = then["findings"], now["findings"]
        for sign, entries in (("-", only_in(old, new)), ("+", only_in(new, old))):
            for e in entries:
                place = f"{name}/{e['file']}:{e['line']}"
                yield f"{sign} {place}: {e['message']} [{e['rule']}]"


def load(path: Path) -> Survey:
    match json.loads(path.read_bytes()):
        case {"format": version, "checkouts": dict(checkouts)} if version == FORMAT:
            return checkouts
    raise ValueError(f"{path} is not a survey in format {FORMAT}")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder a checkout")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these checkouts")
    parser.add_argument("--save", type=Path, help="write this run here")
    parser.add_argument("--against", type=Path, help="an earlier run's file")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    end = argv.index("--") if "--" in argv else len(argv)
    args = parser.parse_args(argv[:end])

    before = load(args.against) if args.against else {}
    names = args.only or sorted(p.name for p in args.folder.glob("[!.]*"))
    after: Survey = {}
    for name in filter(lambda name: (args.folder / name).is_dir(), names):
        now = lint_checkout(args.program, args.folder / name, argv[end + 1 :])
        after[name] = now
        remark = "" if now["complete"] else ", not analysed in full"
        print(f"{name}: {len(now['findings'])} findings{remark}", file=sys.stderr)
    if missing := set(args.only or []) - after.keys():
        raise ValueError(f"{args.folder} lacks {', '.join(sorted(missing))}")
    if not after:
        raise ValueError(f"{args.folder} holds no checkouts")

    lines = list(changes(before, after))
    rules = Counter(e["rule"] for c in after.values() for e in c["findings"])
    for line in [*lines, *(f"{n:6} {rule}" for rule, n in rules.most_common())]:
        print(line)
    if args.save:
        saved = {"format": FORMAT, "checkouts": after}
        args.save.write_text(json.dumps(saved, indent=1) + "\n")
    return int(bool(args.against and lines))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (OSError, ValueError, LintError) as error:
        print(f"survey: {error}", file=sys.stderr)
        sys.exit(2)
