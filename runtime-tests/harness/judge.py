"""Runs a pair's programs and compares what they do with its statement."""

import contextlib
import importlib.metadata
import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from .evidence import FAILED, NOT_RUN, PROVED, Evidence, Machine
from .pair import Pair

# Exit statuses of Proof.h, and the one that compute-sanitizer is told to use.
EXIT_STATUS = {"error": 10, "wrong": 11}
SANITIZER_STATUS = 12

TIME_LIMIT = 60
HANG_LIMIT = 10


@dataclass
class Ending:
    """How a process ended; `status` is None if it ran out of time."""

    status: int | None
    output: str

    def describe(self) -> str:
        if self.status is None:
            return "still running at the time limit"
        if self.status < 0:
            return f"killed by {signal.Signals(-self.status).name}"
        if self.status in EXIT_STATUS.values():
            return self.output.strip().rpartition("\n")[2]
        return f"exit status {self.status}" if self.status else "passed"


def execute(command: list[str], limit: float, environment: dict[str, str]) -> Ending:
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        env=os.environ | environment,
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate(timeout=limit)[0]
            return Ending(process.returncode, output)
        except subprocess.TimeoutExpired:
            # The whole group, because compute-sanitizer starts a child.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            return Ending(None, process.communicate()[0])


def stated_failure(fails: dict[str, str], ending: Ending) -> str | None:
    """Describes the ending if it is the failure that was stated."""
    [(kind, text)] = fails.items()
    description = ending.describe()
    if kind == "hang":
        return description if ending.status is None else None
    if kind == "signal":
        return description if description == f"killed by {text}" else None
    if kind == "report":
        lines = [line for line in ending.output.splitlines() if text in line]
        return lines[0].strip("= ") if lines and ending.status else None
    # The space keeps "Sum is 1" from matching "Sum is 10".
    matches = f"{description.replace(',', '')} ".startswith(f"{text.replace(',', '')} ")
    return description if matches and ending.status == EXIT_STATUS[kind] else None


def extension_command(pair: Pair, variant: str, build: Path) -> list[str]:
    script = Path(__file__).with_name("extension.py")
    folder = build / "extensions" / f"{pair.name}.{variant}"
    return [sys.executable, str(script), str(pair.source(variant)), str(folder)]


def run_program(pair: Pair, variant: str, build: Path) -> Ending:
    command = [str(build / f"{pair.name}.{variant}")]
    if pair.torch:
        command = [*extension_command(pair, variant, build), "--run"]
    if pair.sanitizer:
        tool = ["compute-sanitizer", f"--error-exitcode={SANITIZER_STATUS}"]
        command = tool + pair.sanitizer + command
    # Loading a kernel at its first launch can wait for the device and so hide a
    # race. Libraries hold too many kernels to load them all.
    is_large = pair.libraries or pair.torch
    environment = {"CUDA_MODULE_LOADING": "LAZY" if is_large else "EAGER"}
    hangs = variant == "faulty" and "hang" in pair.fails
    try:
        return execute(command, HANG_LIMIT if hangs else TIME_LIMIT, environment)
    except OSError as error:
        return Ending(127, str(error))


def probe(build: Path) -> Machine | None:
    fields = json.loads(subprocess.check_output([build / "probe"]))
    if not fields:
        return None
    query = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
    driver = subprocess.check_output(query, text=True).split()[0]
    return Machine(**fields, driver=driver)


def judge(pair: Pair, build: Path, machine: Machine) -> Evidence:
    if pair.torch:
        machine = replace(machine, torch=importlib.metadata.version("torch"))
    suitable = all(map(machine.meets, pair.needs))
    evidence = Evidence(PROVED if suitable else NOT_RUN, {}, machine, pair.digest())
    for variant in pair.variants:
        if not suitable and variant != "premise":
            continue
        ending = run_program(pair, variant, build)
        if variant == "faulty":
            as_stated = stated_failure(pair.fails, ending)
        else:
            as_stated = ending.describe() if ending.status == 0 else None
        evidence.observed[variant] = as_stated or ending.describe()
        if not as_stated:
            evidence.outcome = FAILED
            print(f"{variant}.cu did not end as stated:\n{ending.output[:2000]}")
    return evidence
