"""What "this parameter is at least k" means for an unknown class, where k is one of its values but the least."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, partial
from itertools import combinations
from typing import Any

from verifier.checker.errors import Rejected
from verifier.checker.unknowns.circuits import ALWAYS, NEVER, WHOLE_CUBE, Subcube, UnknownClass, on_subcubes, subsets

Threshold = Callable[[UnknownClass, int], int]


@dataclass(frozen=True)
class Recursion:
    """A parameter that is a whole number on every non-empty class with a point, and that permuting points keeps.

    Either `at_least` defines it, or the next three give consequences of its value. Those may make new variables, and
    must be true for some values of them. One that is left out says nothing, which is safe.
    """

    at_least: Threshold | None = None
    """Equal to "the parameter is at least k"."""
    _: KW_ONLY
    if_at_least: Threshold | None = None
    if_below: Threshold | None = None
    lemma: Callable[[UnknownClass, int, Any], tuple[bool, int]] | None = None
    """From k and any hint: a truth value of "at least k", and a consequence of it. A bad hint is `Rejected`."""
    values: Callable[[int], range] = lambda points: range(points + 1)
    """All that it can be on so many points."""
    kept_by_flips: bool = True


def _size(unknown: UnknownClass, k: int) -> int:
    reached = [ALWAYS] + [NEVER] * k  # how many concepts there are so far, at least
    for member, functions in Counter(map(unknown.holds, range(1 << unknown.points))).items():
        with_it = [unknown.all([member, reached[max(0, count - functions)]]) for count in range(k + 1)]
        reached = list(map(unknown.any, zip(reached, with_it, strict=True)))
    return reached[k]


def _vc(unknown: UnknownClass, k: int) -> int:
    return unknown.any(
        unknown.all(unknown.some((fixed, ones)) for ones in subsets(fixed)) for fixed in unknown.distinct_point_sets(k)
    )


@on_subcubes
def _mistake_tree(unknown: UnknownClass, subcube: Subcube, depth: int) -> int:
    if not depth:
        return unknown.some(subcube)
    return unknown.any(
        unknown.all(_mistake_tree(unknown, half, depth - 1) for half in halves) for halves in unknown.halves(subcube)
    )


def _views(unknown: UnknownClass, function: int, size: int) -> list[Subcube]:
    """The function's samples of so many labels."""
    return [(fixed, function & fixed) for fixed in unknown.point_sets(size)]


def _unspecified(unknown: UnknownClass, function: int, k: int) -> int:
    """Any k - 1 of the function's labels fit two concepts."""
    return unknown.all(map(unknown.many, _views(unknown, function, k - 1)))


def hard_to_teach(unknown: UnknownClass, k: int) -> UnknownClass:
    """The concepts that need k labels or more. `rtd` is below k if repeating this leaves none."""
    return unknown.like([unknown.all([unknown.holds(f), _unspecified(unknown, f, k)]) for f in unknown.functions])


def _teaching(unknown: UnknownClass, k: int) -> int:
    return unknown.any(hard_to_teach(unknown, k).members)


def _min_teaching(unknown: UnknownClass, k: int) -> int:
    return unknown.all(unknown.any([-unknown.some(cube), unknown.many(cube)]) for cube in unknown.subcubes(k - 1))


def _extended_teaching(unknown: UnknownClass, k: int) -> int:
    return unknown.any(_unspecified(unknown, f, k) for f in unknown.functions)


def _consistency(unknown: UnknownClass, k: int) -> int:
    return unknown.any(
        unknown.all([-unknown.holds(f), *map(unknown.some, _views(unknown, f, k - 1))]) for f in unknown.functions
    )


def _surrounded(unknown: UnknownClass, subcube: Subcube) -> list[int]:
    """For each label of the sample: with that one changed, it fits a concept."""
    fixed, ones = subcube
    return [unknown.some((fixed, ones ^ 1 << x)) for x in range(unknown.points) if fixed >> x & 1]


def _star(unknown: UnknownClass, k: int) -> int:
    return unknown.any(unknown.all([unknown.some(cube), *_surrounded(unknown, cube)]) for cube in unknown.subcubes(k))


