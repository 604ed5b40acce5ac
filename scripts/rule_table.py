#!/usr/bin/env python3
"""Checks that each rule in Rules.def has all its parts, or writes the rule index."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INDEX = ROOT / "docs/rules/README.md"
STRINGS = r'((?:"(?:[^"\\]|\\.)*"\s*)+)'
WORD = r"(\w+)\s*"
ENTRY = re.compile(
    r"^CUDA_(SYNTAX_)?RULE\(\s*"
    + f"{WORD},\\s*{STRINGS},\\s*{WORD},\\s*{WORD},\\s*{WORD},\\s*{STRINGS}"
    + rf"\)|^#include {STRINGS}",
    re.MULTILINE,
)
FIXES = dict(
    re.findall(
        r'^CUDA_FIX\("(.+?)",\s*(\w+)',
        (ROOT / "checks/syntax/fixes/Fixes.def").read_text("utf-8"),
        re.MULTILINE,
    )
)
HEADING = """# Rules

Generated from `checks/Rules.def` by `scripts/rule_table.py --write-index`. Rules in the strict set
are off until `--checks` or the configuration names them. An unsafe [fix](../fixes.md) needs
`--unsafe-fixes`.
"""


@dataclass
class Rule:
    identifier: str
    name: str
    family: str
    severity: str
    set: str
    summary: str
    is_syntactic: bool

    def parts(self) -> list[Path]:
        folder = "syntax" if self.is_syntactic else f"rules/{self.family}"
        return [
            ROOT / f"checks/{folder}/{self.identifier}.cpp",
            ROOT / f"lit-tests/rules/{self.family}/{self.name}.cu",
            ROOT / f"runtime-tests/{self.name}/faulty.cu",
            ROOT / f"runtime-tests/{self.name}/repaired.cu",
            ROOT / f"docs/rules/{self.name}.md",
        ]


def unquoted(text: str) -> str:
    return re.sub(r'\\(.)|"\s*"|"\s*$|^"', r"\1", text)


def read_rules(path: Path) -> Iterator[Rule]:
    text = path.read_text("utf-8")
    for start in re.finditer(r"^CUDA_(SYNTAX_)?RULE\(.*", text, re.MULTILINE):
        if not ENTRY.match(text, start.start()):
            sys.exit(f"{path}: not in the form that Rules.def states: {start[0]}")
    for syntactic, *fields, included in ENTRY.findall(text):
        if included:
            yield from read_rules(ROOT / unquoted(included))
        else:
            identifier, name, family, severity, group, summary = map(unquoted, fields)
            yield Rule(
                identifier, name, family, severity, group, summary, bool(syntactic)
            )


def index(rules: list[Rule]) -> str:
    text = HEADING
    for family in dict.fromkeys(rule.family for rule in rules):
        text += f"\n## {family}\n\n| Rule | Severity | Set | Fix | Finds |\n"
        text += "| --- | --- | --- | --- | --- |\n"
        for rule in rules:
            if rule.family == family:
                summary = re.sub(r"[_*<|]", r"\\\g<0>", rule.summary)
                text += (
                    f"| [{rule.name}]({rule.name}.md) | {rule.severity.lower()} "
                    f"| {rule.set.lower()} | {FIXES.get(rule.name, '').lower()} "
                    f"| {summary} |\n"
                )
    return text


def fix_problems(name: str) -> Iterator[str]:
    page = ROOT / f"docs/rules/{name}.md"
    text = page.read_text("utf-8") if page.is_file() else ""
    stated = re.search(r"^## Fix\n\n(\w*)", text, re.MULTILINE)
    if (stated and stated[1]) != FIXES.get(name):
        yield f"the Fix section of {name}'s page does not agree with Fixes.def"
    pairs = [ROOT / "runtime-tests" / name, *ROOT.glob(f"runtime-tests/{name}.*")]
    if name in FIXES and not any(
        json.loads(statement.read_bytes()).get("fix")
        for pair in pairs
        for statement in pair.glob("proof.json")
    ):
        yield f"no pair in runtime-tests proves the fix of {name}"


def problems(rules: list[Rule]) -> Iterator[str]:
    for rule in rules:
        for part in rule.parts():
            if not part.is_file():
                yield f"{rule.name} lacks {part.relative_to(ROOT)}"
            elif "lit-tests" in part.relative_to(ROOT).parts:
                test = part.read_text("utf-8")
                if f"%check-rule {rule.name} " not in test or "// finds" not in test:
                    yield f"{part.relative_to(ROOT)} expects no finding of its rule"
                for marker in ("says", "remedy"):
                    if not re.search(rf"^\s*// {marker}: \S", test, re.MULTILINE):
                        yield f"{part.relative_to(ROOT)} has no '// {marker}:' line"
        yield from fix_problems(rule.name)
    names = {rule.name for rule in rules}
    for name in sorted(FIXES.keys() - names):
        yield f"Fixes.def names {name}, which is no rule"
    for path in [*ROOT.glob("docs/rules/cuda-*"), *ROOT.glob("runtime-tests/cuda-*")]:
        if path.stem not in names:
            yield f"{path.relative_to(ROOT)} belongs to no rule"
    if not INDEX.is_file() or INDEX.read_text("utf-8") != index(rules):
        yield "the index is stale; run scripts/rule_table.py --write-index"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write-index", action="store_true")
    rules = list(read_rules(ROOT / "checks/Rules.def"))
    if parser.parse_args().write_index:
        INDEX.write_text(index(rules), "utf-8")
        return 0
    found = list(problems(rules))
    print(*found, f"{len(rules)} rules, {len(found)} problems", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
