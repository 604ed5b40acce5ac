#!/usr/bin/env python3
"""Tells how much of the inline PTX in some checkouts is parsed, and how much is modelled.

Each asm statement is taken out of its file, so those count too that no build instantiates.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from findings import DEFAULT_PROGRAM

LITERAL = r'"(?:[^"\\\n]|\\.)*"'
COMMENT = re.compile(rf"({LITERAL})|//[^\n]*|/\*.*?\*/", re.DOTALL)
ASSEMBLY = re.compile(
    rf"\b(?:asm|__asm__)\s*(?:volatile|__volatile__)?\s*\(((?:[\s\\]*{LITERAL})+)[\s\\]*([:)]?)"
)
TABLE = Path(__file__).resolve().parent.parent / "checks/models/tables/Ptx.def"


def effects() -> dict[str, str]:
    rows = re.findall(r"^PTX\((\w+),([^)]*)\)", TABLE.read_text(), re.MULTILINE)
    return {n: effect for effect, names in rows for n in re.findall(r"[\w.]+", names)}


def effect_of(name: str, table: dict[str, str]) -> str:
    name = name.split(":")[0]
    while name and name not in table:
        name = name.rpartition(".")[0]
    return table.get(name, "Unknown")


def statements(checkout: Path) -> Iterator[str | None]:
    """Gives None for a statement whose text a macro or an #if puts together."""
    for file in sorted(checkout.rglob("*")):
        if (
            file.suffix in (".cu", ".cuh", ".h", ".hpp", ".inl", ".impl")
            and file.is_file()
        ):
            code = COMMENT.sub(lambda m: m[1] or " ", file.read_text("latin-1"))
            for found in ASSEMBLY.finditer(code):
                yield " ".join(re.findall(LITERAL, found[1])) if found[2] else None


def with_operands(text: str) -> str:
    count = 1 + max(map(int, re.findall(r"%(\d+)", text)), default=0)
    return f"asm({text} :: " + ", ".join(['"r"(0)'] * count) + ");\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    args = parser.parse_args()
    table = effects()
    for checkout in args.checkouts:
        found = list(statements(checkout))
        whole = [text for text in found if text]
        with tempfile.NamedTemporaryFile("w", suffix=".cu") as file:
            file.write(
                f"__global__ void k() {{\n{''.join(map(with_operands, whole))}}}\n"
            )
            file.flush()
            command = [str(args.program), "--dump-ir", "--no-cache", file.name]
            dump = subprocess.run(
                command, capture_output=True, text=True, check=False
            ).stdout
        parsed = re.findall(r"\] ptx \[([^\]]*)\]", dump)
        names = [name for each in parsed for name in each.split(", ") if name]
        unknown = Counter(
            n.split(".")[0] for n in names if effect_of(n, table) == "Unknown"
        )
        print(
            f"{checkout.name}: {len(parsed)} of {len(whole)} asm statements parsed,"
            f" {len(found) - len(whole)} left out; {len(names) - unknown.total()} of"
            f" {len(names)} instructions in the table; unknown: {dict(unknown)}"
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
