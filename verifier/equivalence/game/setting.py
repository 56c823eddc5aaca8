"""What the questions about a learner's game share: a class and its hypotheses, both listed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from verifier.equivalence.game.search import Game
from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.tables import Table
from verifier.model import bits
from verifier.model.bounds import Found
from verifier.model.matrix import Matrix
from verifier.model.row_finder import RowFinder
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.automatic import engine_named
from verifier.quantities.quantity import Quantity
from verifier.questions import scope

NOTHING_TO_ASK = "The class is empty, so there is nothing to ask."


@dataclass(frozen=True)
class GameQuestion(Quantity[Found]):
    """Nothing is listed until it is needed, so that the listing falls within the time limit."""

    hypotheses: ConceptClass | None = None
    """None is the class itself."""
    engine: str = "auto"
    sample: Sample = NO_SAMPLE
    """Only the concepts that fit it are in the game."""
    membership: bool = False

    def __post_init__(self) -> None:
        _ = self.concepts.domain.width, engine_named(self.engine)  # refuse now: any point can be a counterexample

    def scope(self, run: Run) -> Iterator[str]:
        yield from scope.of_hypotheses(self.hypotheses)
        yield from super().scope(run)
        yield from scope.of_sample(self.sample)

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {"hypotheses": self.hypotheses, "sample": self.sample or None}

    @property
    def allowed(self) -> ConceptClass:
        """The class from which the learner takes its queries."""
        return self.hypotheses or self.concepts

    @cached_property
    def listing(self) -> Listing:
        return engine_named(self.engine)(self.concepts).listing(self.sample)

    @cached_property
    def listed_hypotheses(self) -> Listing | None:
        """None for all functions, which are never listed."""
        if self.allowed.holds_every_function:
            return None
        if self.hypotheses is None and not self.sample:
            return self.listing
        return engine_named(self.engine)(self.allowed).listing(NO_SAMPLE)

    @cached_property
    def game(self) -> Game:
        """The game on the listed concepts and hypotheses, with all that its search has learnt."""
        listed = None if self.listed_hypotheses is None else self.listed_hypotheses.matrix
        return Game(self.matrix, listed, membership=self.membership)

    @cached_property
    def _finder(self) -> RowFinder:
        return RowFinder((self.listing if self.listed_hypotheses is None else self.listed_hypotheses).matrix)

    def hypothesis(self, table: int) -> Representation | None:
        """The hypothesis with these labels, in its own notation, or None if there is none."""
        if self.listed_hypotheses is None:
            return Table(self.concepts.domain, table)
        (row,) = self._finder.find(Matrix.from_tables(self.concepts.domain, [table]))
        return None if row < 0 else self.listed_hypotheses.representation(int(row))

    def concept(self, among: int) -> Representation:
        """The first concept in a mask of rows."""
        return self.listing.representation(bits.lowest(among))
