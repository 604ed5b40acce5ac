"""Runs cuda-lint and reads what it prints."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_PROGRAM = Path(__file__).resolve().parents[1] / "build/bin/cuda-lint"
DIAGNOSTIC = re.compile(
    r"^(\S.*?):(\d+):\d+: (warning|error|note): (.*)$", re.MULTILINE
)
RULE = re.compile(r"(.*) \[(cuda-[\w-]+)\]")


class LintError(Exception):
    """The linter did not run to its end."""


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    rule: str
    message: str
    notes: list[tuple[str, int]] = field(default_factory=list, compare=False)


@dataclass
class Run:
    findings: list[Finding]
    complete: bool


def read_findings(output: str, root: Path) -> list[Finding]:
    """Paths under root come back relative to it."""
    findings: list[Finding] = []
    notes: list[tuple[str, int]] = []
    for name, line, level, text in DIAGNOSTIC.findall(output):
        path = (root / name).resolve()
        file = str(path.relative_to(root) if path.is_relative_to(root) else path)
        if level == "note":
            notes.append((file, int(line)))
            continue
        notes = []
        if tagged := RULE.fullmatch(text):
            findings.append(Finding(file, int(line), tagged[2], tagged[1], notes))
    return findings


def lint(program: Path, root: Path, arguments: Sequence[str]) -> Run:
    done = subprocess.run(
        [program.resolve(), *arguments],
        cwd=root,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode not in (0, 1, 2):
        raise LintError(f"{root}: exit status {done.returncode}\n{done.stderr}")
    return Run(read_findings(done.stdout, root.resolve()), done.returncode != 2)