def _hollow_star(unknown: UnknownClass, k: int) -> int:
    cubes = (cube for size in range(k, unknown.points + 1) for cube in unknown.subcubes(size))  # a part of one is none
    return unknown.any(unknown.all([-unknown.some(cube), *_surrounded(unknown, cube)]) for cube in cubes)


@on_subcubes
def _identified(unknown: UnknownClass, subcube: Subcube, queries: int) -> int:
    """So many membership queries leave one concept or none."""
    splits = unknown.halves(subcube) if queries else []
    asked = (unknown.all(_identified(unknown, half, queries - 1) for half in halves) for halves in splits)
    return unknown.any([-unknown.many(subcube), *asked])


@on_subcubes
def _learnt(unknown: UnknownClass, subcube: Subcube, queries: int, membership: bool) -> int:
    """So many queries get a YES. A hypothesis outside the subcube has a counterexample that teaches nothing."""
    ways = [-unknown.some(subcube)]
    if queries:
        fixed, ones = subcube
        free = [x for x in range(unknown.points) if not fixed >> x & 1]
        after = [[_learnt(unknown, half, queries - 1, membership) for half in two] for two in unknown.halves(subcube)]
        for hypothesis in (ones | rest for rest in subsets((1 << unknown.points) - 1 - fixed)):
            contradicted = (two[1 - (hypothesis >> x & 1)] for x, two in zip(free, after, strict=True))
            ways.append(unknown.all([unknown.holds(hypothesis), *contradicted]))
        if membership:
            ways += map(unknown.all, after)
    return unknown.any(ways)


def _sq_dim(unknown: UnknownClass, k: int) -> int:
    """Some k concepts have pairwise |correlation| at most 1/k. Negating one changes no |correlation|."""
    points = unknown.points

    @cache
    def among(functions: tuple[int, ...], wanted: int) -> int:
        if not wanted or len(functions) < wanted:
            return NEVER if wanted else ALWAYS
        ways = []
        for f in functions:
            far = (g for g in functions if g > f and abs(points - 2 * (f ^ g).bit_count()) * k <= points)
            either_sign = unknown.any([unknown.holds(f), unknown.holds((1 << points) - 1 - f)])
            ways.append(unknown.all([either_sign, among(tuple(far) if wanted > 1 else (), wanted - 1)]))
        return unknown.any(ways)

    return among(tuple(range(1 << points - 1)), k)


def _has_hard_subclass(unknown: UnknownClass, k: int) -> int:
    """`rtd` is the most `min_teaching` of a non-empty subclass. One that attains it serves for every k."""
    if "subclass" not in unknown.memory:
        members = [-unknown.circuit.variable() for _ in unknown.members]
        unknown.memory["subclass"] = unknown.like(members, within=unknown)
        unknown.circuit.require(*members)
        for inner, outer in zip(members, unknown.members, strict=True):
            unknown.circuit.require(-inner, outer)
    return _min_teaching(unknown.memory["subclass"], k)


def _not_stuck(unknown: UnknownClass, k: int, rounds: int = 0) -> int:
    """What is left after so many rounds of teaching is a subclass, so it is empty or has `min_teaching` below k."""
    if rounds not in range(len(unknown.members) + 1):
        raise Rejected("there are no more rounds than functions")
    left = unknown.memory.setdefault(("left", k), [unknown])
    while len(left) <= rounds:
        left.append(hard_to_teach(left[-1], k))
    return unknown.any([-left[rounds].some(WHOLE_CUBE), -_min_teaching(left[rounds], k)])


def _has_teacher(unknown: UnknownClass, k: int) -> int:
    """Each function gets fewer than k points, and any two concepts differ at a point that one of them got."""
    if len(unknown.members) < 1 << unknown.points:  # a symmetric class need not have a symmetric teacher
        return ALWAYS
    circuit, points, exists = unknown.circuit, range(unknown.points), unknown.circuit.variable()
    taken = [[circuit.variable() for _ in points] for _ in unknown.functions]
    for row in taken:
        for too_many in combinations(row, k):
            circuit.require(*(-each for each in too_many))
    for f, g in combinations(unknown.functions, 2):
        apart = (taken[either][x] for x in points if (f ^ g) >> x & 1 for either in (f, g))
        circuit.require(-exists, -unknown.holds(f), -unknown.holds(g), *apart)
    return exists


