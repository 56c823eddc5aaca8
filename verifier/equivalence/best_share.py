"""The best share of a hypothesis, which says whether a class has approximate fingerprints."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from verifier.equivalence.game.setting import GameQuestion
from verifier.equivalence.oracles import EngineOracles
from verifier.families.urns import CONCEPTS
from verifier.formats.question import member_writer
from verifier.model import limits
from verifier.model.bounds import ONE, ZERO, Bound, Estimate, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.iterators import last
from verifier.model.numbers import counted
from verifier.model.run import Run, Spent
from verifier.oracles import reach
from verifier.oracles.automatic import Automatic, engine_named
from verifier.oracles.differences import is_wide
from verifier.oracles.engine import Engine
from verifier.oracles.guarantees import RUN_RISK, is_certain
from verifier.oracles.solving import Solving
from verifier.oracles.surveying import CONFLICTS_PER_CALL
from verifier.oracles.tally import EXACT, Choice
from verifier.present.wording import readable
from verifier.questions import conventions
from verifier.solvers.calls import conflicts_within


@dataclass(frozen=True)
class BestSoFar:
    """The hypothesis with the largest share that has been found, if any."""

    concepts: int
    """How many fit the sample, in the `measure`. Only an estimate, unless the `guarantee` is exact."""
    choice: Choice | None = None
    measure: str = CONCEPTS
    guarantee: str = EXACT


@dataclass(frozen=True)
class BestShare(GameQuestion[BestSoFar]):
    """The largest share of the concepts that one hypothesis agrees with at every point.

    Every hypothesis has an α-approximate fingerprint, in the sense that Gavaldà 1994 takes from Angluin, exactly when
    α exceeds this value.
    """

    may_estimate: bool = False
    """Whether a class that cannot be listed gets an estimate, in place of a refusal."""

    title = "the best share"
    rules = (conventions.COUNTING, conventions.HYPOTHESES)

    @property
    def unknown(self) -> Result[BestSoFar]:
        return Result(ZERO, ONE)

    def __post_init__(self) -> None:
        engine_named(self.engine)  # refuses an unknown one
        if not (self.may_estimate and is_wide(self.concepts.domain)):
            super().__post_init__()

    def _is_countable(self, engine: Engine) -> bool:
        """Whether the concepts can be listed, by the family or by the solver."""
        lister = engine if isinstance(engine, Automatic) else Automatic(self.concepts)
        has_table, work = not is_wide(self.concepts.domain), limits.LISTING_WORK.value
        # A memory limit must not turn an exact answer into an estimate.
        if self.engine == "enumerate" or lister.lists_within(work, self.sample, stop_at_memory_limit=has_table):
            return True
        with suppress(Spent), conflicts_within(CONFLICTS_PER_CALL):
            return has_table and reach.seem_few(Solving(self.concepts), self.sample)
        return False

    def _estimated(self, seed: int) -> Result[BestSoFar]:
        """From a survey. No hypothesis beats the best of it by more than its leeway, so its error is the value's."""
        oracles = EngineOracles(self.concepts, self.hypotheses, Automatic, thorough=True)
        if oracles.is_empty(self.sample):
            return Result.without_value(BestSoFar(0), no=True)
        tally = oracles.surveyor.tally(self.sample, Random(seed), RUN_RISK)
        choice = last(iter([None, *oracles.choices(self.sample, tally)]))
        share, best = (
            choice.share if choice else Fraction(0),
            BestSoFar(tally.population or 0, choice, tally.measure, tally.guarantee),
        )
        if tally.guarantee == EXACT:
            return Result.exactly(share, Ground.SOLVER, best)
        confidence = Fraction(1) if is_certain(tally.guarantee) else 1 - RUN_RISK
        return Result(ZERO, ONE, best, estimate=Estimate(share, tally.error, confidence))

    def narrow(self, run: Run) -> Iterator[Result[BestSoFar]]:
        oracles = EngineOracles(self.concepts, self.hypotheses, engine_named(self.engine))
        if self.may_estimate and not self._is_countable(oracles.concepts):
            yield self._estimated(run.seed)
            return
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

        if result.no:
            from verifier.oracles.refutations import nothing_fits

            yield from nothing_fits(self.concepts, self.sample)
        elif (best := result.found) and not result.estimate:
            question = self.stated(hypotheses=self.allowed, sample=self.sample)
            write = member_writer(question["hypotheses"], self.concepts.domain)
            evidence = BestHypothesis(write(best.choice.hypothesis) if best.choice else None)
            yield Certificate("fingerprint", question, result.lower.value, result.upper.value, evidence)

    def witnesses(self, result: Result[BestSoFar], run: Run) -> Iterator[Certificate[object]]:
        return iter(()) if result.no else self.prove(replace(result, upper=ONE), run)

    def headline(self, result: Result[BestSoFar]) -> str:
        if result.no:
            return f"{'No concept fits the sample' if self.sample else 'The class is empty'}, so there are no shares."
        if result.found is None or not (result.estimate or result.lower.value or result.value is not None):
            return super().headline(result)
        if result.estimate:
            best = result.found
            return (
                f"The best hypothesis agrees with a share of about {float(result.estimate.value):.2f} of the "
                f"{best.measure} at its weakest point ({best.guarantee})."
            )
        return (
            f"The best hypothesis agrees with a share of {'at least ' if result.value is None else ''}"
            f"{readable(result.lower.value)} of the {counted(result.found.concepts, 'concepts')} at its weakest point."
        )

    def details(self, result: Result[BestSoFar]) -> Json:
        if result.found is None or result.no:
            return {"concepts": 0} if result.no else {}
        choice = result.found.choice
        weakest = None if choice is None or choice.point is None else self.concepts.domain.name(choice.point)
        shown: Json = {"hypothesis": choice and choice.hypothesis, "weakest_point": weakest}
        if result.estimate:
            return shown | {"guarantee": result.found.guarantee, "measure": result.found.measure}
        return shown | {"concepts": result.found.concepts}
