"""CSQ dimension, SQ dimension and d·|S| by their definitions. Functions are tuples of ±1."""

from fractions import Fraction
from functools import cache
from itertools import combinations, count, pairwise, permutations, product

from tests.brute.margins import dot, margin

cached_margin = cache(margin)


def functions(points):
    """Up to sign."""
    return [(1, *rest) for rest in product((1, -1), repeat=points - 1)]


def classes(points):
    """Every class that is not empty, up to the signs of its concepts."""
    every = functions(points)
    return [chosen for size in range(1, len(every) + 1) for chosen in combinations(every, size)]


def correlation(one, other, masses):
    return abs(Fraction(sum(a * b * mass for a, b, mass in zip(one, other, masses, strict=True)), sum(masses)))


def boolean_margin(concepts, chosen, masses):
    if masses is None:
        return min(cached_margin(concept, chosen) for concept in concepts)
    return min(max(correlation(concept, function, masses) for function in chosen) for concept in concepts)


def best_boolean_margin(concepts, size, masses=None):
    every = functions(len(concepts[0]))
    return max(boolean_margin(concepts, chosen, masses) for chosen in combinations(every, min(size, len(every))))


def boolean_csq_dim(concepts, masses=None):
    return next(d for d in count(1) if best_boolean_margin(concepts, d, masses) * d >= 1)


def real_csq_dim(concepts, masses):
    """Definition 5.1 for one distribution, handed to z3 as it stands."""
    import z3

    def exists(d):
        chosen = [[z3.Real(f"w{i}_{x}") for x in range(len(masses))] for i in range(d)]
        solver = z3.SolverFor("QF_LRA")
        solver.add([z3.And(value >= -1, value <= 1) for function in chosen for value in function])
        for concept in concepts:
            sums = [
                d * dot([a * mass for a, mass in zip(concept, masses, strict=True)], function) for function in chosen
            ]
            solver.add(z3.Or([side * total >= sum(masses) for total in sums for side in (1, -1)]))
        return solver.check() == z3.sat

    return next(filter(exists, count(1)))


def uncorrelated(concepts, masses):
    return all(correlation(*pair, masses) * len(concepts) <= 1 for pair in combinations(concepts, 2))


def sq_dim(concepts, masses):
    """Part of such a set is one too, so the first size that fails is the end."""
    return next(d for d in count() if not any(uncorrelated(part, masses) for part in combinations(concepts, d + 1)))


@cache
def votes(chosen, d):
    """The signs of the sums of at most d signed functions that are never 0."""
    weights = (vote for vote in product(range(-d, d + 1), repeat=len(chosen)) if sum(map(abs, vote)) <= d)
    sums = ([dot(vote, column) for column in zip(*chosen, strict=True)] for vote in weights)
    return {tuple(1 if total > 0 else -1 for total in totals) for totals in sums if all(totals)}


def tradeoff(concepts):
    every = functions(len(concepts[0]))
    return next(
        total
        for total in count(1)
        for size in range(1, total + 1)
        if total % size == 0
        and any(set(concepts) <= votes(chosen, total // size) for chosen in combinations(every, size))
    )


def is_planar(concepts):
    """Whether the points can be flipped and ordered so that each concept changes sign at most once."""
    points = len(concepts[0])
    return any(
        all(sum(f[x] * flips[x] != f[y] * flips[y] for x, y in pairwise(order)) <= 1 for f in concepts)
        for flips in functions(points)
        for order in permutations(range(points))
    )


def sign_rank(concepts):
    """For up to five points. Rank m - k leaves k dependencies among the m points, and no concept has the signs of one.

    One dependency can have any signs. Two have those of a walk that flips each point once.
    """
    points = len(concepts[0])
    assert points <= 5
    taken = {tuple(sign * label for label in f) for f in concepts for sign in (1, -1)}
    if len(taken) == 2:
        return 1
    if is_planar(concepts):
        return 2
    has_walk = any(
        all(tuple(-start[x] if x in order[:k] else start[x] for x in range(points)) not in taken for k in range(points))
        for start in functions(points)
        for order in permutations(range(points))
    )
    return points - has_walk - (len(taken) < 2**points)
