"""The tables of the standard families in docs/results.md, a minute for each.

python benchmarks/results.py [CLASS ...]
"""

import sys
import tempfile
from pathlib import Path

from csq_table import cell

import verifier

FAMILIES = (
    "conjunction:n=1..8",
    "parity:n=1..7",
    "symmetric:n=1..7",
    "junta:n=2..7,variables=2",
    "dnf:n=2..5,terms=2",
    "decision-list:n=1..5",
    "threshold:n=1..5",
    "boxes:side=2..7",
)
COLUMNS = ("eq", "eq_mq", "littlestone", "fingerprint", "learner", "rtd", "compression")


def rows(family):
    """A line for each class of the range. A star marks a cell of which the certificate proves less."""
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder) / "table.json"
        table = verifier.table(family, only=COLUMNS, time_limit=60, certificate=certificate)
        proved = verifier.recheck(certificate).values
    for row in table.rows:
        cells = []
        for name in COLUMNS:
            answer = row["parameters"][name]
            is_proved = proved.get(f"{name} of {row['class']}") == {"lower": answer.lower, "upper": answer.upper}
            cells.append(cell(answer) + ("" if is_proved else " *"))
        yield f"| `{row['class']}` | {' | '.join(cells)} |"


def main(*families):
    """Print one table of these ranges of classes, or of the standard ones."""
    print("| Class |", *(f"`{name}` |" for name in COLUMNS))
    print("|---" * (len(COLUMNS) + 1) + "|")
    for family in families or FAMILIES:
        print(*rows(family), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
