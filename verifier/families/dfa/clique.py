"""A lower bound on the states of a DFA that fits a sample: words that must all end in different states.

A certificate holds the words, so the choice can be tuned.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import lru_cache

from verifier.model import bits
from verifier.model.domain import Words
from verifier.model.run import tick
from verifier.model.sample import Sample

_CANDIDATES = 256
"""How many prefixes are compared: those that most words begin with."""


@lru_cache(maxsize=1)  # every size asks again
def distinct_prefixes(words: Words, sample: Sample) -> tuple[int, ...]:
    """Words of which each two have a suffix that the sample accepts after one and rejects after the other.

    They are a clique in Heule and Verwer's consistency graph, found greedily. The result is in order and not empty.
    """
    letters = len(words.letters)
    below = Counter({0: 0})
    for point in sample:
        tick()
        below[point] += 1
        while point:
            point = (point - 1) // letters
            below[point] += 1
    nodes = sorted(below, key=lambda node: (-below[node], node))[:_CANDIDATES]
    apart = _told_apart(words, sample, nodes)
    cliques = (_clique_around(start, apart) for start in range(len(nodes)))
    return tuple(sorted(nodes[position] for position in max(cliques, key=len)))


def _told_apart(words: Words, sample: Sample, nodes: list[int]) -> list[int]:
    """For each node, a bit for each node that some suffix tells from it."""
    letters, positions = len(words.letters), {node: position for position, node in enumerate(nodes)}
    before: dict[tuple[int, ...], list[int]] = defaultdict(lambda: [0, 0])  # by suffix, and then by label
    for point, label in sample.items():
        tick()
        word, node = words.word(point), 0
        for depth in range(len(word) + 1):
            if node not in positions:
                break
            before[tuple(word[depth:])][label] |= 1 << positions[node]
            node = node * letters + word[depth] + 1 if depth < len(word) else node
    apart = [0] * len(nodes)
    for rejecting, accepting in {tuple(pair) for pair in before.values() if all(pair)}:
        tick()
        for these, those in (rejecting, accepting), (accepting, rejecting):
            for position in bits.members(these):
                apart[position] |= those
    return apart


def _clique_around(start: int, neighbours: list[int]) -> list[int]:
    clique, left = [start], neighbours[start]
    while left:
        tick()
        clique.append(max(bits.members(left), key=lambda node: (neighbours[node] & left).bit_count()))
        left &= neighbours[clique[-1]]
    return clique
