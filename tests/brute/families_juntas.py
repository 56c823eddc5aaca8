"""Juntas and symmetric functions by their definitions."""

from tests.brute.families import cube, least_sizes, subsets

EXAMPLES = [
    *(f"junta:n={n}" for n in range(3)),
    *(f"junta:n=3,variables={variables}" for variables in range(3)),
    "junta:n=1,variables=3",
    *(f"symmetric:n={n}" for n in range(5)),
]


def functions_of(n, seen):
    """The labels of every function whose value at x depends only on seen(x)."""
    views = sorted({seen(x) for x in cube(n)})
    return [[labels[views.index(seen(x))] for x in cube(n)] for labels in cube(len(views))]


def junta(n, variables=None):
    return least_sizes(
        (labels, len(read))
        for read in subsets(range(n), variables)
        for labels in functions_of(n, lambda x, read=read: tuple(x[v] for v in read))
    )


def symmetric(n):
    return least_sizes((labels, 0) for labels in functions_of(n, sum))
