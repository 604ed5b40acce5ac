"""Runs cuda-lint once on a tree of generated programs."""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Finding:
    rule: str
    file: Path
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message} [{self.rule}]"


def command_line(description: str | None, count: int) -> tuple[Path, range]:
    """Returns the folder to write to, and the programs' seeds."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="a new folder for the programs")
    parser.add_argument("--seed", type=int, default=1, help="the first program's seed")
    parser.add_argument("--count", type=int, default=count, help="how many programs")
    options = parser.parse_args()
    return options.folder.resolve(), range(options.seed, options.seed + options.count)


def write(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_text(content)


def analyse(tree: Path) -> list[Finding]:
    command = ["cuda-lint", "-j1", "--format=json", "."]
    done = subprocess.run(
        command, cwd=tree, capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1):
        sys.exit(f"{done.stderr}cuda-lint ended with status {done.returncode}")
    report = json.loads(done.stdout)
    if report["skipped"]:
        sys.exit(f"cuda-lint skipped files: {report['skipped']}")
    return [
        Finding(each["rule"], tree / each["file"], each["line"], each["message"])
        for each in report["findings"]
    ]
