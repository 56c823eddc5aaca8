"""Checking that clauses have no solution, from a proof with hints: LRAT without RAT steps or deletions."""

from __future__ import annotations

from collections.abc import Sequence

from verifier.checker.audit import Audit
from verifier.checker.errors import Rejected, require
from verifier.checker.limits import ticking


def check_refutation(
    name: str, formula: Sequence[Sequence[int]], cited: Sequence[str] | None, proof: Sequence[str], audit: Audit
) -> None:
    """Raises `Rejected`, naming a line and `name`, unless the proof refutes the formula.

    It starts from the `cited` clauses of the formula, or else from them all. They are numbered from 1, and each line,
    "literals 0 hints", adds the next.
    """
    clauses = formula
    if cited is not None:
        try:
            clauses = [list(map(int, line.split())) for line in ticking(cited)]
        except ValueError:
            raise Rejected(f"a clause cited for {name} is malformed") from None
        strays = set(map(frozenset, clauses)).difference(map(frozenset, formula))
        require(not strays, f"a clause cited for {name} is not in its formula")
    known = {str(number): frozenset(clause) for number, clause in enumerate(clauses, 1)}
    lemma: frozenset[int] | None = None
    for number, line in enumerate(ticking(proof), 1):
        try:
            words = line.split()
            split = words.index("0")
            lemma = frozenset(map(int, words[:split]))
            hints = list(map(known.__getitem__, words[split + 1 :]))
        except (ValueError, KeyError):
            raise Rejected(f"line {number} of the proof for {name} is malformed or cites no earlier clause") from None
        require(follows_from(lemma, hints), f"line {number} of the proof for {name} does not follow from its hints")
        known[str(len(known) + 1)] = lemma
    require(lemma == frozenset(), f"the proof for {name} does not end in the empty clause")
    audit.refutations.append((name, clauses, proof))


def follows_from(lemma: frozenset[int], hints: list[frozenset[int]]) -> bool:
    """With the lemma false, each hint has one literal left, which becomes true, until one has none left."""
    false = set(lemma)
    for hint in hints:
        left = hint - false
        if len(left) != 1:
            return not left
        (unit,) = left
        false.add(-unit)
    return False
