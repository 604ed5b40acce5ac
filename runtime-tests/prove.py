#!/usr/bin/env python3
"""Proves cuda-lint's rules on a GPU. See docs/gpu-proofs.md."""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.evidence import FAILED, NOT_RUN, evidence_problem, keep, load_evidence
from harness.judge import extension_command, judge, probe
from harness.lint import lint_problems
from harness.page import page_path, page_problem, updated_page
from harness.pair import Pair, ProofError, load_pairs

ROOT = Path(__file__).resolve().parent
SKIPPED = 77


def skip(reason: str) -> int:
    print(f"skipped: {reason}")
    return SKIPPED


def report(problems: list[str]) -> int:
    for problem in problems:
        print(problem)
    return 1 if problems else 0


def outcome_path(folder: Path, pair: Pair) -> Path:
    return folder / f"{pair.name}.json"


def build_extensions(pairs: list[Pair], folder: Path) -> int:
    commands = [
        extension_command(pair, variant, folder)
        for pair in pairs
        if pair.torch
        for variant in pair.variants
    ]
    if commands and not importlib.util.find_spec("torch"):
        print("the pairs that need PyTorch are left out")
        return 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return int(any(list(pool.map(subprocess.call, commands))))


def build(pairs: list[Pair], options: argparse.Namespace) -> int:
    """compile the programs with nvcc"""
    nvcc = shutil.which(os.environ.get("CUDACXX", "nvcc"))
    if not nvcc:
        return skip("no nvcc on the PATH or in CUDACXX")
    configure = ["cmake", "-S", ROOT, "-B", options.build, "-G", "Ninja"]
    if subprocess.call([*configure, f"-DCMAKE_CUDA_COMPILER={nvcc}"]):
        raise ProofError("CMake could not configure the proofs")
    targets = ["probe", *(pair.name for pair in pairs)]
    status = subprocess.call(["ninja", "-C", options.build, "-k0", "--quiet", *targets])
    return build_extensions(pairs, options.build) or status


def run(pairs: list[Pair], options: argparse.Namespace) -> int:
    """run programs that are already built, as each CTest test does"""
    machine = probe(options.build)
    if not machine:
        return skip("no GPU")
    outcomes = set()
    for pair in pairs:
        evidence = judge(pair, options.build, machine)
        evidence.save(outcome_path(options.build, pair))
        print(f"{pair.name}: {evidence.outcome} {evidence.observed}")
        outcomes.add(evidence.outcome)
    if FAILED in outcomes:
        return 1
    return skip("the GPU does not suit") if NOT_RUN in outcomes else 0


def record(pairs: list[Pair], options: argparse.Namespace) -> int:
    """build, run, and write each pair's evidence.json"""
    # What an earlier run left must not speak for a source that fails to compile.
    for pair in pairs:
        for leftover in options.build.glob(f"{pair.name}.*"):
            leftover.unlink()
    os.environ.setdefault("CUDAARCHS", "native" if shutil.which("nvidia-smi") else "")
    if build(pairs, options) == SKIPPED:
        return SKIPPED
    if not probe(options.build):
        return skip("no GPU")
    names = "|".join(pair.name for pair in pairs)
    ctest = ["ctest", "-j4", "--output-on-failure", "-R", f"^({names})$"]
    status = subprocess.call(ctest, cwd=options.build)
    for pair in pairs:
        if evidence := load_evidence(outcome_path(options.build, pair)):
            keep(pair, evidence)
    return 1 if status else 0


def pages(pairs: list[Pair], options: argparse.Namespace) -> int:
    """write the evidence into the Proof section of each rule's page"""
    for pair in pairs:
        page_path(pair).write_text(updated_page(pair), "utf-8")
    return 0


def verify(pairs: list[Pair], options: argparse.Namespace) -> int:
    """fail if evidence or a page is missing or stale"""
    return report(
        [
            f"{pair.name}: {problem}"
            for pair in pairs
            if (problem := evidence_problem(pair) or page_problem(pair))
        ]
    )


def lint(pairs: list[Pair], options: argparse.Namespace) -> int:
    """fail unless cuda-lint flags each faulty program and no repaired one"""
    program = [str(options.program.resolve())]
    if options.python.is_dir():
        program.append(f"--python={options.python.resolve()}")
    elif any(pair.torch for pair in pairs):
        print("the pairs that need PyTorch's headers are left out")
        pairs = [pair for pair in pairs if not pair.torch]
    return report(lint_problems(program, ROOT, pairs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, dest="command")
    default = ROOT.parent / "build"
    for action in (record, pages, verify, lint, build, run):
        command = commands.add_parser(action.__name__, help=action.__doc__)
        command.set_defaults(action=action)
        command.add_argument("rules", nargs="*", help="default: every rule")
        if action is lint:
            program = default / "bin" / "cuda-lint"
            command.add_argument("--program", type=Path, default=program)
            torch = os.environ.get("CUDA_LINT_TORCH_PREFIX", default / "deps" / "torch")
            command.add_argument("--python", type=Path, default=Path(torch))
        if action in (record, build, run):
            folder = default / ("gpu" if action is record else "proofs")
            command.add_argument("--build", type=Path, default=folder)
    options = parser.parse_args()
    try:
        return int(options.action(load_pairs(ROOT, options.rules), options))
    except (OSError, ProofError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
