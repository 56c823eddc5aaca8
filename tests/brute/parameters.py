"""The parameters of a class, straight from their definitions. A concept is a tuple of 0s and 1s."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, count, permutations, product
from math import comb

import numpy as np

from tests.brute import csq
from tests.brute.games import fitting, functions, littlestone, queries, shatters, strong_consistency, subsets, vc
from tests.brute.parameters_compression import compression


def on(function, chosen):
    return [(x, function[x]) for x in chosen]


def fewest_points(concepts, function, left):
    return next(len(s) for s in subsets(range(len(function))) if len(fitting(concepts, on(function, s))) <= left)


def min_teaching(concepts, points):
    return min((fewest_points(concepts, c, 1) for c in concepts), default=None)


def rtd(concepts, points):
    if not concepts:
        return 0
    least = min_teaching(concepts, points)
    return max(least, rtd([c for c in concepts if fewest_points(concepts, c, 1) > least], points))


def clash(one, other):
    (c, for_c), (d, for_d) = one, other
    return all(c[x] == d[x] for x in (*for_c, *for_d))


def nctd(concepts, points):
    def can_teach(options):
        if not options:
            return True
        first, *rest = sorted(options, key=len)
        return any(can_teach([[s for s in left if not clash(s, taken)] for left in rest]) for taken in first)

    # A larger set makes no new clash, so all may have one size.
    return next(k for k in count() if can_teach([[(c, s) for s in combinations(range(points), k)] for c in concepts]))


def samples(points):
    return [[(x, b) for x, b in enumerate(row) if b is not None] for row in product((0, 1, None), repeat=points)]


def is_surrounded(concepts, sample):
    return all(fitting(concepts, [(y, b ^ (x == y)) for y, b in sample]) for x, _ in sample)


def star(concepts, points, hollow=False):
    centres = (s for s in samples(points) if bool(fitting(concepts, s)) != hollow)
    return max((len(s) for s in centres if is_surrounded(concepts, s)), default=0)


def fingerprint(concepts, points):
    """Over every subclass at once, since there can be 2^16."""
    if len(concepts) < 2:
        return None
    members = np.arange(2 ** len(concepts))[:, None] >> np.arange(len(concepts)) & 1
    sizes, ones = members.sum(axis=1), members @ np.array(concepts)
    best = np.max([np.where(h, ones, sizes[:, None] - ones).min(axis=1) for h in concepts], axis=0)
    return min(Fraction(int(best[sizes == size].min()), size) for size in range(2, len(concepts) + 1))


def _signs(concepts):
    return [tuple(2 * label - 1 for label in concept) for concept in concepts]


def uncorrelated(concepts):
    return not concepts or csq.uncorrelated(_signs(concepts), [1] * len(concepts[0]))


def sq_dim(concepts, points):
    return csq.sq_dim(_signs(concepts), [1] * points) if points else None


@cache
def _served(chosen, d):
    """The functions that a vote of total weight 1 gives a margin of 1/d: by duality, those that W serves.

    The least Σ|w| with f(x)·Σ w·g(x) ≥ 1 is at a vertex, where as many constraints are tight as there are weights.
    """
    points, served = len(chosen[0]), set()
    signs = 2 * np.array(functions(points)) - 1
    for part in subsets(chosen, 1):
        basis = 2 * np.array(part) - 1
        for tight in map(list, combinations(range(points), len(part))):
            if scale := abs(round(np.linalg.det(basis[:, tight]))):
                weights = np.rint(signs[:, tight] @ np.linalg.inv(basis[:, tight]) * scale).astype(int)
                good = (weights @ basis * signs >= scale).all(axis=1) & (abs(weights).sum(axis=1) <= d * scale)
                served |= {f for f, passes in zip(functions(points), good, strict=True) if passes}
    return served


def boolean_csq_dim(concepts, points):
    if not concepts or not points:
        return 0 if points else None
    halves = functions(points)[: 2 ** (points - 1)]
    return next(d for d in count(1) if any(set(concepts) <= _served(chosen, d) for chosen in combinations(halves, d)))


def dual_vc(concepts, points):
    transpose = [tuple(c[x] for c in concepts) for x in range(points)]
    sizes = range(points.bit_length())  # k concepts need 2^k points
    return max((k for k in sizes for s in combinations(range(len(concepts)), k) if shatters(transpose, s)), default=-1)


def threshold_dim(concepts, points):
    def is_staircase(order):
        return all(fitting(concepts, [(x, int(j <= i)) for j, x in enumerate(order)]) for i in range(len(order)))

    return max(k for k in range(points + 1) if any(map(is_staircase, permutations(range(points), k))))


def eluder(concepts, points):
    def longest(centre, earlier):
        agreeing = fitting(concepts, on(centre, earlier))
        nexts = (x for x in range(points) if any(c[x] != centre[x] for c in agreeing))
        return max((1 + longest(centre, (*earlier, x)) for x in nexts), default=0)

    return max((longest(centre, ()) for centre in concepts), default=0)


def by_splitting(best, combine):
    def value(concepts, points):
        @cache
        def of(alive):
            splits = ([fitting(alive, [(x, b)]) for b in (0, 1)] for x in range(points))
            return best((combine(*map(of, sides)) for sides in splits if all(sides)), default=0)

        return of(tuple(concepts))

    return value


def graph_edges(concepts):
    return [(c, d) for c, d in combinations(concepts, 2) if sum(a != b for a, b in zip(c, d, strict=True)) == 1]


def graph_density(concepts, points):
    """Over every subgraph at once, since there can be 2^16."""
    members = np.arange(2 ** len(concepts))[:, None] >> np.arange(len(concepts)) & 1
    edges, sizes = np.zeros(len(members), int), members.sum(axis=1)
    for c, d in graph_edges(concepts):
        edges += members[:, concepts.index(c)] & members[:, concepts.index(d)]
    return max((Fraction(int(edges[sizes == size].max()), size) for size in range(1, len(concepts) + 1)), default=0)


def is_intersection_closed(concepts, points):
    return int(all(tuple(map(min, c, d)) in concepts for c in concepts for d in concepts))


def is_extremal(concepts, points):
    return int(sum(shatters(concepts, chosen) for chosen in subsets(range(points))) == len(concepts))


def is_maximum(concepts, points):
    return int(len(concepts) == sum(comb(points, i) for i in range(vc(concepts, points) + 1)))


DEFINITIONS = {
    "size": lambda concepts, points: len(concepts),
    "points": lambda concepts, points: points,
    "vc": vc,
    "littlestone": littlestone,
    "teaching": lambda concepts, points: max((fewest_points(concepts, c, 1) for c in concepts), default=0),
    "min_teaching": min_teaching,
    "rtd": rtd,
    "nctd": nctd,
    "extended_teaching": lambda concepts, points: max(fewest_points(concepts, f, 1) for f in functions(points)),
    "star": star,
    "hollow_star": lambda concepts, points: star(concepts, points, hollow=True),
    "consistency": lambda concepts, points: max(
        (fewest_points(concepts, f, 0) for f in functions(points) if f not in concepts), default=0
    ),
    "strong_consistency": lambda concepts, points: strong_consistency(concepts, concepts, points),
    "eq": lambda concepts, points: queries(concepts, concepts, points),
    "mq": by_splitting(min, lambda a, b: 1 + max(a, b)),
    "eq_mq": lambda concepts, points: queries(concepts, concepts, points, membership=True),
    "fingerprint": fingerprint,
    "sq_dim": sq_dim,
    "boolean_csq_dim": boolean_csq_dim,
    "dual_vc": dual_vc,
    "threshold_dim": threshold_dim,
    "eluder": eluder,
    "self_directed": by_splitting(min, lambda a, b: min(max(a, 1 + b), max(1 + a, b))),
    "randomized_littlestone": by_splitting(max, lambda a, b: Fraction(1 + a + b, 2)),
    "graph_degree": lambda concepts, points: max(Counter(chain(*graph_edges(concepts))).values(), default=0),
    "graph_density": graph_density,
    "maximum": is_maximum,
    "extremal": is_extremal,
    "intersection_closed": is_intersection_closed,
}
"""Each gives None where it is undefined."""


@cache
def parameter_value(name, concepts, points):
    """Of any parameter that has a definition here, of a form of compression, or of the sign-rank."""
    if name == "sign_rank":
        return csq.sign_rank(_signs(concepts))
    if name.endswith("compression"):
        return compression(concepts, points, name.removesuffix("compression").strip("_"))
    return DEFINITIONS[name](concepts, points)


@cache
def classes_up_to_symmetry(points):
    """One non-empty class of each kind under permuting points and flipping labels, the smallest first."""
    every, seen, found = functions(points), set(), []
    moves = [
        {f: tuple(f[x] ^ flips[x] for x in order) for f in every}
        for order, flips in product(permutations(range(points)), every)
    ]
    for concepts in subsets(every, 1):
        if frozenset(concepts) not in seen:
            found.append(concepts)
            seen.update(frozenset(map(move.get, concepts)) for move in moves)
    return found
