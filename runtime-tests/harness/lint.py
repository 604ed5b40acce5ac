"""Checks that cuda-lint agrees with the GPU about the very same programs."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from .pair import Pair, ProofError

FINDING = re.compile(
    r"^(.+?):\d+:\d+: (?:warning|error): .* \[(cuda-[\w-]+)\]$", re.MULTILINE
)


def run_linter(
    command: list[str], folder: Path, files: list[tuple[Pair, str]]
) -> list[re.Match[str]]:
    """Lints the copies under `folder` of the given programs, in one batch."""
    database = []
    for pair, variant in files:
        file = str(folder / pair.name / f"{variant}.cu")
        arguments = ["nvcc", "-std=c++17", *pair.flags, "-c", file]
        database.append(
            {"directory": str(folder), "file": file, "arguments": arguments}
        )
    (folder / "compile_commands.json").write_text(json.dumps(database))
    result = subprocess.run(
        [*command, "-p", str(folder)],
        capture_output=True,
        text=True,
        cwd=folder,
        check=False,
    )
    if result.returncode not in (0, 1):
        raise ProofError(f"cuda-lint failed:\n{result.stdout}{result.stderr}")
    return list(FINDING.finditer(result.stdout))


def finding_problems(command: list[str], folder: Path, pairs: list[Pair]) -> list[str]:
    files = [(pair, variant) for pair in pairs for variant in ("faulty", "repaired")]
    problems = []
    fired = set()
    for finding in run_linter([*command, "--checks=cuda-*"], folder, files):
        file = Path(finding[1])
        if file.name == "faulty.cu":
            fired.add((file.parent.name, finding[2]))
        else:
            problems.append(f"false alarm: {finding[0].removeprefix(f'{folder}/')}")
    return problems + [
        f"{pair.name}: silent on faulty.cu"
        for pair in pairs
        if (pair.name, pair.rule) not in fired
    ]


def fix_problems(program: list[str], folder: Path, pairs: list[Pair]) -> list[str]:
    problems = []
    for pair in pairs:
        command = [*program, f"--checks=-*,{pair.rule}", "--fix", "--unsafe-fixes"]
        run_linter(command, folder, [(pair, "faulty")])
        fixed = (folder / pair.name / "faulty.cu").read_text("utf-8")
        repaired = pair.source("repaired").read_text("utf-8")
        # Only white space may differ, since a fix-it does not wrap lines.
        if "".join(fixed.split()) != "".join(repaired.split()):
            problems.append(f"{pair.name}: --fix does not yield repaired.cu:\n{fixed}")
    return problems


def lint_problems(program: list[str], root: Path, pairs: list[Pair]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / root.name
        # The harness wraps no operator, though it names PyTorch.
        shutil.copytree(root, folder, ignore=shutil.ignore_patterns("*.py"))
        problems = []
        for edge, options in ((False, []), (True, ["--edge-inputs"])):
            if some := [pair for pair in pairs if pair.edge == edge]:
                problems += finding_problems([*program, *options], folder, some)
        fixable = [pair for pair in pairs if pair.fix]
        return problems + fix_problems(program, folder, fixable)
