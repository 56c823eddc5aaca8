"""The threshold degree, with the definition handed to z3. A concept is a tuple of ±1 on the cube."""

import math
from functools import cache
from itertools import combinations, product


@cache
def threshold_degree(concept):
    import z3

    n = len(concept).bit_length() - 1
    for degree in range(n):
        monomials = [chosen for size in range(degree + 1) for chosen in combinations(range(n), size)]
        terms, solver = list(zip(z3.RealVector("c", len(monomials)), monomials, strict=True)), z3.Solver()
        for label, x in zip(concept, product((-1, 1), repeat=n), strict=True):
            solver.add(z3.Sum([c if label * math.prod(x[v] for v in chosen) > 0 else -c for c, chosen in terms]) > 0)
        if solver.check() == z3.sat:
            return degree
    return n
