"""The question of the trade-off between the weight of thresholds and the size of their basis."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

from verifier.checker.evidence.csq import TradeoffEvidence
from verifier.margins.csq.problem import Correlators, Problem, check_size
from verifier.margins.tradeoff.bounds import Tradeoff, tradeoff_bounds, weight_of
from verifier.margins.tradeoff.protocol import Protocol
from verifier.model.bounds import ONE, Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.run import Run
from verifier.quantities.quantity import Quantity
from verifier.questions.conventions import THRESHOLDS


class LeastProduct(Quantity[Tradeoff]):
    """The least d·|S| such that every concept is the sign of a sum of at most d signed functions of S.

    Lemmas 5.7 to 5.9 of Feldman 2008 bound it from below.
    """

    title = "the least d·|S|"
    rules = (THRESHOLDS,)

    @cached_property
    def problem(self) -> Problem:
        check_size(self.concepts)
        return Problem(self.matrix, boolean=True)

    @cached_property
    def _protocol(self) -> Callable[[Correlators], Protocol]:
        return lru_cache(1)(partial(Protocol.of, self.problem))

    def narrow(self, run: Run) -> Iterator[Result[Tradeoff]]:
        if not len(self.problem.rows):
            yield Result.exactly(0, Ground.DEFINITION)
            return
        for known in tradeoff_bounds(self.problem, run.effort, run.seed):
            lower = Bound(known.lower, Ground.CERTIFICATE) if known.alone else ONE
            yield Result(lower, Bound(known.upper, Ground.WITNESS), known)

    def prove(self, result: Result[Tradeoff], run: Run) -> Iterator[Certificate[TradeoffEvidence]]:
        question = self.stated()
        if known := result.found:
            lower = tuple(obstacle.evidence(self.problem) for obstacle in known.obstacles)
            evidence = TradeoffEvidence(self.problem.evidence(known.voters), lower)
            yield Certificate("tradeoff", question, known.lower, known.upper, evidence)
        elif result.value == 0:
            yield Certificate("tradeoff", question, 0, 0, TradeoffEvidence())

    def witnesses(self, result: Result[Tradeoff], run: Run) -> Iterator[Certificate[object]]:
        if known := result.found:
            evidence = TradeoffEvidence(self.problem.evidence(known.voters), ())
            yield Certificate("tradeoff", self.stated(), 1, known.upper, evidence)

    def headline(self, result: Result[Tradeoff]) -> str:
        if result.value == 0:
            return "The class is empty, so the least d·|S| is 0."
        sentence = super().headline(result)
        if (known := result.found) is None or (best := _best_method(known)) is None:
            return sentence
        if known.alone[best] == known.lower:
            return f"{sentence} The lower bound is by the {best} method."
        return f"{sentence} The lower bound combines several methods, of which {best} proves most by itself."

    def scope(self, run: Run) -> Iterator[str]:
        yield "Here each concept is the sign of a sum of at most d signed functions from one set S."
        yield from super().scope(run)

    def details(self, result: Result[Tradeoff]) -> Json:
        if (known := result.found) is None:
            return {}
        return {
            "best_method": _best_method(known),
            "lower_bounds": known.alone,
            "d": weight_of(known.voters),
            "functions": self.problem.function_texts(known.voters),
            "protocol": self._protocol(known.voters),
        }


def _best_method(known: Tradeoff) -> str | None:
    return max(known.alone, key=known.alone.__getitem__, default=None)
