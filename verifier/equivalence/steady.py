"""The engines of a learner. Given the same tally, it asks the same hypothesis under each of them.

How ties are broken belongs to the algorithm, since a worst case holds for one way only. They go by the order of the
class's listing, and only where there is none by the solver's choice.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from verifier.families.base import Progress, Representation
from verifier.model.run import Spent
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.automatic import Automatic, engine_named
from verifier.oracles.engine import EngineMaker, Enumerating, Split
from verifier.oracles.solving import Solving
from verifier.oracles.tally import Choice, Tally
from verifier.solvers.calls import conflicts_within

Result = TypeVar("Result")

_CONFLICTS_BESIDE_A_LISTING = 300
_WORK_TO_LIST_HYPOTHESES = 2**24
"""About a second. No hypothesis has to be counted, so past this the solver is the better way."""


class SolvedConcepts(Automatic):
    """Puts lines 4, 6 and 7 to the solver. Each has only one right answer, as a function."""

    def _solved(self, sample: Sample, ask: Callable[[Solving], Result], listed: Callable[[Sample], Result]) -> Result:
        """The solver's answer. Where Cons is listed, a hard call is not worth finishing."""
        if not self.has_listed(sample):
            return self.solver_answer(ask)
        with suppress(Spent), conflicts_within(_CONFLICTS_BESIDE_A_LISTING):
            return self.solver_answer(ask)
        return listed(sample)

    def is_empty(self, sample: Sample) -> bool:
        if self.concepts.construct_decides:
            return super().is_empty(sample)
        return self._solved(sample, lambda solving: solving.is_empty(sample), super().is_empty)

    def split(self, sample: Sample) -> Split | None:
        return self._solved(sample, lambda solving: solving.split(sample), super().split)

    def shrink(self, sample: Sample) -> Iterator[Progress]:
        return self.solver_steps(lambda solving: solving.shrink(sample))


class Hypotheses(Automatic):
    """Chooses from one listing of the whole class, or else always by the solver. Earlier questions change nothing."""

    @cached_property
    def _lists_whole(self) -> bool:
        return super().lists_within(_WORK_TO_LIST_HYPOTHESES, NO_SAMPLE)

    def lists_within(self, work: int, sample: Sample, *, stop_at_memory_limit: bool = False) -> bool:
        return self._lists_whole

    def consistent(self, sample: Sample) -> Representation | None:
        return super().consistent(Sample(sorted(sample.items())))

    def improve(self, tally: Tally, sample: Sample, enough: Fraction | None = None) -> Iterator[Choice]:
        return super().improve(tally, Sample(sorted(sample.items())), enough)


def steady_engine(name: str) -> EngineMaker:
    """The engine for a learner's concepts that goes by this name."""
    engine_named(name)  # refuses an unknown one
    return {"auto": Automatic, "enumerate": Enumerating, "sat": SolvedConcepts}[name]
