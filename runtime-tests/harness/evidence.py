"""The record of a run, kept beside the programs that ran."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from .pair import Pair, ProofError

PROVED = "proved"
FAILED = "failed"
NOT_RUN = "not run"


@dataclass
class Machine:
    gpu: str
    gpus: int
    pageable_access: bool
    toolkit: str
    driver: str
    torch: str = ""

    def meets(self, need: str) -> bool:
        return {
            "two-gpus": self.gpus >= 2,
            "no-pageable-access": not self.pageable_access,
        }[need]


@dataclass
class Evidence:
    outcome: str
    observed: dict[str, str]
    machine: Machine
    sources_sha256: str

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2) + "\n", "utf-8")


def evidence_path(pair: Pair) -> Path:
    return pair.folder / "evidence.json"


def load_evidence(path: Path) -> Evidence | None:
    if not path.exists():
        return None
    try:
        fields = json.loads(path.read_bytes())
        return Evidence(**fields | {"machine": Machine(**fields["machine"])})
    except (KeyError, TypeError, ValueError) as error:
        raise ProofError(f"{path}: damaged ({error}); delete it and record") from error


def current_evidence(pair: Pair) -> Evidence | None:
    """The recorded evidence, unless the sources have changed since."""
    evidence = load_evidence(evidence_path(pair))
    return evidence if evidence and evidence.sources_sha256 == pair.digest() else None


def keep(pair: Pair, evidence: Evidence) -> None:
    """Records a run. A machine that cannot run the pair erases no proof."""
    if evidence.outcome != NOT_RUN or not current_evidence(pair):
        evidence.save(evidence_path(pair))


def evidence_problem(pair: Pair) -> str | None:
    evidence = current_evidence(pair)
    if not evidence:
        return "no evidence for these sources: run 'prove.py record' on a GPU"
    if evidence.outcome == FAILED:
        return f"the recorded run failed: {evidence.observed}"
    if evidence.outcome == NOT_RUN and not pair.premise:
        return "nothing of it has been run: record it on a suitable GPU"
    return None
