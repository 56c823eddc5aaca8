"""The least size of a sample compression scheme, in four forms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from verifier.dimensions.compression.counting import crowded_sets
from verifier.dimensions.compression.mistakes import mistake_scheme
from verifier.dimensions.compression.samples import Form, Samples, Scheme
from verifier.dimensions.compression.showing import named_scheme, scheme_parts
from verifier.dimensions.compression.solving import search_for
from verifier.dimensions.compression.subgroups import Subgroup, Subgroups
from verifier.dimensions.littlestone import Littlestone
from verifier.model.bounds import ZERO, Bound, Ground, Result
from verifier.model.data import Json
from verifier.model.errors import Fault
from verifier.model.run import Run, Spent, current_budget, current_run
from verifier.present.parts import Details, Part
from verifier.quantities.quantity import Quantity

_POINTS_WITHOUT_SYMMETRY = 4
_FIRST_STEPS = 10**6
"""For one attempt in the first round. Each round doubles them."""
_CHAINS_PER_ROUND, _GROUPS_PER_ROUND = 40, 8


@dataclass(frozen=True)
class Compressing:
    """What lies behind the bounds on compression."""

    crowded: tuple[int, ...] = ()
    """Points on which counting gives the lower bound, unless there are `hard_samples`."""
    hard_samples: list[int] | None = None
    """No scheme that is smaller than the lower bound serves them all."""
    scheme: Scheme | None = None
    """None while the upper bound is that of a general construction."""


@dataclass(frozen=True)
class Compression(Quantity[Compressing]):
    """The least k for which one decoder gives each realisable sample a part of at most k points whose function fits it.

    The decoder sees no order and no side information. In the unlabelled form it sees only the points. In the proper
    form its functions are concepts. In the stable form, to drop a point that was not kept never changes what is kept.
    """

    form: Form = "labelled"

    title = "the size of a compression scheme"

    @cached_property
    def samples(self) -> Samples:
        return Samples(self.matrix, self.form)

    def narrow(self, run: Run) -> Iterator[Result[Compressing]]:
        samples, size = self.samples, len(self.matrix)
        if size < 2:
            yield Result.exactly(0, Ground.DEFINITION, Compressing())
            return
        # A proper scheme can keep a minimal part that fits the same concepts. For the others, see `mistake_scheme`.
        most = min(samples.width, size - 1 if self.form == "proper" else size.bit_length() - 1)
        yield (best := Result(ZERO, Bound(most, Ground.ARGUMENT), Compressing()))
        for least, points in crowded_sets(samples):
            yield (best := Result(Bound(least, Ground.ARGUMENT), best.upper, Compressing(points)))
        if self.form != "proper" and best.value is None:
            depth = Littlestone(samples.matrix).dimension(samples.everything)
            yield (best := replace(best, upper=Bound(depth, Ground.ARGUMENT)))
        yield from _Attempts(samples, best, run.seed).results()

    def scheme(self, result: Result[Compressing]) -> Scheme:
        """A scheme that is no larger than the upper bound."""
        if result.found and result.found.scheme:
            return result.found.scheme
        if self.form != "proper":
            return mistake_scheme(self.samples)
        if (scheme := search_for(self.samples, int(result.upper.value)).scheme()) is None:
            raise Fault("there is no proper compression scheme of a size that always has one")
        return scheme

    def witness(self, result: Result[Compressing]) -> Json:
        if result.found is None or not len(self.matrix):
            return {}
        names = list(map(self.matrix.domain.name, self.samples.points))
        crowded = [] if result.found.hard_samples else [names[point] for point in result.found.crowded]
        return named_scheme(self.samples, self.scheme(result), names) | ({"counted_on": crowded} if crowded else {})

    def exhibit(self, name: str, witness: Details) -> Iterator[Part]:
        return scheme_parts(name, witness)


class _Attempts:
    """Rounds of attempts at the open sizes, from the least up. Each round has more groups, and more work for each."""

    def __init__(self, samples: Samples, best: Result[Compressing], seed: int) -> None:
        self._samples, self._best, self._seed = samples, best, seed
        self._drawn: list[Subgroup] = []
        self._untried: dict[int, list[tuple[int, Subgroup]]] = {}
        """For each size, the groups that may yet give a scheme, with how often each has run out of work."""
        self._looked_at: dict[int, int] = {}

    @cached_property
    def _subgroups(self) -> Subgroups:
        return Subgroups(self._samples, self._seed)

    def results(self) -> Iterator[Result[Compressing]]:
        for stage in count():
            if self._best.value is not None:
                return
            if self._samples.width > _POINTS_WITHOUT_SYMMETRY:
                self._drawn += self._subgroups.draw(_CHAINS_PER_ROUND)
            size = int(self._best.lower.value)
            while size < self._best.upper.value and (distance := size - int(self._best.lower.value)) <= stage + 1:
                before = self._best
                self._attempt(size, _FIRST_STEPS << max(0, stage - distance))
                if self._best is not before:
                    yield self._best
                size += 1

    def _attempt(self, size: int, steps: int) -> None:
        found = self._best.found or Compressing()
        if (scheme := self._symmetric_scheme(size, steps)) is None:
            search = search_for(self._samples, size)
            with suppress(_AttemptSpent), _allowing(steps * (2 if self._untried[size] else _GROUPS_PER_ROUND)):
                if (scheme := search.scheme()) is None:
                    found = replace(found, hard_samples=search.required)
                    self._best = Result(Bound(size + 1, Ground.SOLVER), self._best.upper, found)
        if scheme is not None:
            self._best = Result(self._best.lower, Bound(size, Ground.WITNESS), replace(found, scheme=scheme))

    def _symmetric_scheme(self, size: int, steps: int) -> Scheme | None:
        samples, queue = self._samples, self._untried.setdefault(size, [])
        if fresh := self._drawn[self._looked_at.get(size, 0) :]:
            self._looked_at[size] = len(self._drawn)
            keys = list(samples.keys(range(samples.width), size))
            queue += [(0, group) for group in fresh if group.has_room(samples.concepts, keys)]
        queue.sort(key=lambda entry: -len(entry[1]) / 2 ** entry[0])  # the largest are the quickest to decide
        undecided = []
        while queue and len(undecided) < _GROUPS_PER_ROUND:
            failures, group = queue.pop(0)
            try:
                with _allowing(steps):
                    if (scheme := search_for(samples, size, group).scheme()) is not None:
                        return scheme
            except _AttemptSpent:
                undecided.append((failures + 1, group))
        queue += undecided
        return None


class _AttemptSpent(Exception):
    """The work that one attempt was allowed has run out, though the whole budget has not."""


@contextmanager
def _allowing(steps: int) -> Iterator[None]:
    """The block may take so many steps out of the current budget. Past those it raises `_AttemptSpent`."""
    whole, run = current_budget(), replace(current_run(), effort=1).metered(steps)
    with run.active():
        part = current_budget()
        is_the_last = whole.left <= part.left
        granted = part.left = min(part.left, whole.left)
        try:
            yield
        except Spent:
            if is_the_last:
                raise
            part.left = 0
            raise _AttemptSpent from None
        finally:
            whole.left -= granted - part.left
