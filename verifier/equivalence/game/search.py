"""The exact query game: the fewest queries, the final YES among them, that identify any of the concepts left.

A position is the set V of concepts that fit the replies so far, and a reply is a literal: a point with its label. The
search decides one thing, whether k queries are enough for V, and finds the value by trying several k.

With k queries to go, call a reply bad if the concepts it leaves need more than k - 1. The counterexamples to a
hypothesis are the literals that it lacks. So the learner wins just if some hypothesis has every bad literal, or, with
membership queries, if some point has no bad label. That needs a verdict on each reply at most, not on each hypothesis.

Most replies never need one. The search assumes the best of each, and takes as its favourite a hypothesis that has the
replies that leave the most concepts. It looks only into the counterexamples to that favourite. When one proves bad,
the hypotheses that lack it are dropped and a new favourite is taken, until one survives or none is left.

Four things cut the search short:

- Counting. Few concepts, or few points in dispute, are won by asking any concept. And the adversary wins if it can meet
  every query with replies that remove too few concepts, which is Angluin's argument by approximate fingerprints.
- Inclusion. Part of a good set is good, and a set that contains a bad one is bad.
- Memory. Bounds are kept for each set, and shared with its images under the symmetries of the game.
- Other solvers, which take over the subgames of a long search: see `solvers`.

Before any search, the upper bound is that of a learner who asks any concept left. If any function may be asked, it asks
the majority vote, which takes at most ⌊log₂|C|⌋ + 1 queries.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import TypeVar

from verifier.equivalence.game import memory
from verifier.equivalence.game.board import Board
from verifier.equivalence.game.memory import Known, Memo
from verifier.equivalence.game.solvers import Solver, methods_for
from verifier.model import bits
from verifier.model.matrix import Matrix
from verifier.model.run import current_run, spend, tick

LEAST_QUERIES_FOR_SYMMETRY: float = 4
"""A shorter game is played out faster than it is recognised. -inf forces symmetry on, and inf keeps it off."""

_SUBGAMES_PER_TURN = 16
_TURNS_PER_PROBE = 8
_TURNS_PER_GREEDY_TURN, _LAST_GREEDY_TURN = 3, 2**15
_STEPS_PER_SOLVER_TURN = 40_000
"""What a budget is charged each time that another solver pauses."""


@dataclass(frozen=True, slots=True)
class Equivalence:
    """Any one of this set of hypotheses wins."""

    hypotheses: int


@dataclass(frozen=True, slots=True)
class MembershipAt:
    """A membership query at this point wins."""

    point: int


@dataclass(frozen=True, slots=True)
class Replies:
    """With these literals and the unanimous ones, the adversary can meet every query.

    If `counting`, they remove too few concepts to matter. Otherwise each of them is bad.
    """

    literals: list[int]
    counting: bool = False


Move = Equivalence | MembershipAt | Replies
Outcome = TypeVar("Outcome")
Asking = Generator[int, bool, Outcome]
"""Yields sets of concepts, and is told of each whether one query fewer is enough for it."""


class Game:
    """The game on the distinct rows of `concepts`. A set of concepts, `alive`, is a bit mask of those rows.

    `hypotheses` is a matrix on the same domain, or None for all functions. `membership` also allows membership queries.
    `symmetry` switches a speed-up, and changes no value. If the current run has a budget, the search draws on it.
    """

    def __init__(
        self, concepts: Matrix, hypotheses: Matrix | None, *, membership: bool = False, symmetry: bool = True
    ) -> None:
        self.board = Board(concepts, hypotheses)
        self.membership = membership
        self._symmetry = symmetry
        self._memo = Memo(len(concepts), concepts.width)
        self._subgames = 0
        self._methods = methods_for(self.board)
        self._hand_over_at = self._methods[0].steps_before(self.board)
        self._solver: Solver | None = None

    def value(self, alive: int | None = None) -> int | float:
        """The fewest queries for any set of concepts, by default all. Infinite if one of them is no hypothesis."""
        alive = self.board.everything if alive is None else alive
        if alive & self.board.unaskable:
            return math.inf
        game, alive = self._closed(alive)
        return min(upper for _, upper in game.bounds(alive))

    def best_hypothesis(self, alive: int) -> int | None:
        """A row of the hypotheses that starts an optimal strategy, or None if none does."""
        if not alive or alive & self.board.unaskable or self.board.listed is None:
            return None
        game, alive = self._closed(alive)
        move = game.move(alive, int(game.value(alive)))
        return bits.lowest(move.hypotheses) if isinstance(move, Equivalence) else None

    def _closed(self, alive: int) -> tuple[Game, int]:
        """A game and the same concepts in it. Sets are known by their samples, so one with none gets a new game."""
        if not alive or self.board.is_closed(alive):
            return self, alive
        concepts = self.board.concepts.take(bits.labels_of(alive, len(self.board.concepts)))
        game = Game(concepts, self.board.listed, membership=self.membership, symmetry=self._symmetry)
        return game, game.board.everything

    # From here on, `alive` holds just the concepts that fit some sample, and each of them is a hypothesis.

    def counting_bounds(self, alive: int) -> tuple[int, int]:
        """A lower and an upper bound on the queries, with no search.

        Below is Angluin's count. Above is the least of `Board.plain_bound`, `Board.size_bound`, and one query more
        than the most concepts that a counterexample to the favourite hypothesis leaves.
        """
        size = alive.bit_count()
        if size <= 2:
            return size, size
        favourites, replies = self.board.options(alive)
        place = 0
        while favourites := self.board.hypotheses.having(favourites, replies[place][1]):
            place += 1
        lower = 1 + _queries_outlasted(size, self._fingerprints(replies, place))
        return lower, min(1 + len(replies) // 2, self.board.size_bound(size), 1 + replies[place][0])

    def bounds(self, alive: int) -> Iterator[tuple[int, int]]:
        """Ever closer lower and upper bounds on the queries, from `counting_bounds` until they meet.

        Searches for several numbers of queries take turns. Most turns go to the lower bound, where a search is
        shortest. The rest go to the middle and to the upper bound, so that a run that is cut short has moved both.
        Beside them it plays the learner of `learn`, for as long as that may do better than the upper bound.
        """
        lower, upper = self.counting_bounds(alive)
        yield lower, upper
        searches: dict[int, Generator[None, None, bool]] = {}
        greedy = self._best_share_bounds(alive, lower)
        turn = probe = greedy_run = 0
        while lower < upper:
            turn += 1
            if not turn % _TURNS_PER_GREEDY_TURN and turn <= _LAST_GREEDY_TURN and greedy_run < upper:
                greedy_run = next(greedy, upper)
                if (enough := self.known(alive, lower).upper) < upper:
                    upper = enough
                    yield lower, upper
                    continue
            probe = probe if lower < probe < upper else (lower + upper) // 2
            queries = lower if turn % _TURNS_PER_PROBE else probe if turn // _TURNS_PER_PROBE % 2 else upper - 1
            try:
                next(searches.setdefault(queries, self.enough(alive, queries)))
            except StopIteration as stop:
                lower, upper = (lower, queries) if stop.value else (queries + 1, upper)
                known = self.known(alive, queries)
                lower, upper = max(lower, known.lower), min(upper, known.upper)
                searches = {k: search for k, search in searches.items() if lower <= k < upper}
                yield lower, upper

    def _best_share_bounds(self, root: int, queries: int) -> Iterator[int]:
        """Follow the best-share learner through every reply, until the memo holds a bound as good as its worst run.

        It pauses by yielding `queries`, which is raised to the length of each longer run that it meets.
        """
        metered, opened = current_run().budget is not None, 0
        stack: list[tuple[int, Known, Iterator[tuple[int, int]]]] = []
        alive: int | None = root
        while alive or stack:
            left = queries - len(stack)
            if alive:
                tick()
                if metered:
                    self._pay_for_look_up(left)
                if alive.bit_count() == 1:
                    queries = max(queries, len(stack) + 1)
                elif (known := self.known(alive, left)).upper > left:
                    known.record(self.board.plain_bound(alive), True)
                    if known.upper > left:
                        stack.append((alive, known, iter(self.board.against_best_share(alive))))
                alive, opened = None, opened + 1
                if not opened % _SUBGAMES_PER_TURN:
                    self._memo.make_room()
                    yield queries
                continue
            before, known, replies = stack[-1]
            size, literal = next(replies, (0, 0))
            if size > max(0, left):
                alive = before & self.board.having[literal]
            else:  # this reply and the later ones leave so few that they can be asked one by one
                known.record(left + 1, True)
                stack.pop()

    def enough(self, alive: int, queries: int) -> Generator[None, None, bool]:
        """Whether so many queries identify each of the concepts. It pauses now and then, as every `Solver` does."""
        known = self.known(alive, queries)
        if known.lower <= queries < known.upper:
            return not isinstance((yield from self._search(alive, queries)), Replies)
        return known.upper <= queries

    def move(self, alive: int, queries: int) -> Move:
        """The learner's first query if this many are enough, and else the adversary's replies."""
        search = self._search(alive, queries)
        while True:
            try:
                next(search)
            except StopIteration as stop:
                move: Move = stop.value
                return move

    def uses_symmetry(self, queries: int) -> bool:
        """Whether subgames of so many queries are recognised up to symmetry."""
        return self._symmetry and queries >= LEAST_QUERIES_FOR_SYMMETRY and bool(self.board.group.levels)

    def known(self, alive: int, queries: int) -> Known:
        """The record that is shared by the set and, if so many `queries` make that worth while, by its images."""
        memo = self._memo
        known = memo.by_concepts.get(alive)
        if known is None:
            size = alive.bit_count()
            known = Known(min(2, size), self.board.size_bound(size))
            if self.uses_symmetry(queries):
                known = memo.by_form.setdefault(self.board.standard_form(alive)[0], known)
            memo.by_concepts[alive] = known
        return known

    def _search(self, root: int, queries: int) -> Generator[None, None, Move]:
        """The winner's move, with pauses. It runs `_play` depth first, and answers each of its questions.

        The stack is explicit, since games can be longer than Python's is deep.
        """
        metered = current_run().budget is not None
        if metered:
            self._pay_for_look_up(queries)
        self._memo.make_room()
        stack = [(self._play(root, queries), self.known(root, queries))]
        enough: bool | None = None  # the verdict that the top of the stack waits for, or None if it has not begun
        while True:
            play, known = stack[-1]
            try:
                alive = next(play) if enough is None else play.send(enough)
            except StopIteration as stop:
                enough = not isinstance(stop.value, Replies)
                known.record(queries, enough)
                stack.pop()
                queries += 1
                if not stack:
                    move: Move = stop.value
                    return move
                continue
            if queries <= 2:
                enough = alive.bit_count() < queries
                continue
            if metered:
                self._pay_for_look_up(queries - 1)
            known = self.known(alive, queries - 1)
            if not known.lower < queries <= known.upper:
                enough = known.upper < queries
                continue
            while self._subgames >= self._hand_over_at:
                self._offer_to_next_method()
            if self._solver:
                verdict = self._solver.enough(alive, queries - 1)
                enough = yield from (self._paying(verdict) if metered else verdict)
                known.record(queries - 1, enough)
            else:
                queries -= 1
                stack.append((self._play(alive, queries), known))
                enough = None
                self._subgames += 1
                if not self._subgames % _SUBGAMES_PER_TURN:
                    self._memo.make_room()
                    yield

    def _offer_to_next_method(self) -> None:
        """Start the preferred solver if it fits in memory, and otherwise wait for the time of the next."""
        if self._methods[0].fits(self.board):
            self._memo.share = memory.MEMO_SHARE_BESIDE_SOLVER
            self._memo.make_room()
            self._solver = self._methods[0].start(self.board, self.membership, self._symmetry)
            self._hand_over_at = math.inf
        else:
            del self._methods[0]
            self._hand_over_at = self._methods[0].steps_before(self.board)

    def _pay_for_look_up(self, queries: int) -> None:
        concepts = self.board.concepts
        levels = len(self.board.group.levels) if self.uses_symmetry(queries) else 0
        spend(100 + (8 + levels) * concepts.width + 200 * levels, len(concepts))

    def _paying(self, verdict: Generator[None, None, bool]) -> Generator[None, None, bool]:
        """The same verdict, with a charge at each pause."""
        while True:
            try:
                next(verdict)
            except StopIteration as stop:
                return bool(stop.value)
            spend(_STEPS_PER_SOLVER_TURN, len(self.board.concepts))
            yield

    def _play(self, alive: int, queries: int) -> Asking[Move]:
        """The winner's move in one position, given the verdicts that it asks for on the positions that follow."""
        tick()
        useful, replies = self.board.options(alive)
        if len(replies) < 2 * queries:  # each counterexample settles one of the open points
            return Equivalence(useful)
        concepts_having, having = self.board.having, self.board.hypotheses.having
        verdicts: dict[int, bool] = {}
        good: list[int] = []
        bad: list[int] = []

        def judge(literal: int) -> Asking[bool]:
            """Whether the reply is good. Part of a good one is good, and what contains a bad one is bad."""
            left = alive & concepts_having[literal]
            if any(left & other == left for other in good):
                verdict = True
            elif any(left & other == other for other in bad):
                verdict = False
            else:
                verdict = yield left
                (good if verdict else bad).append(left)
            verdicts[literal] = verdict
            return verdict

        while useful:  # the hypotheses that have every reply known to be bad
            favourites = useful
            for place, (left, literal) in enumerate(replies):
                if left < queries:  # these can be asked one by one
                    return Equivalence(favourites)
                if kept := having(favourites, literal):
                    favourites = kept
                    continue
                # The reply is a counterexample to every favourite.
                if not verdicts:
                    fingerprints = self._fingerprints(replies, place)
                    if _queries_outlasted(alive.bit_count(), fingerprints) >= queries:
                        return Replies([literal for _, literal in fingerprints], counting=True)
                if literal not in verdicts and not (yield from judge(literal)):
                    useful = having(useful, literal)
                    break
            else:
                return Equivalence(favourites)
        if self.membership:
            for left, literal in replies[len(replies) // 2 :]:  # each point once, by its rarer label
                if not (verdicts.get(literal, True) and verdicts.get(literal ^ 1, True)):
                    continue
                if (yield from judge(literal ^ 1)) and (left < queries or (yield from judge(literal))):
                    return MembershipAt(literal >> 1)
        return Replies([literal for literal, verdict in verdicts.items() if not verdict])

    def _fingerprints(self, replies: list[tuple[int, int]], last: int) -> list[tuple[int, int]]:
        """The first replies, enough to meet every query, given that no hypothesis has all those up to `last`."""
        return replies[: max(last + 1, len(replies) // 2 if self.membership else 0)]


def _queries_outlasted(size: int, fingerprints: list[tuple[int, int]]) -> int:
    """Angluin's count: how many of these replies, the costliest first, are sure to leave one of `size` concepts."""
    removed = 0
    for given, (left, _) in enumerate(reversed(fingerprints)):
        removed += size - left
        if removed >= size:
            return given
    return len(fingerprints)
