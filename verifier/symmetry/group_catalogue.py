"""A generated catalogue of signed permutation groups.

Abstract groups are drawn as subgroups of products of standard ones. Each acts on the cosets of its subgroups. Where a
subgroup K has index 2 in a larger one, the cosets of K come in pairs, and a pair is a point with its flip. Up to
flipping labels, every transitive signed action arises in one of these two ways. The others are sums of those.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random

import numpy as np

from verifier.model.run import tick
from verifier.symmetry.signed_groups import SignedGroup, kinds_of_elements

MOST_POINTS = 16
_MOST_ORDER = 1440
_DRAWS, _SUBGROUPS_PER_DRAW, _SUMS_PER_DRAW = 500, 14, 2

Permutation = bytes
"""The image of each number. `bytes.translate` composes two quickly."""
Action = tuple[tuple[int, ...], ...]
"""For each generator of an abstract group, the image of each literal."""


def _table(permutation: Permutation) -> bytes:
    return permutation.ljust(256, b"\0")


def _closure(generators: Sequence[Permutation], degree: int) -> list[Permutation]:
    """The elements that they generate, or none if those are too many."""
    elements, tables = [bytes(range(degree))], list(map(_table, generators))
    seen = set(elements)
    for element in elements:
        for table in tables:
            if (product := element.translate(table)) not in seen:
                seen.add(product)
                elements.append(product)
        if len(elements) > _MOST_ORDER:
            return []
    return elements


@cache
def _standard_groups() -> list[list[list[Permutation]]]:
    """Families of groups, each as its elements: symmetric, affine modulo n, projective, and affine on a space."""

    def symmetric(n: int) -> list[Permutation]:
        return [bytes([*range(1, n), 0]), bytes([1, 0, *range(2, n)])]

    def affine(n: int) -> list[Permutation]:
        return [bytes((a * x + b) % n for x in range(n)) for a in range(1, n) if math.gcd(a, n) == 1 for b in (0, 1)]

    def projective(p: int) -> list[Permutation]:
        return [*(move + bytes([p]) for move in affine(p)), bytes([p, *(pow(x, -1, p) for x in range(1, p)), 0])]

    def of_space(p: int, dimension: int) -> list[Permutation]:
        size = p**dimension
        turn = bytes(x // p + x % p * (size // p) for x in range(size))
        # The lowest coordinate becomes a times itself, plus b times the next, plus c.
        changes = (1, 0, 1), (1, 1, 0), (-1, 0, 0)
        return [turn, *(bytes(x - x % p + (a * x + b * (x // p) + c) % p for x in range(size)) for a, b, c in changes)]

    families = [
        list(map(symmetric, range(3, 7))),
        list(map(affine, range(3, MOST_POINTS + 1))),
        [*map(projective, (5, 7, 11)), of_space(2, 3), of_space(3, 2)],
    ]
    return [[_closure(generators, len(generators[0])) for generators in family] for family in families]


def _abstract_group(random: Random) -> list[Permutation]:
    """Generators of a subgroup of a standard group, which may be multiplied by another and by a flip."""
    families = _standard_groups()
    factors = [random.choice(random.choice(families))]
    if random.random() < 1 / 2:
        factors.append(random.choice([factors[0], *families[0][:2], *families[1][:3]]))
    if random.random() < 1 / 2:
        factors.append([b"\0\1", b"\1\0"])

    def element() -> Permutation:
        joined = b""
        for factor in factors:
            joined += bytes(len(joined) + image for image in random.choice(factor))
        return joined

    return [element() for _ in range(random.choice([1, 2, 2, 2, 3]))]


def _actions(generators: list[Permutation], elements: list[Permutation], random: Random) -> Iterator[Action]:
    """Transitive actions on at most `MOST_POINTS` points."""
    degree, tables = len(generators[0]), list(map(_table, generators))
    subgroups = [elements, *([each for each in elements if each[x] == x] for x in (0, degree - 1))]
    for _ in range(_SUBGROUPS_PER_DRAW):
        among = random.choice(subgroups)
        subgroups.append(_closure(random.choices(among, k=random.choice([0, 1, 1, 1, 2, 2, 3])), degree))
    for subgroup in {frozenset(each): each for each in subgroups}.values():
        if len(elements) > 2 * MOST_POINTS * len(subgroup):
            continue
        coset: dict[Permutation, int] = {}
        leaders: list[Permutation] = []
        for element in elements:
            if element not in coset:
                table = _table(element)
                coset |= dict.fromkeys((member.translate(table) for member in subgroup), len(leaders))
                leaders.append(element)
        moves = [[coset[leader.translate(table)] for leader in leaders] for table in tables]
        if len(leaders) <= MOST_POINTS:
            yield tuple(tuple(2 * image + flip for image in move for flip in (0, 1)) for move in moves)
        for other in leaders[1:]:
            partner = [coset[other.translate(_table(leader))] for leader in leaders]
            if all(
                partner[partner[x]] == x and all(m[partner[x]] == partner[m[x]] for m in moves)
                for x in range(len(leaders))
            ):
                order = [each for x, y in enumerate(partner) if x < y for each in (x, y)]
                yield tuple(tuple(order.index(move[x]) for x in order) for move in moves)


@lru_cache(maxsize=2)
def _drawn(seed: int) -> list[list[Action]]:
    """For each abstract group, its actions."""
    random, drawn = Random(seed), list[list[Action]]()
    while len(drawn) < _DRAWS:
        tick()
        generators = _abstract_group(random)
        if len(elements := _closure(generators, len(generators[0]))) > 1:
            drawn.append(list(_actions(generators, elements, random)))
    return drawn


def _sum(actions: Sequence[Action]) -> Action:
    joined: Action = ((),) * len(actions[0])
    for action in actions:
        joined = tuple((*so_far, *(len(so_far) + x for x in move)) for so_far, move in zip(joined, action, strict=True))
    return joined


def _sums(actions: list[Action], literals: int, random: Random) -> Iterator[list[Action]]:
    """Each action on so many literals, and some sums of two or three."""
    yield from ([action] for action in actions if len(action[0]) == literals)
    for _ in range(_SUMS_PER_DRAW):
        parts, left = [], literals
        for last in (False, False, True):
            if fitting := [
                each
                for each in actions
                if len(each[0]) < literals and (len(each[0]) == left or (len(each[0]) < left and not last))
            ]:
                parts += random.choices(fitting, [len(each[0]) ** 2 for each in fitting])
                left -= len(parts[-1][0])
        if not left:
            yield parts


@lru_cache(maxsize=2 * MOST_POINTS)
def groups_on(points: int, seed: int) -> list[tuple[int, SignedGroup]]:
    """Groups with their orders. Larger ones come first, where each further orbit of points counts as 8 times smaller.

    Large groups leave few unknowns, and transitive ones tie all points together.
    """
    random = Random(f"{seed}/{points}")
    found: dict[object, tuple[float, int, SignedGroup]] = {}
    for actions in _drawn(seed):
        tick()
        for parts in _sums(actions, 2 * points, random):
            generators = _sum(parts)
            if len(elements := _closure(list(map(bytes, generators)), 2 * points)) > 1:
                rank = len(elements) / 8 ** len(parts)
                kinds = kinds_of_elements(np.frombuffer(b"".join(elements), np.uint8).reshape(len(elements), -1))
                found.setdefault(kinds, (rank, len(elements), SignedGroup(points, generators)))
    return [(order, group) for _, order, group in sorted(found.values(), key=lambda entry: -entry[0])]
