"""The strategies of both players as graphs, in the form that docs/certificates.md specifies."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from verifier.checker.evidence.learning import Position, Reply, Strategy
from verifier.equivalence.game.search import Equivalence, Game, MembershipAt, Replies
from verifier.families.tables import table_text
from verifier.model.errors import Fault
from verifier.model.literals import lacked_by, numbered
from verifier.model.run import tick
from verifier.symmetry.automorphisms import Permutation


def learner_strategy(game: Game, queries: int, first: int | MembershipAt | None = None) -> Strategy:
    """The learner's strategy, for a number of queries that is enough. It may be given its `first` query."""
    return _Learner(game, first).build(queries)


def adversary_strategy(game: Game, queries: int) -> Strategy:
    """The adversary's strategy, for a number of queries that is needed."""
    return _Adversary(game).build(queries)


def _without_move(sample: list[int], queries: int) -> Position:
    return Position(sample=tuple(map(numbered, sample)), queries=queries, replies=())


class _Builder(ABC):
    def __init__(self, game: Game) -> None:
        self.game, self.board = game, game.board
        self._pending: list[tuple[int, list[int], int]] = []
        self._by_concepts: dict[tuple[int, int], list[int]] = {}
        self._by_form: dict[tuple[bytes, int], tuple[int, Permutation]] = {}
        self._symmetries: dict[tuple[int, ...], int] = {}

    def build(self, queries: int) -> Strategy:
        nodes = []
        if queries:
            self._pending.append((self.board.everything, [], queries))
        for alive, sample, left in self._pending:
            tick()
            nodes.append(self._node(alive, sample, left))
        return Strategy(tuple(nodes), tuple(self._symmetries))

    @abstractmethod
    def _node(self, alive: int, sample: list[int], queries: int) -> Position: ...

    def _place(self, alive: int, sample: list[int], queries: int) -> list[int]:
        """A node for these concepts, which is new unless there is one for them or for an image of them."""
        if (alive, queries) not in self._by_concepts:
            place = [len(self._pending)]
            if self.game.uses_symmetry(queries):
                form, ours = self.board.standard_form(alive)
                place[0], theirs = self._by_form.setdefault((form, queries), (place[0], ours))
                if place[0] < len(self._pending) and self._pending[place[0]][0] != alive:
                    images = tuple(map(numbered, ours[np.argsort(theirs)][1::2].tolist()))
                    place.append(self._symmetries.setdefault(images, len(self._symmetries)))
            if place[0] == len(self._pending):
                self._pending.append((alive, sample, queries))
            self._by_concepts[alive, queries] = place
        return self._by_concepts[alive, queries]


class _Learner(_Builder):
    def __init__(self, game: Game, first: int | MembershipAt | None) -> None:
        super().__init__(game)
        self._first = first

    def _node(self, alive: int, sample: list[int], queries: int) -> Position:
        width, node = self.board.concepts.width, _without_move(sample, queries)
        given = None if sample else self._first
        if given is None and self.board.plain_bound(alive) <= queries:
            return node
        move = self.game.move(alive, queries) if given is None else given
        match self.board.hypotheses.table(move.hypotheses) if isinstance(move, Equivalence) else move:
            case int(table):
                node = replace(node, hypothesis=table_text(table, width))
                replies = lacked_by(table, width)
            case MembershipAt(point):
                node, replies = replace(node, membership=point + 1), [2 * point, 2 * point + 1]
            case _:
                raise Fault("the learner loses a game that it had won")
        edges: list[Reply] = []
        placed: dict[int, list[int]] = {}
        lefts = {literal: alive & self.board.having[literal] for literal in replies}
        for literal, left in sorted(lefts.items(), key=lambda item: -item[1].bit_count()):
            if left.bit_count() >= queries and self.board.plain_bound(left) >= queries:
                cover = next((other for other in placed if left & other == left), left)
                if cover not in placed:
                    enough = min(queries - 1, self.game.known(left, queries - 1).upper)
                    placed[left] = self._place(left, [*sample, literal], enough)
                edges.append((numbered(literal), *placed[cover]))
        return replace(node, replies=tuple(edges))


class _Adversary(_Builder):
    def _node(self, alive: int, sample: list[int], queries: int) -> Position:
        node = _without_move(sample, queries)
        if queries <= 1:
            return node
        move = self.game.move(alive, queries - 1)
        if not isinstance(move, Replies):
            raise Fault("the adversary loses a game that it had won")
        literals = move.literals
        if not self.game.membership:
            literals = self.board.essential(self.board.options(alive)[0], literals)
        if move.counting:
            return replace(node, by="counting", replies=tuple((numbered(literal),) for literal in literals))
        edges: list[Reply] = []
        placed: dict[int, list[int]] = {}
        lefts = {literal: alive & self.board.having[literal] for literal in literals}
        for literal, left in sorted(lefts.items(), key=lambda item: item[1].bit_count()):
            core = next((other for other in placed if left & other == other), left)
            if core not in placed:
                placed[left] = self._place(left, [*sample, literal], queries - 1) if queries > 3 else []
            edges.append((numbered(literal), *placed[core]))
        return replace(node, replies=tuple(edges))
