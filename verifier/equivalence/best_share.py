"""The best share of a hypothesis, which says whether a class has approximate fingerprints."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from verifier.equivalence.game.setting import GameQuestion
from verifier.equivalence.oracles import EngineOracles
from verifier.formats.question import member_writer
from verifier.model.bounds import ONE, ZERO, Bound, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.numbers import counted, show
from verifier.model.run import Run
from verifier.oracles.automatic import engine_named
from verifier.oracles.tally import Choice
from verifier.questions import conventions


@dataclass(frozen=True)
class BestSoFar:
    """The hypothesis with the largest share that has been found, if any."""

    concepts: int
    """How many fit the sample."""
    choice: Choice | None = None


class BestShare(GameQuestion[BestSoFar]):
    """The largest share of the concepts that one hypothesis agrees with at every point.

    Every hypothesis has an α-approximate fingerprint, in the sense that Gavaldà 1994 takes from Angluin, exactly when
    α exceeds this value.
    """

    title = "the best share"
    rules = (conventions.COUNTING, conventions.HYPOTHESES)

    @property
    def unknown(self) -> Result[BestSoFar]:
        return Result(ZERO, ONE)

    def narrow(self, run: Run) -> Iterator[Result[BestSoFar]]:
        oracles = EngineOracles(self.concepts, self.hypotheses, engine_named(self.engine))
        tally = oracles.tally(self.sample)
        if not tally.total:
            yield Result.without_value(BestSoFar(0), no=True)
            return
        choice, share = None, Fraction(0)
        for choice in oracles.choices(self.sample, tally):
            yield Result(Bound(share := choice.share, oracles.concepts.ground), ONE, BestSoFar(tally.total, choice))
        bounds = Bound(share, oracles.concepts.ground), Bound(share, oracles.hypotheses.ground)
        yield Result(*bounds, BestSoFar(tally.total, choice))

    def prove(self, result: Result[BestSoFar], run: Run) -> Iterator[Certificate[object]]:
        from verifier.checker.evidence.learning import BestHypothesis
        from verifier.oracles.refutations import nothing_fits

        if result.no:
            yield from nothing_fits(self.concepts, self.sample)
        elif best := result.found:
            question = self.stated(hypotheses=self.allowed, sample=self.sample)
            write = member_writer(question["hypotheses"], self.concepts.domain)
            evidence = BestHypothesis(write(best.choice.hypothesis) if best.choice else None)
            yield Certificate("fingerprint", question, result.lower.value, result.upper.value, evidence)

    def witnesses(self, result: Result[BestSoFar], run: Run) -> Iterator[Certificate[object]]:
        return iter(()) if result.no else self.prove(replace(result, upper=ONE), run)

    def headline(self, result: Result[BestSoFar]) -> str:
        if result.found is None:
            return super().headline(result)
        if result.no:
            return "No concept fits the sample, so there are no shares."
        return (
            f"The best hypothesis agrees with a share of {'at least ' if result.value is None else ''}"
            f"{show(result.lower.value)} of the {counted(result.found.concepts, 'concepts')} at its weakest point."
        )

    def details(self, result: Result[BestSoFar]) -> Json:
        if result.found is None or result.no:
            return {"concepts": 0} if result.no else {}
        choice = result.found.choice
        weakest = None if choice is None or choice.point is None else self.concepts.domain.name(choice.point)
        return {"hypothesis": choice and choice.hypothesis, "weakest_point": weakest, "concepts": result.found.concepts}
