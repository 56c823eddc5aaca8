"""A refutation as a certificate holds it, and in the formats of outside checkers: DIMACS, LRAT and DRAT."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from verifier.formats.writing import writing
from verifier.model.run import ticking


def with_cited_clauses(
    formula: Sequence[Sequence[int]], proof: Sequence[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The clauses of the formula that the proof uses, and the proof with its hints renumbered to start from those.

    It then holds for any formula that has these clauses, whatever their order and whatever else is there.
    """
    steps = [f" {line} ".partition(" 0 ")[::2] for line in proof]
    hinted: set[str] = set()
    for _, hints in ticking(steps):
        hinted.update(hints.split())
    used = sorted(number for number in map(int, hinted) if number <= len(formula))
    derived = range(len(formula) + 1, len(formula) + len(proof) + 1)
    renumbered = {str(old): str(new) for new, old in enumerate([*used, *derived], 1)}.__getitem__
    lines = (" ".join([lemma, "0", *map(renumbered, hints.split())]).lstrip() for lemma, hints in ticking(steps))
    return tuple(" ".join(map(str, formula[number - 1])) for number in used), tuple(lines)


def write_refutation(stem: Path, clauses: Sequence[Sequence[int]], proof: Sequence[str]) -> list[Path]:
    """The files written: `stem` with each of the three suffixes."""
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    steps = [line.split() for line in proof]
    contents = {
        ".cnf": [f"p cnf {variables} {len(clauses)}", *(" ".join(map(str, [*clause, 0])) for clause in clauses)],
        ".lrat": (" ".join([str(number), *words, "0"]) for number, words in enumerate(steps, len(clauses) + 1)),
        ".drat": (" ".join(words[: words.index("0") + 1]) for words in steps),
    }
    for suffix, lines in contents.items():
        with writing(stem.with_suffix(suffix)) as stream:
            stream.writelines(line + "\n" for line in lines)
    return [stem.with_suffix(suffix) for suffix in contents]
