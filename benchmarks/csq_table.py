"""The table in docs/results.md: CSQ dimension over all distributions, and the least d·|S|.

python benchmarks/csq_table.py [EFFORT]
"""

import sys

import verifier


def cell(answer):
    """The answer's value, or its two bounds."""
    return str(answer.value) if answer.status == "exact" else f"{answer.lower} to {answer.upper}"


def main(effort="1"):
    """Print the table, with this effort for each search."""
    print("| Class | Concepts | Real W | Boolean W | d·\\|S\\| |\n|---|---|---|---|---|")
    for n in (2, 3, 4):
        for family in ("conjunction", "parity", "decision-list", "threshold"):
            text = f"{family}:n={n}"
            answers = (
                verifier.count(text),
                verifier.csq_dim(text, effort=int(effort)),
                verifier.csq_dim(text, boolean=True, effort=int(effort)),
                verifier.tradeoff(text, effort=int(effort)),
            )
            print(f"| `{text}` | {' | '.join(map(cell, answers))} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
