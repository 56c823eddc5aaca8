"""The kind `queries`. Each node of a strategy makes a claim that follows from those of nodes with fewer queries."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from verifier.checker.audit import AboutClass, Audit, Bounds
from verifier.checker.classes import Concepts
from verifier.checker.errors import item_at, needed, require, step
from verifier.checker.evidence.learning import Position, Strategies, Strategy
from verifier.checker.limits import CHECKED_POINTS, ticking
from verifier.checker.rows import Rows, literals_of

Replies = dict[int, tuple[int, int] | None]
"""For each literal, the set of concepts and the queries of the node that it leads to, if any."""


@dataclass(frozen=True)
class AboutGame(AboutClass):
    """How many queries does the best learner need against the worst replies?"""

    hypotheses: Concepts
    membership: bool


def check_queries(question: AboutGame, evidence: Strategies, audit: Audit) -> Bounds:
    """The adversary's strategy proves the lower bound, and the learner's the upper."""
    CHECKED_POINTS.check(question.domain.width, "checking a game")
    if not question.hypotheses.includes(question.concepts.rows.tables):
        return Bounds(math.inf, math.inf)  # that concept never gets a YES
    forced = _follow(question, needed(evidence.adversary, "adversary"), "adversary", _check_adversary)
    enough = _follow(question, needed(evidence.learner, "learner"), "learner", _check_learner)
    require(enough or not len(question.concepts.rows), "the learner has no strategy")
    return Bounds(forced, enough)


def _follow(
    game: AboutGame, strategy: Strategy, player: str, check_node: Callable[[AboutGame, Position, int, Replies], None]
) -> int:
    """The queries of the first node, which stands for the whole class, once every node is checked."""
    concepts, nodes = game.concepts.rows, strategy.nodes
    for symmetry in strategy.symmetries:
        kept = {concepts} if game.hypotheses.is_everything else {concepts, game.hypotheses.rows}
        require(all(rows.are_kept_by(symmetry) for rows in kept), "a symmetry does not keep concepts and hypotheses")
    require(not nodes or not nodes[0].sample, f"the {player} must start from the empty sample")
    samples = [list(map(game.domain.literal, node.sample)) for node in ticking(nodes)]

    def target(node: int, *symmetries: int) -> tuple[int, int]:
        sample = item_at(samples, node)
        for symmetry in symmetries:
            images = item_at(strategy.symmetries, symmetry)
            sample = [images[literal - 1] if literal > 0 else -images[-literal - 1] for literal in sample]
        return concepts.fitting(sample), nodes[node].queries

    for number, node in enumerate(ticking(nodes)):
        with step(f"node {number} of the {player}"):
            require(node.queries >= 1, "a node has one query or more")
            require(all(1 <= len(reply) <= 3 for reply in node.replies), "a reply is a literal, a node and a symmetry")
            replies = {game.domain.literal(label): target(*rest) if rest else None for label, *rest in node.replies}
            require(len(replies) == len(node.replies), "a reply comes twice")
            check_node(game, node, concepts.fitting(samples[number]), replies)
    return nodes[0].queries if nodes else 0


def _plain_run(concepts: Rows, alive: int) -> int:
    """A bound for the learner that asks any concept left. Each counterexample removes one, and settles a point."""
    return min(alive.bit_count(), 1 + sum(0 != alive & column != alive for column in concepts.columns))


def _check_learner(game: AboutGame, node: Position, alive: int, replies: Replies) -> None:
    """The node's queries are enough."""
    concepts, queries = game.concepts.rows, node.queries
    if node.hypothesis is not None:
        require(game.hypotheses.includes([table := game.domain.table(node.hypothesis)]), "the query is not allowed")
        possible = [-literal for literal in literals_of(table, concepts.width)]
    elif node.membership is not None:
        require(game.membership, "membership queries are not allowed")
        possible = [game.domain.literal(node.membership), -node.membership]
    else:
        require(_plain_run(concepts, alive) <= queries, "asking any concept that is left may take too long")
        return
    for literal in ticking(possible):
        left = alive & concepts.having(literal)
        if target := replies.get(literal):
            require(left & target[0] == left, f"the reply {literal} leads to a node that misses a concept")
            is_enough = target[1] < queries
        else:
            is_enough = left.bit_count() < queries or _plain_run(concepts, left) < queries
        require(is_enough, f"the reply {literal} leaves too much to do")


def _check_adversary(game: AboutGame, node: Position, alive: int, replies: Replies) -> None:
    """The node's queries are needed. So is 1 for one concept, and so are 2 for more."""
    concepts, queries = game.concepts.rows, node.queries
    require(alive, "no concept is left")
    if queries == 1:
        return
    # A label that all the concepts have can always be given, and costs the adversary nothing.
    shared = (x if alive & ones else -x for x, ones in enumerate(concepts.columns, 1) if alive & ones in (0, alive))
    stock = {*replies, *shared}
    require(not game.hypotheses.some_has(stock), "some hypothesis gets no counterexample")
    require(not game.membership or len(set(map(abs, stock))) == concepts.width, "some membership query gets no reply")
    if node.by == "counting":
        removed = sorted(((alive & concepts.having(-literal)).bit_count() for literal in replies), reverse=True)
        require(sum(removed[: queries - 1]) < alive.bit_count(), "the replies may remove every concept too soon")
        return
    for literal, target in replies.items():
        left = alive & concepts.having(literal)
        kept, then = target or (left, min(2, left.bit_count()))
        require(kept & left == kept, f"the reply {literal} leads to a node with a concept that it rules out")
        require(then >= queries - 1, f"the reply {literal} gives too much away")
        require(target is None or then < queries, f"the reply {literal} must lead to a node with fewer queries")
