"""The Proof section, which ends each rule's page."""

import textwrap
from pathlib import Path

from .evidence import FAILED, NOT_RUN, Evidence, current_evidence
from .pair import NEEDS, Pair, ProofError, load_pairs

HEADING = "\n## Proof\n"
FURTHER = {
    ".inputs": "a size that is read at run time",
    ".tensor": "a tensor",
    ".fix": "a form of the fault that has a fix",
}


def page_path(pair: Pair) -> Path:
    return pair.folder.parents[1] / "docs" / "rules" / f"{pair.rule}.md"


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def results(pair: Pair, evidence: Evidence) -> str:
    rows = ["| Program | Result |", "| --- | --- |"]
    for variant in pair.variants:
        seen = evidence.observed.get(variant, "not run")
        if seen not in ("passed", "not run"):
            seen = "`" + seen.replace("|", r"\|") + "`"
        link = f"../../runtime-tests/{pair.name}/{variant}.cu"
        rows.append(f"| [{variant}.cu]({link}) | {seen} |")
    return "\n".join(rows)


def proof_section(pair: Pair) -> str:
    evidence = current_evidence(pair)
    if not evidence:
        return "Not run on a GPU."
    machine = evidence.machine
    where = f"{machine.gpu}, driver {machine.driver}, CUDA {machine.toolkit}"
    if pair.torch:
        where += f", PyTorch {machine.torch}"
    if evidence.outcome == NOT_RUN:
        unmet = [NEEDS[need] for need in pair.needs if not machine.meets(need)]
        text = f"**The pair has not been run:** it needs {' and '.join(unmet)}."
        text += f" The machine had {machine.gpus} x {where}."
    elif evidence.outcome == FAILED:
        text = f"**Not proved:** the programs did not end as stated on {where}."
    else:
        text = f"Run on {where}."
    if pair.name != pair.rule:
        text = f"With {FURTHER[pair.folder.suffix]}: {text[0].lower()}{text[1:]}"
    if pair.edge:
        text += " The finding needs `--edge-inputs`."
    if pair.sanitizer:
        text += f" Both ran under `compute-sanitizer {' '.join(pair.sanitizer)}`."
    if pair.fix:
        text += " The repaired program is what the fix makes of the faulty one."
    if pair.premise:
        text += f" `premise.cu` checks on one GPU that {pair.premise}."
    return f"{paragraph(text)}\n\n{results(pair, evidence)}"


def updated_page(pair: Pair) -> str:
    path = page_path(pair)
    if not path.is_file():
        raise ProofError(f"{path}: the rule has no page")
    above = path.read_text("utf-8").partition(HEADING)[0]
    root = pair.folder.parent
    further = sorted(folder.name for folder in root.glob(f"{pair.rule}.*"))
    proofs = "\n\n".join(map(proof_section, load_pairs(root, [pair.rule, *further])))
    return f"{above.rstrip()}\n{HEADING}\n{proofs}\n"


def page_problem(pair: Pair) -> str | None:
    if updated_page(pair) != page_path(pair).read_text("utf-8"):
        return "its page does not match its evidence: run 'prove.py pages'"
    return None
