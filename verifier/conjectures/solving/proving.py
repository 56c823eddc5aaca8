"""Evidence for the checker, found anew by one solver for each number of points.

So a certificate rests on neither the sweep nor the cubes, and the checker needs no rule for them.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from verifier.checker.evidence.searches import ExampleClass, Exclusion, Exclusions, SearchEvidence, ThresholdLemma
from verifier.checker.profile import THEOREMS
from verifier.checker.unknowns.arithmetic import NoValue, TooClose
from verifier.checker.unknowns.formula import ClaimFormula
from verifier.checker.unknowns.searches import AboutCondition, can_be_judged, keeps_flips, none_passes
from verifier.conjectures.claims import Outcome
from verifier.conjectures.examples import Profile, as_example, profile_of, values_given
from verifier.conjectures.judges import TextJudge
from verifier.conjectures.rows import Rows
from verifier.conjectures.solving.problem import Problem
from verifier.conjectures.solving.proposals import Proposer, as_formula, is_contradictory
from verifier.families.tables import text_table
from verifier.formats.proofs import with_cited_clauses
from verifier.model.errors import Fault, TooLarge
from verifier.model.numbers import Value
from verifier.model.run import current_run
from verifier.solvers.sat import Cadical

_MOST_JUDGED = 10_000
"""For each unit of effort. That is enough for all classes on 4 points."""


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
    """By the formula, its lemmas, and the profile of each class that is left."""
    if exclusion := _refuted(formula := problem.on_any_class(points)):
        return exclusion
    learning, left = Proposer(formula, None), list[Rows]()
    while (outcome := learning.search(10**6)) is not False:
        if outcome:
            if not can_be_judged(problem.claim) or len(left) == _MOST_JUDGED * current_run().effort:
                return None
            left.append(learning.found)
            formula.rule_out(set(map(text_table, learning.found)))
            learning.found = ()
    judged = []
    for rows in left:
        if (example := _judged(problem.claim, rows)) is None:
            return None
        judged.append(example)
    lemmas = (
        ThresholdLemma(name, k, hint if isinstance(hint, int) else tuple(hint)) for name, k, hint in learning.lemmas
    )
    exclusion = _refuted(formula, tuple(lemmas))
    return exclusion and replace(exclusion, judged=tuple(judged) or None)


def _judged(claim: str, rows: Rows) -> ExampleClass | None:
    """The class, with parameters that show that it does not refute the claim. None if they cannot be proved."""
    finding = TextJudge(claim).by_searches_alone(rows)
    if finding.outcome == Outcome.REFUTED:
        raise Fault(f"a second search found what the first had missed: rows:{','.join(rows)}")
    profile = profile_of(rows, finding.values, current_run())
    return as_example(profile) if values_given(profile, claim) <= {1, NoValue} else None


def _refuted(formula: ClaimFormula, lemmas: tuple[ThresholdLemma, ...] = ()) -> Exclusion | None:
    solver = Cadical(as_formula(formula), proving=True)
    if solver.solve(()) is not None:
        return None
    return Exclusion(bool(formula.unknown.points), lemmas, *with_cited_clauses(formula.circuit.clauses, solver.proof()))


def extreme_evidence(
    question: AboutCondition, profile: Profile, reached: Fraction, limit: Value, *, inequalities: bool
) -> Iterator[SearchEvidence]:
    """Ever stronger evidence that the profile's class reaches so much, and that no class passes the limit.

    There is none unless the profile shows the first.
    """
    values = values_given(profile, question.maximize or question.minimize or "")
    if values_given(profile, question.condition) != {1} or not values.isdisjoint([NoValue, TooClose]):
        return
    if (min(values) if question.maximize else max(values)) != reached:
        return
    if question.maximize:
        yield SearchEvidence(as_example(profile))
    if isinstance(limit, Fraction):
        exclusions = exclusions_for(none_passes(question, limit), question.points, inequalities=inequalities)
        if exclusions:
            yield SearchEvidence(as_example(profile), exclusions, limit)
