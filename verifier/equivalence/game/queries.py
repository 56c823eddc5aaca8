"""The query complexity of a class."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from verifier.equivalence.game.search import Equivalence, MembershipAt
from verifier.equivalence.game.setting import NOTHING_TO_ASK, GameQuestion
from verifier.families.base import Representation
from verifier.families.tables import text_table
from verifier.model.bounds import Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.domain import Domain
from verifier.model.numbers import counted
from verifier.model.run import Run, current_run
from verifier.present.wording import amount
from verifier.questions import conventions

if TYPE_CHECKING:
    from verifier.checker.evidence.learning import Position, Strategies, Strategy
    from verifier.equivalence.adversaries import Turns

NEVER_IDENTIFIED = "No number of queries is enough: some concept is not among the hypotheses, so it never gets a YES."
_LABELS_TO_CONFIRM = 2**13
"""Only a whole strategy shows that a first query is good, and on a larger class that costs several searches more."""
_SECONDS_FOR_A_FIRST_QUERY = 1.0
"""Where an inequality gave the upper bound, no learner is known yet, and finding one could undo what that saved."""


@dataclass(frozen=True)
class Opening:
    """How the game begins."""

    concepts: int
    no_hypothesis: Representation | None = None
    """A concept that cannot be asked, and so is never identified."""
    first_query: Representation | int | None = None
    """The first query of an optimal learner, once it is known: a hypothesis, or the point of a membership query."""
    longest_run: Turns = ()


@dataclass(frozen=True)
class Queries(GameQuestion[Opening]):
    """The fewest queries with which some learner identifies every concept, whatever the counterexamples.

    The final YES counts, as in Gavaldà 1994. With `membership`, the learner may also ask for the label of a point.
    """

    longest_run: bool = False
    """Whether to play the best learner against the best adversary, once the value is known."""

    title = "the number of queries"
    rules = (conventions.QUERIES, conventions.COUNTING, conventions.HYPOTHESES)

    def results(self, run: Run, *, for_evidence: bool) -> Iterator[Result[Opening]]:
        return super().results(run, for_evidence=for_evidence or self.longest_run)

    def narrow(self, run: Run) -> Iterator[Result[Opening]]:
        game, opening = self.game, Opening(len(self.matrix))
        board = game.board
        if board.unaskable:
            yield Result.exactly(
                math.inf, Ground.WITNESS, replace(opening, no_hypothesis=self.concept(board.unaskable))
            )
            return
        by_counting: tuple[int, ...] = ()
        for lower, upper in game.bounds(board.everything):
            by_counting = by_counting or (lower, upper)
            below = Bound(lower, Ground.ARGUMENT if lower == by_counting[0] else Ground.EXHAUSTION)
            above = Bound(upper, Ground.ARGUMENT if upper == by_counting[1] else Ground.EXHAUSTION)
            yield (result := Result(below, above, opening))
        yield (result := self.completed(result))
        if self.longest_run and result.found and result.value:
            yield replace(result, found=replace(result.found, longest_run=self._played_out(int(result.value))))

    def completed(self, result: Result[Opening]) -> Result[Opening]:
        upper = int(result.upper.value)
        if not upper or result.found is None:
            return result
        is_played_out = result.as_searched.upper.value == upper
        with current_run().within(math.inf if is_played_out else _SECONDS_FOR_A_FIRST_QUERY).active():
            first = self._best_query(self.game.board.everything, upper)
        return replace(result, found=replace(result.found, first_query=first))

    def _best_query(self, alive: int, queries: int) -> Representation | int | None:
        """The first of so many queries that identify any of these concepts, or None if they are too few."""
        match self.game.move(alive, queries):
            case Equivalence(hypotheses):
                return self.hypothesis(self.game.board.hypotheses.table(hypotheses))
            case MembershipAt(point):
                return point
        return None

    def _played_out(self, queries: int) -> Turns:
        """A run of the best learner in which each reply leaves the longest game, and among such the most concepts."""
        from verifier.equivalence.adversaries import hardest_first, transcripts

        board = self.game.board

        def ask(before: Turns) -> Representation | int:
            query = self._best_query(before[-1].alive if before else board.everything, queries - len(before))
            assert query is not None
            return query

        return next(run for run in transcripts(board, ask, hardest_first(self.game), queries) if run[-1].reply is None)

    def prove(self, result: Result[Opening], run: Run) -> Iterator[Certificate[Strategies]]:
        from verifier.checker.evidence.learning import Strategies

        if result.found:
            evidence = Strategies(**self._strategies(result))
            question = self.stated(hypotheses=self.allowed, membership=int(self.membership))
            yield Certificate("queries", question, result.lower.value, result.upper.value, evidence)

    def witnesses(self, result: Result[Opening], run: Run) -> Iterator[Certificate[object]]:
        if result.found and result.found.no_hypothesis:
            yield from self.prove(result, run)
        elif result.found and (first := result.found.first_query) is not None:
            if result.found.concepts * self.matrix.width > _LABELS_TO_CONFIRM or result.upper.value == math.inf:
                return
            from verifier.checker.evidence.learning import Strategies, Strategy
            from verifier.equivalence.game.strategy import learner_strategy

            move = MembershipAt(first) if isinstance(first, int) else first.table(self.concepts.domain)
            evidence = Strategies(learner_strategy(self.game, int(result.upper.value), move), Strategy((), ()))
            question = self.stated(hypotheses=self.allowed, membership=int(self.membership))
            yield Certificate("queries", question, 0, result.upper.value, evidence)

    @cached_property
    def _built(self) -> dict[tuple[int, int], dict[str, Strategy]]:
        return {}

    def _strategies(self, result: Result[Opening]) -> dict[str, Strategy]:
        """By player. There are none where the value is infinite."""
        from verifier.equivalence.game.strategy import adversary_strategy, learner_strategy

        if result.found is None or result.found.no_hypothesis:
            return {}
        lower, upper = bounds = int(result.lower.value), int(result.upper.value)
        if bounds not in self._built:
            learner, adversary = learner_strategy(self.game, upper), adversary_strategy(self.game, lower)
            self._built[bounds] = {"learner": learner, "adversary": adversary}
        return self._built[bounds]

    def witness(self, result: Result[Opening]) -> Json:
        strategies = self._strategies(result).items()
        return {player: _with_names(strategy, self.concepts.domain) for player, strategy in strategies}

    def draw_learner(self, result: Result[Opening]) -> str | None:
        """The learner's strategy as DOT, if there is one."""
        from verifier.equivalence.game.drawing import learner_to_dot

        strategy = self._strategies(result).get("learner")
        if strategy is None:
            return None
        return learner_to_dot(strategy, self.matrix, lambda text: str(self.hypothesis(text_table(text))))

    def draw_adversary(self, result: Result[Opening]) -> str | None:
        """The adversary's strategy as DOT, if there is one."""
        from verifier.equivalence.game.drawing import adversary_to_dot

        strategy = self._strategies(result).get("adversary")
        return None if strategy is None else adversary_to_dot(strategy, self.matrix)

    def headline(self, result: Result[Opening]) -> str:
        if result.found is None:
            return super().headline(result)
        if result.found.no_hypothesis:
            return NEVER_IDENTIFIED
        if not result.found.concepts:
            return NOTHING_TO_ASK
        kinds = ", with membership queries allowed" if self.membership else ""
        if result.value is None:
            return f"The best learner needs {amount(result.lower.value, result.upper.value)} queries{kinds}."
        queries = int(result.value)
        before = f"{queries - 1} before the YES" if self.membership else counted(queries - 1, "counterexamples")
        return f"The best learner needs {counted(queries, 'queries')} ({before}){kinds}."

    def details(self, result: Result[Opening]) -> Json:
        if (opening := result.found) is None:
            return {}
        if opening.no_hypothesis:
            return {"concept": opening.no_hypothesis}
        details: Json = {"concepts": opening.concepts}
        if result.value and not self.membership:
            details["counterexamples"] = int(result.value) - 1
        if isinstance(opening.first_query, int):
            details["first_membership_query"] = self.concepts.domain.name(opening.first_query)
        elif opening.first_query:
            details["first_query"] = opening.first_query
        if opening.longest_run:
            from verifier.equivalence.game.turns import turn_records

            details["longest_run"] = turn_records(opening.longest_run, self.concepts.domain)
        return details

    def echo(self, run: Run) -> dict[str, object]:
        return super().echo(run) | {"membership": "allowed" if self.membership else None}


def _with_names(strategy: Strategy, domain: Domain) -> Json:
    """The form of a certificate, with names in place of numbers."""

    def name(literal: int) -> str:
        return domain.name(abs(literal) - 1)

    def node(position: Position) -> Json:
        replies = [
            {"point": name(literal), "label": int(literal > 0), **dict(zip(("node", "symmetry"), rest, strict=False))}
            for literal, *rest in position.replies
        ]
        asked = name(position.membership) if isinstance(position.membership, int) else None
        named = {
            "sample": {name(literal): int(literal > 0) for literal in position.sample},
            "queries": position.queries,
            "hypothesis": position.hypothesis,
            "membership": asked,
            "by": position.by,
            "replies": replies,
        }
        return {key: part for key, part in named.items() if part is not None}

    symmetries = [
        {domain.name(point): {"to": name(image), "flip": int(image < 0)} for point, image in enumerate(images)}
        for images in strategy.symmetries
    ]
    return {"nodes": list(map(node, strategy.nodes)), "symmetries": symmetries}
