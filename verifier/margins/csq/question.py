"""The question of a class's CSQ dimension."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from verifier.checker.evidence.csq import CsqEvidence
from verifier.margins.csq.dimension import Dimension, Search
from verifier.margins.csq.problem import Problem, check_size
from verifier.model.bounds import Ground, Result, Undefined
from verifier.model.certificate import Certificate
from verifier.model.data import Json, plain
from verifier.model.distribution import Distribution
from verifier.model.numbers import counted
from verifier.model.run import Run
from verifier.present.wording import amount
from verifier.quantities.quantity import Quantity
from verifier.questions.scope import distribution_named

_MOST_LABELS_FOR_FULL_EFFORT = 2**12
"""Beyond this the search takes longer than all other parameters together, so among them it gets less effort."""


@dataclass(frozen=True)
class CsqDimension(Quantity[Dimension]):
    """The least d for which some d functions W give each concept a correlation of 1/d under every distribution.

    This is the CSQ dimension of Feldman 2008, Section 5.
    """

    distribution: Distribution | None = None
    """The only one that counts, if any."""
    distribution_name: str | None = None
    boolean: bool = False
    """Whether W takes only the values ±1."""
    frontier: bool = False
    """Whether to look for the best margin for each size of W too."""

    title = "the CSQ dimension"

    @cached_property
    def problem(self) -> Problem:
        check_size(self.concepts)
        if not self.concepts.domain.width:
            raise Undefined("there are no points, and so no distribution")
        return Problem(self.matrix, self.distribution, boolean=self.boolean)

    def narrow(self, run: Run) -> Iterator[Result[Dimension]]:
        problem = self.problem
        if not len(problem.rows):
            yield Result.exactly(0, Ground.DEFINITION)
            return
        among_others = run.budget is not None
        effort = run.effort - (among_others and problem.signs.size > _MOST_LABELS_FOR_FULL_EFFORT)
        search, bounds = Search(problem, effort, run.seed, patient=not among_others or effort > 1), None
        for known in search.dimension():
            if known.bounds != bounds:
                yield Result(*(bounds := known.bounds), known)
        for best in search.frontier(known.upper) if self.frontier else ():
            known = replace(known, frontier=(*known.frontier, best))
            if best.margin and best.dimension < known.upper:
                known = replace(known, correlators=best)
            yield Result(*known.bounds, known)

    def prove(self, result: Result[Dimension], run: Run) -> Iterator[Certificate[CsqEvidence]]:
        question = self._question()
        if known := result.found:
            lower = (known.obstacle.evidence(self.problem),) if known.obstacle else ()
            evidence = CsqEvidence(self.problem.evidence(known.correlators), lower)
            yield Certificate("csq-dim", question, known.certified_lower, known.upper, evidence)
            if known.no_cover and known.lower > known.certified_lower:
                evidence = replace(evidence, refutation=known.no_cover.refutation(self.problem, self.distribution))
                yield Certificate("csq-dim", question, known.lower, known.upper, evidence)
        elif result.value == 0:
            yield Certificate("csq-dim", question, 0, 0, CsqEvidence())

    def witnesses(self, result: Result[Dimension], run: Run) -> Iterator[Certificate[object]]:
        if known := result.found:
            evidence = CsqEvidence(self.problem.evidence(known.correlators), ())
            yield Certificate("csq-dim", self._question(), 1, known.upper, evidence)

    def _question(self) -> Json:
        fixed = self.distribution and plain(self.distribution.named(self.concepts.domain))
        return self.stated(distribution=fixed, boolean=int(self.boolean))

    def headline(self, result: Result[Dimension]) -> str:
        if result.found is None:
            return "The class is empty, so its CSQ dimension is 0." if result.value == 0 else super().headline(result)
        kind = "Boolean CSQ dimension" if self.boolean else "CSQ dimension"
        scope = "" if self.distribution is None else f" under {distribution_named(self.distribution_name)}"
        return f"The {kind}{scope} is {amount(result.lower.value, result.upper.value)}."

    def witness(self, result: Result[Dimension]) -> Json:
        if result.found is None:
            return {}
        correlators = result.found.correlators
        return {"functions": self.problem.function_texts(correlators), "margin": correlators.margin}

    def details(self, result: Result[Dimension]) -> Json:
        if (known := result.found) is None:
            return {}
        reason = "set cover" if known.lower > known.certified_lower else known.obstacle and known.obstacle.bound.by
        rows = [
            {"size": size, "margin": best.margin, "functions": self.problem.function_texts(best)}
            for size, best in enumerate(known.frontier, 1)
        ]
        return self.witness(result) | {"lower_bound_by": reason} | ({"frontier": rows} if rows else {})

    def echo(self, run: Run) -> dict[str, object]:
        name = "all" if self.distribution is None else f"weights on {counted(len(self.distribution.masses), 'points')}"
        return super().echo(run) | {"distribution": self.distribution_name or name}

    def conventions(self, result: Result[Dimension]) -> tuple[str, ...]:
        values = "W is restricted to ±1" if self.boolean else "W is real-valued in [-1, 1]"
        return values, *super().conventions(result)
