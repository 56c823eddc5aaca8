"""What "this parameter is at least k" means for an unknown class, where k is one of its values but the least."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, partial
from itertools import combinations, count
from typing import Any

from verifier.checker.compression import COMPRESSION_RULES, SchemeVariables, decodes_to, serving_clauses
from verifier.checker.errors import Rejected
from verifier.checker.evidence.profile import Numbers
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


def _so_many(unknown: UnknownClass, functions: Iterable[int], k: int) -> int:
    """At least k of the functions are concepts."""
    reached = [ALWAYS] + [NEVER] * k  # how many there are so far, at least
    for member, alike in Counter(map(unknown.holds, functions)).items():
        with_it = [unknown.all([member, reached[max(0, least - alike)]]) for least in range(k + 1)]
        reached = list(map(unknown.any, zip(reached, with_it, strict=True)))
    return reached[k]


def _graph_degree(unknown: UnknownClass, k: int) -> int:
    return unknown.any(
        unknown.all([unknown.holds(f), _so_many(unknown, (f ^ x for x in unknown.point_sets(1)), k)])
        for f in unknown.functions
    )


def _shatters(unknown: UnknownClass, fixed: int) -> int:
    return unknown.all(unknown.some((fixed, ones)) for ones in subsets(fixed))


def _vc(unknown: UnknownClass, k: int) -> int:
    return unknown.any(_shatters(unknown, fixed) for fixed in unknown.distinct_point_sets(k))


def _maximum(unknown: UnknownClass, _: int) -> int:
    """The other functions then have `vc` just points - `vc` - 1. If they do, Sauer's lemma is tight for both."""
    others, points = unknown.like([-member for member in unknown.members]), unknown.points
    return -unknown.any(unknown.all([_vc(unknown, d), _vc(others, points - d)]) for d in range(points + 1))


def _extremal(unknown: UnknownClass, _: int) -> int:
    """The class holds a whole cube on each set that it shatters, so the other functions do not shatter the rest."""
    others, points = unknown.like([-member for member in unknown.members]), unknown.points
    sets = (fixed for size in range(points + 1) for fixed in unknown.distinct_point_sets(size))
    return -unknown.any(
        unknown.all([_shatters(unknown, fixed), _shatters(others, (1 << points) - 1 - fixed)]) for fixed in sets
    )


# Flips change the next three. A symmetry of the class may flip, so they use no list that has one item of each orbit.


def _intersection_closed(unknown: UnknownClass, _: int) -> int:
    """A function is a concept if there are concepts above it, and each of its zeros is a zero of one of them."""

    def is_a_meet(f: int) -> int:
        return unknown.all([unknown.some((f, f)), *(unknown.some(zero) for zero, _ in unknown.halves((f, f)))])

    return unknown.all(unknown.any([unknown.holds(f), -is_a_meet(f)]) for f in range(1 << unknown.points))


def _threshold_dim(unknown: UnknownClass, k: int) -> int:
    @cache
    def steps_down(fixed: int, ones: int) -> int:
        below = (steps_down(fixed, ones - x) for x in single_points if ones & x)
        return unknown.all([unknown.some((fixed, ones)), unknown.any(below)]) if ones else ALWAYS

    single_points = unknown.point_sets(1)
    return unknown.any(steps_down(fixed, fixed) for fixed in unknown.point_sets(k))


def _dual_vc(unknown: UnknownClass, k: int) -> int:
    """On some 2^k points, each of k concepts halves all the cells into which those before it have cut them."""

    @cache
    def cut(cells: frozenset[int]) -> int:
        if len(cells) == 1 << k:
            return ALWAYS
        ways, fixed = [], sum(cells)
        for ones in subsets(fixed):
            if all(2 * (cell & ones).bit_count() == cell.bit_count() for cell in cells):
                parts = frozenset(cell & side for cell in cells for side in (ones, ~ones))
                ways.append(unknown.all([unknown.some((fixed, ones)), cut(parts)]))
        return unknown.any(ways)

    return unknown.any(cut(frozenset([fixed])) for fixed in unknown.point_sets(1 << k))


def _either_way(unknown: UnknownClass, subcube: Subcube) -> list[tuple[Subcube, Subcube]]:
    return [pair for no, yes in unknown.halves(subcube) for pair in ((no, yes), (yes, no))]