def _clashes(unknown: UnknownClass, k: int, sets: Sequence[int]) -> tuple[bool, int]:
    """If `nctd` is k or more, then under any choice of fewer than k points for each function, two concepts clash."""
    if len(sets) != 1 << unknown.points or any(chosen < 0 or chosen.bit_count() >= k for chosen in sets):
        raise Rejected(f"each function needs a set of fewer than {k} points")
    pairs = (
        pair for pair in combinations(range(len(sets)), 2) if not (pair[0] ^ pair[1]) & (sets[pair[0]] | sets[pair[1]])
    )
    return True, unknown.any(unknown.all(map(unknown.holds, pair)) for pair in pairs)


def _queries(unknown: UnknownClass, k: int, membership: bool) -> int:
    return -_learnt(unknown, WHOLE_CUBE, k - 1, membership)


RECURSIONS: dict[str, Recursion] = {
    "size": Recursion(_size, values=lambda points: range(1, 2**points + 1)),
    "points": Recursion(lambda unknown, k: NEVER, values=lambda points: range(points, points + 1)),
    "vc": Recursion(_vc),
    "littlestone": Recursion(lambda unknown, k: _mistake_tree(unknown, WHOLE_CUBE, k)),
    "teaching": Recursion(_teaching),
    "min_teaching": Recursion(_min_teaching),
    "rtd": Recursion(
        if_at_least=_has_hard_subclass,
        if_below=_not_stuck,
        lemma=lambda unknown, k, rounds: (False, _not_stuck(unknown, k, rounds)),
    ),
    "nctd": Recursion(if_below=_has_teacher, lemma=_clashes),
    "extended_teaching": Recursion(_extended_teaching),
    "star": Recursion(_star),
    "hollow_star": Recursion(_hollow_star),
    "consistency": Recursion(_consistency),
    "strong_consistency": Recursion(_hollow_star),
    # Each counterexample to a hypothesis that fits the earlier ones is at a new point.
    "eq": Recursion(partial(_queries, membership=False), values=lambda points: range(1, points + 2)),
    "mq": Recursion(lambda unknown, k: -_identified(unknown, WHOLE_CUBE, k - 1)),
    "eq_mq": Recursion(partial(_queries, membership=True), values=lambda points: range(1, points + 2)),
    # Uncorrelated concepts are linearly independent.
    "sq_dim": Recursion(_sq_dim, values=lambda points: range(1, points + 1)),
    # Of the rest only the ranges are given, so that inequalities can speak of them.
    "csq_dim": Recursion(),  # the points' indicators serve
    "boolean_csq_dim": Recursion(values=lambda points: range(2**points + 1)),
    "maximum": Recursion(values=lambda _: range(2)),
    "extremal": Recursion(values=lambda _: range(2)),
    "intersection_closed": Recursion(values=lambda _: range(2), kept_by_flips=False),
    "sign_rank": Recursion(),
    "graph_degree": Recursion(),
    "dual_vc": Recursion(kept_by_flips=False),
    "self_directed": Recursion(),
    "eluder": Recursion(),
    "threshold_dim": Recursion(kept_by_flips=False),
    "compression": Recursion(),
    "unlabelled_compression": Recursion(),
    "proper_compression": Recursion(),
    "stable_compression": Recursion(),
}


def recursion_of(name: str) -> Recursion | None:
    """That of a parameter, or of `projected(parameter)`. None if there is none."""
    if (inner := RECURSIONS.get(name.removeprefix("projected(").removesuffix(")"))) is None or name in RECURSIONS:
        return inner
    exact = inner.at_least

    def on_a_restriction(unknown: UnknownClass, k: int) -> int:
        sizes = [size for size in range(1, unknown.points + 1) if k < inner.values(size).stop]
        parts = (unknown.restricted(kept) for size in sizes for kept in unknown.distinct_point_sets(size))
        return unknown.any(ALWAYS if k <= inner.values(part.points).start else define(part, k) for part in parts)

    # `if_at_least` can be made true whenever the parameter is at least k, and so on one restriction among many.
    define = exact or inner.if_at_least or (lambda unknown, k: ALWAYS)
    return replace(
        inner,
        at_least=exact and on_a_restriction,
        if_at_least=None if exact else on_a_restriction,
        if_below=None,
        lemma=None,
    )
