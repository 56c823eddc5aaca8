"""A formula as SMT-LIB text."""

from __future__ import annotations

from verifier.encodings.arithmetic import Vote, WeightVector
from verifier.encodings.formula import Formula


def _literal(literal: int) -> str:
    return f"b{literal}" if literal > 0 else f"(not b{-literal})"


def weight_names(vector: WeightVector) -> list[str]:
    """What the text calls each weight."""
    return [f"w{vector.index}_{position}" for position in range(vector.length)]


def _declaration(vector: WeightVector) -> str:
    weights = weight_names(vector)
    if vector.total is None:
        return "".join(f"(declare-const {weight} Real)" for weight in weights)
    text = "".join(
        f"(declare-const {w} Int)(declare-const a{w} Int)(assert (>= a{w} {w}))(assert (>= a{w} (- {w})))"
        for w in weights
    )
    half = f"half{vector.index}"
    text += f"(declare-const {half} Int)(assert (= (+ 0 {' '.join(weights)}) (+ 1 (* 2 {half}))))"
    return text + f"(assert (<= (+ 0 {' '.join('a' + w for w in weights)}) {vector.total}))"


def _vote(vote: Vote) -> str:
    terms = " ".join(
        {1: weight, -1: f"(- {weight})"}.get(voter, f"(ite {_literal(voter)} {weight} (- {weight}))")
        for weight, voter in zip(weight_names(vote.weights), vote.voters, strict=True)
    )
    # Real weights scale and an odd sum is never 0, so asking for a gap of 1 loses no function.
    return f"(assert (ite {_literal(vote.outcome)} (>= (+ 0 {terms}) 1) (<= (+ 0 {terms}) (- 1))))"


def commands(formula: Formula, variables: int = 0, vectors: int = 0, votes: int = 0, clauses: int = 0) -> str:
    """The declarations and assertions of the formula, without the first so many of each of its parts."""
    text = [f"(declare-const b{variable + 1} Bool)" for variable in range(variables, formula.variables)]
    text += map(_declaration, formula.arithmetic.vectors[vectors:])
    text += map(_vote, formula.arithmetic.votes[votes:])
    text += (f"(assert (or false {' '.join(map(_literal, clause))}))" for clause in formula.clauses[clauses:])
    return "\n".join(text)
