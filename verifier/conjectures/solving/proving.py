"""Evidence for the checker, found anew by one solver for each number of points.

So a certificate rests on neither the sweep nor the cubes, and the checker needs no rule for them.
"""

from __future__ import annotations

from dataclasses import replace

from verifier.checker.evidence.searches import ExampleClass, Exclusion, Exclusions, ThresholdLemma
from verifier.checker.profile import THEOREMS
from verifier.checker.unknowns.arithmetic import NoValue, TooClose, interval_of, names_in, read_claim
from verifier.checker.unknowns.formula import ClaimFormula
from verifier.checker.unknowns.searches import can_work_out, keeps_flips
from verifier.conjectures.claims import Outcome
from verifier.conjectures.judges import Rows, TextJudge
from verifier.conjectures.solving.problem import Problem
from verifier.conjectures.solving.proposals import Proposer, as_formula, is_contradictory
from verifier.formats.proofs import with_cited_clauses
from verifier.model.errors import Fault, TooLarge
from verifier.solvers.sat import Cadical

_MOST_POINTS_TO_WORK_OUT = 8


def exclusions_for(claim: str, most_points: int, *, inequalities: bool) -> Exclusions | None:
    """A proof that the claim is false on no class. None if its formula says too little, or is too large."""
    problem = Problem.of(claim, "full" if keeps_flips(claim) else "permutations", inequalities=inequalities)
    problem = replace(problem, theorems=tuple(each for each in problem.theorems if each in THEOREMS))
    for theorem in problem.theorems:  # where they prove the claim alone, trust no more of them than that takes
        fewer = replace(problem, theorems=tuple(each for each in problem.theorems if each != theorem))
        if is_contradictory(fewer.on_numbers(most_points)):
            problem = fewer
    by_points = []
    for points in range(1, most_points + 1):
        try:
            exclusion = _refuted(problem.on_numbers(points)) or _excluded(problem, points)
        except TooLarge:
            return None
        if exclusion is None:
            return None
        by_points.append(exclusion)
    return Exclusions(problem.theorems, problem.helpers, tuple(by_points))


def _excluded(problem: Problem, points: int) -> Exclusion | None:
    if exclusion := _refuted(formula := problem.on_any_class(points)):
        return exclusion
    learning = Proposer(formula, None)
    while (outcome := learning.search(10**6)) is None:
        pass
    if outcome and TextJudge(problem.claim).by_searches_alone(learning.found).outcome == Outcome.REFUTED:
        raise Fault(f"the search missed rows:{','.join(learning.found)}")
    lemmas = (
        ThresholdLemma(name, k, hint if isinstance(hint, int) else tuple(hint)) for name, k, hint in learning.lemmas
    )
    return None if outcome else _refuted(formula, tuple(lemmas))


def _refuted(formula: ClaimFormula, lemmas: tuple[ThresholdLemma, ...] = ()) -> Exclusion | None:
    solver = Cadical(as_formula(formula), proving=True)
    if solver.solve(()) is not None:
        return None
    return Exclusion(bool(formula.unknown.points), lemmas, *with_cited_clauses(formula.circuit.clauses, solver.proof()))


def example_for(rows: Rows, *texts: str) -> ExampleClass | None:
    """The class as evidence, if the checker can work out these conditions and expressions on it."""
    for text in texts:
        tree = read_claim(text)
        if len(rows[0]) > _MOST_POINTS_TO_WORK_OUT or not all(map(can_work_out, names_in(tree))):
            return None
        values = TextJudge(f"({text}) == 0").values_of(rows)
        try:
            low, high = interval_of(tree, {name: int(float(span.low)) for name, span in values.items() if span})
        except (NoValue, TooClose):
            return None
        if low != high:
            return None
    return ExampleClass(rows)
