"""Groups that permute points and flip their labels, given by generators, and their notation."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifier.model.bits import Indices
from verifier.model.errors import BadInput
from verifier.model.literals import literal_masks
from verifier.model.matrix import Matrix
from verifier.symmetry.automorphisms import Group
from verifier.symmetry.orbits import least_in_orbit

_CYCLE = r"\(\s*-?\d{1,3}(?:[\s,]+-?\d{1,3})*\s*\)"


@dataclass(frozen=True)
class SignedGroup:
    """A generator lists the image of each literal, where 2x is the point x and 2x + 1 is that point flipped."""

    points: int
    generators: tuple[tuple[int, ...], ...]

    def images(self, tables: Indices, *, flipping: bool = True) -> list[Indices]:
        """For each generator, what it makes of these functions. Without `flipping` they are sets of points."""
        labels = tables[:, None] >> np.arange(self.points) & 1
        moves = (np.array(generator[::2]) for generator in self.generators)
        return [(labels ^ move & flipping) @ (1 << (move >> 1)) for move in moves]

    def orbits_of_functions(self) -> Indices:
        """For each function, the least one in its orbit."""
        return least_in_orbit(1 << self.points, self.images(np.arange(1 << self.points)))

    def __str__(self) -> str:
        """As `read_group` reads it."""
        names = list(map(str, range(1, self.points + 1)))
        return "; ".join(in_cycles(generator, names, "-") or "(1)" for generator in self.generators) or "(1)"


def in_cycles(images: Sequence[int], names: Sequence[str], flip: str) -> str:
    """A symmetry as its cycles. In (1 -2), point 2 gets the opposite of the label of point 1, and back again."""
    cycles, seen = [], set[int]()
    for start in range(0, len(images), 2):
        if start >> 1 not in seen and images[start] != start:
            cycle = [start]
            while images[cycle[-1]] != start:
                cycle.append(images[cycle[-1]])
            seen.update(literal >> 1 for literal in cycle)
            cycles.append(f"({' '.join(flip * (literal & 1) + names[literal >> 1] for literal in cycle)})")
    return "".join(cycles)


def kinds_of_elements(images: NDArray[Any]) -> frozenset[tuple[int, int]]:
    """How many literals each element and its square fix or flip. Only conjugate groups are likely to agree."""
    literals, kinds = np.arange(images.shape[1]), np.zeros(len(images), np.int64)
    for power in (images, np.take_along_axis(images, images, 1)):
        kinds = kinds << 30 | (power == literals).sum(axis=1) << 15 | (power == literals ^ 1).sum(axis=1)
    return frozenset(Counter(kinds.tolist()).items())


def read_group(text: str, points: int) -> SignedGroup:
    """The group `cyclic`, `dihedral`, or with generators in cycles. Points count from 1, and a minus flips one.

    >>> print(read_group("(1,2,3), (1 -1)(2 -3)", 3))
    (1 2 3); (1 -1)(2 -3)
    """
    turn = f"({' '.join(map(str, range(1, points + 1)))})"
    mirror = "".join(f"({x} {points + 1 - x})" for x in range(1, points // 2 + 1)) or "(1)"
    written = {"cyclic": turn, "dihedral": f"{turn}; {mirror}"}.get(text.strip().lower(), text)
    generators = re.split(r"(?<=\))\s*[;,]", written)
    if not all(re.fullmatch(rf"\s*(?:{_CYCLE}\s*)+", generator) for generator in generators):
        raise BadInput(f'cannot read the group {text!r}: write cyclic, dihedral, or generators as in "(1 2 3); (1 -1)"')
    return SignedGroup(points, tuple(_generator(generator, points) for generator in generators))


def _generator(text: str, points: int) -> tuple[int, ...]:
    images: dict[int, int] = {}
    for cycle in re.findall(_CYCLE, text):
        numbers = list(map(int, re.findall(r"-?\d+", cycle)))
        if not all(1 <= abs(number) <= points for number in numbers):
            raise BadInput(f"the cycle {cycle} names a point that is not from 1 to {points}")
        literals = [2 * abs(number) - 2 + (number < 0) for number in numbers]
        for literal, image in zip(literals, [*literals[1:], literals[0]], strict=True):
            if any(images.setdefault(literal ^ flip, image ^ flip) != image ^ flip for flip in (0, 1)):
                raise BadInput(f"{text.strip()} sends point {literal // 2 + 1} to two places; put ; between generators")
    return tuple(images.get(literal, literal) for literal in range(2 * points))


def symmetries_of(matrix: Matrix) -> tuple[int, SignedGroup]:
    """A group that keeps the class, with its order. It is the whole one unless the class is very large."""
    group = Group([matrix])
    generators = [*group.generators]
    order, twins = group.order, defaultdict(list)
    for literal, rows in enumerate(literal_masks(matrix)):  # that search leaves out the swaps of equal columns
        twins[rows].append(literal)
    for equal in (literals for literals in twins.values() if not literals[0] % 2):
        order *= math.factorial(len(equal))
        for cycle in {tuple(equal[:2]), tuple(equal)} if len(equal) > 1 else ():
            move, literals = group.identity.copy(), np.array(cycle)
            move[literals], move[literals ^ 1] = np.roll(literals, -1), np.roll(literals ^ 1, -1)
            generators.append(move)
    return order, SignedGroup(matrix.width, tuple(sorted(tuple(move.tolist()) for move in generators)))