@on_subcubes
def _eluder(unknown: UnknownClass, subcube: Subcube, steps: int) -> int:
    """Each of so many labels of one concept rules out another that has the earlier ones."""
    if not steps:
        return unknown.some(subcube)
    return unknown.any(
        unknown.all([unknown.some(other), _eluder(unknown, kept, steps - 1)])
        for kept, other in _either_way(unknown, subcube)
    )


@on_subcubes
def _self_directed(unknown: UnknownClass, subcube: Subcube, mistakes: int) -> int:
    """A learner that chooses its points makes at most so many."""
    if mistakes < 0:
        return -unknown.some(subcube)
    guesses = (
        unknown.all([_self_directed(unknown, right, mistakes), _self_directed(unknown, wrong, mistakes - 1)])
        for right, wrong in _either_way(unknown, subcube)
    )
    return unknown.any([-unknown.many(subcube), *guesses])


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


def scheme_conditions(form: str, unknown: UnknownClass, k: int) -> list[tuple[int, Numbers]]:
    """Pairs of a literal about the class and a clause about a scheme, whose own variables count from 1.

    The class has a scheme of size below k just if the clauses of the true literals have a solution.
    """

    def labels(fixed: int, ones: int) -> Numbers:
        return tuple(sorted(x + 1 if ones >> x & 1 else -x - 1 for x in range(unknown.points) if fixed >> x & 1))

    if (form, k) not in unknown.memory:
        variable: SchemeVariables = defaultdict(count(1).__next__)
        everything, conditions = (1 << unknown.points) - 1, unknown.memory.setdefault((form, k), [])
        for cube in ((fixed, ones) for fixed in subsets(everything) for ones in subsets(fixed)):
            sample, fits = labels(*cube), unknown.some(cube)
            conditions += ((unknown.all([fits]), clause) for clause in serving_clauses(form, variable, k - 1, sample))
            for f in subsets(everything) if form == "proper_compression" and len(sample) < k else ():
                differs = tuple(-decodes_to(variable, sample, literal) for literal in labels(everything, f))
                conditions.append((unknown.all([fits, -unknown.holds(f)]), differs))
    return list(unknown.memory[form, k])


def _has_scheme(form: str, unknown: UnknownClass, k: int) -> int:
    if len(unknown.members) < 1 << unknown.points:  # as for a teacher
        return ALWAYS
    circuit, exists = unknown.circuit, -unknown.circuit.variable()  # so that a solver first tries it as false
    variable = defaultdict[int, int](circuit.variable)
    for applies, clause in scheme_conditions(form, unknown, k):
        circuit.require(-exists, -applies, *(variable[each] if each > 0 else -variable[-each] for each in clause))
    return exists


def _scheme_fails(form: str, unknown: UnknownClass, k: int, true_variables: Sequence[int]) -> tuple[bool, int]:
    """If no scheme is smaller than k, then under any values of a scheme's variables, a clause that applies is false."""
    true = set(true_variables)
    return True, unknown.any(
        applies
        for applies, clause in scheme_conditions(form, unknown, k)
        if not any((each > 0) == (abs(each) in true) for each in clause)
    )


def _queries(unknown: UnknownClass, k: int, membership: bool) -> int:
    return -_learnt(unknown, WHOLE_CUBE, k - 1, membership)


RECURSIONS: dict[str, Recursion] = {
    "size": Recursion(
        lambda unknown, k: _so_many(unknown, range(1 << unknown.points), k),
        values=lambda points: range(1, 2**points + 1),
    ),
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
    "maximum": Recursion(_maximum, values=lambda _: range(2)),
    "extremal": Recursion(_extremal, values=lambda _: range(2)),
    "intersection_closed": Recursion(_intersection_closed, values=lambda _: range(2), kept_by_flips=False),
    "graph_degree": Recursion(_graph_degree),
    "dual_vc": Recursion(_dual_vc, values=lambda points: range(points.bit_length()), kept_by_flips=False),
    "self_directed": Recursion(lambda unknown, k: -_self_directed(unknown, WHOLE_CUBE, k - 1)),
    "eluder": Recursion(lambda unknown, k: _eluder(unknown, WHOLE_CUBE, k)),
    "threshold_dim": Recursion(_threshold_dim, kept_by_flips=False),
    **{
        form: Recursion(if_below=partial(_has_scheme, form), lemma=partial(_scheme_fails, form))
        for form in COMPRESSION_RULES
    },
    # Of the rest only the ranges are given, so that inequalities can speak of them.
    "csq_dim": Recursion(),  # the points' indicators serve
    "boolean_csq_dim": Recursion(values=lambda points: range(2**points + 1)),
    "sign_rank": Recursion(),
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
