"""A rule's folder: its programs, and the statement of what they prove."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

FAILURES = {"error", "wrong", "signal", "report", "hang"}
NEEDS = {
    "two-gpus": "two GPUs",
    "no-pageable-access": "a GPU that cannot reach pageable host memory",
}


class ProofError(Exception):
    """A mistake in a pair or a command, with a message for the user."""


@dataclass
class Pair:
    """The fields after `folder` are the keys of proof.json."""

    folder: Path
    fails: dict[str, str]
    sanitizer: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    fix: bool = False
    edge: bool = False
    torch: bool = False
    premise: str = ""

    def __post_init__(self) -> None:
        if len(self.fails) != 1 or not set(self.fails) <= FAILURES:
            raise ValueError(f"'fails' takes one of {', '.join(sorted(FAILURES))}")
        if not all(self.fails.values()):
            raise ValueError("'fails' must say what the failure is")
        if ("report" in self.fails) != bool(self.sanitizer):
            raise ValueError("'report' and 'sanitizer' go together")
        if not set(self.needs) <= set(NEEDS):
            raise ValueError(f"'needs' takes {', '.join(NEEDS)}")
        for variant in self.variants:
            if not self.source(variant).is_file():
                raise ValueError(f"{variant}.cu is missing")

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def rule(self) -> str:
        """A further pair of a rule has a suffix, as in cuda-data-race.inputs."""
        return self.folder.stem

    @property
    def variants(self) -> list[str]:
        return ["faulty", "repaired"] + (["premise"] if self.premise else [])

    def source(self, variant: str) -> Path:
        return self.folder / f"{variant}.cu"

    def digest(self) -> str:
        """Hashes the statement, the programs and the headers they include."""
        files = [self.folder / "proof.json", *map(self.source, self.variants)]
        if self.torch:
            files.append(self.folder / "test_operator.py")
        texts = [file.read_text("utf-8") for file in files]
        headers = sorted(set(re.findall(r'#include "(.+)"', "".join(texts))))
        texts += [(self.folder / name).read_text("utf-8") for name in headers]
        return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def load_pairs(root: Path, rules: list[str]) -> list[Pair]:
    """Loads the named rules' pairs, or all of them if none is named."""
    pairs = []
    for folder in [root / rule for rule in rules] or sorted(root.glob("cuda-*")):
        statement = folder / "proof.json"
        try:
            pairs.append(Pair(folder, **json.loads(statement.read_bytes())))
        except (OSError, TypeError, ValueError) as error:
            raise ProofError(f"{statement}: {error}") from error
    return pairs
