"""Sample compression from its definition. A sample is a set of (point, label) pairs, and a concept a tuple."""

from itertools import combinations, count

from pysat.formula import IDPool
from pysat.solvers import Glucose4

from tests.brute.games import functions, subsets


def realisable(concepts, points):
    return {frozenset((x, c[x]) for x in chosen) for c in concepts for chosen in subsets(range(points))}


def seen(part, form):
    return frozenset(x for x, _ in part) if form == "unlabelled" else part


def fits(function, sample):
    return all(function[x] == label for x, label in sample)


def has_scheme(concepts, points, size, form):
    """There is a variable for each choice of the compressor, and for each choice of the decoder."""
    outputs, variable = concepts if form == "proper" else functions(points), IDPool().id
    clauses, samples = [], realisable(concepts, points)
    for key in {seen(sample, form) for sample in samples if len(sample) <= size}:
        clauses += ([-variable((key, f)), -variable((key, g))] for f, g in combinations(outputs, 2))
    for sample in samples:
        keeps = {part: variable((sample, part)) for part in map(frozenset, subsets(sample)) if len(part) <= size}
        clauses += [list(keeps.values()), *([-one, -other] for one, other in combinations(keeps.values(), 2))]
        for part, kept in keeps.items():
            clauses.append([-kept, *(variable((seen(part, form), f)) for f in outputs if fits(f, sample))])
            if form == "stable":
                clauses += ([-kept, variable((sample - {dropped}, part))] for dropped in sample - part)
    with Glucose4(bootstrap_with=clauses) as solver:
        return solver.solve()


def compression(concepts, points, form):
    def has_enough_keys(size):  # which spares the solver a pigeonhole formula
        return len({seen(s, form) for s in realisable(concepts, points) if len(s) <= size}) >= len(concepts)

    return next(size for size in count() if has_enough_keys(size) and has_scheme(concepts, points, size, form))


def is_scheme(concepts, points, size, form, decoder, compressor=None):
    """`decoder` maps what it sees to functions. Only a stable scheme needs its `compressor`."""
    if any(len(key) > size or (form == "proper" and f not in concepts) for key, f in decoder.items()):
        return False
    for sample in realisable(concepts, points):
        if form == "stable":
            parts = [compressor[sample]]
            if not parts[0] <= sample or any(compressor[sample - {x}] != parts[0] for x in sample - parts[0]):
                return False
        else:
            parts = (frozenset(part) for kept in range(size + 1) for part in combinations(sample, kept))
        if not any(seen(part, form) in decoder and fits(decoder[seen(part, form)], sample) for part in parts):
            return False
    return True
